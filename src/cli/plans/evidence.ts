/** What the page can tell of a failure, while it is still as the failure left it. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { planNameOf, PLAN_FOLDER } from '../../compiler/paths';
import type { Plan } from '../../compiler/plan/model';
import type { Position } from '../../compiler/types';
import { nameOf } from '../../engine/run/envelope';
import { messageOf } from '../../extension/rpc';
import { checkEndedRun } from '../author/check';
import { snapshotText } from '../author/texts';
import type { Workbench } from '../author/workbench';
import { shortPath, writeFile } from '../output';

export type Row = [label: string, text: string];

/** Where a run's files go, less their endings. Plans in different folders may share a name. */
export function evidenceStem(folder: string, { file }: Plan, round?: number): string {
  const name = file.startsWith(`${PLAN_FOLDER}/`) ? planNameOf(file) : file.replace(/(\.plan)?\.json$/, '');
  return join(folder, name.replace(/^[./]+/, '').replace(/[/:]/g, '-') + (round ? `.${round}` : ''));
}

const filesAt = (stem: string): [string, string] => [`${stem}.png`, `${stem}.snapshot.txt`];

/** An earlier run's files must not pass for this one's. */
export function removeEvidence(stem: string): void {
  for (const path of filesAt(stem)) rmSync(path, { force: true });
}

/** The step of the tool that failed, and the components that it no longer finds. */
export async function diagnose(
  bench: Workbench,
  tool: string,
  placeOf: (at: Position) => string,
): Promise<Row[]> {
  const rows: Row[] = [];
  try {
    const last = (await bench.session.pastRuns!()).at(-1);
    const run = last?.tool === tool ? last : undefined;
    const line = run?.trace.find(({ outcome }) => outcome === 'failed');
    const defined = bench.source?.compilation.index().tools.find(({ name }) => name === tool);
    const position = defined?.steps[line?.index ?? -1] ?? defined?.position;
    if (line) rows.push(['failed at', `${nameOf(line)}${position ? `, ${placeOf(position)}` : ''}`]);

    for (const { broken, query, detail } of run ? await checkEndedRun(bench, run) : []) {
      if (!broken) {
        rows.push(['query', `${query}: ${detail}`]);
        continue;
      }
      const { name, selector, position, suggestion } = broken;
      rows.push(['component', `${name} (${selector}) matches nothing, ${placeOf(position)}`]);
      if (suggestion) rows.push(['try', `selector: '${suggestion.selector.replaceAll("'", "''")}'`]);
    }
  } catch (error) {
    rows.push(['no check', messageOf(error)]);
  }
  return rows;
}

/** Either may fail, as on another site's page, and the plan's failure must still be told. */
export async function saveEvidence(
  bench: Workbench,
  stem: string,
): Promise<{ saved: string[]; rows: Row[] }> {
  const [picture, text] = filesAt(stem);
  const makers = [
    ['screenshot', picture, async () => (await bench.screenshot()).png],
    ['snapshot', text, async () => `${snapshotText(await bench.snapshot())}\n`],
  ] as const;
  const [saved, rows]: [string[], Row[]] = [[], []];
  for (const [label, path, make] of makers) {
    try {
      writeFile(path, await make());
      saved.push(shortPath(path));
      rows.push([label, shortPath(path)]);
    } catch (error) {
      rows.push([label, `not saved: ${messageOf(error)}`]);
    }
  }
  return { saved, rows };
}
