import type { ComponentEntry, SourceIndex } from '../../../compiler/types';
import type { Lookup } from '../../../extension/inspector/commands';
import type { Layer } from '../../../extension/layer';
import { useRuns } from '../../state/runs';
import { inspector } from '../../state/highlight';
import { pageAddress, privacy } from '../page';
import { judge, type Judgement } from './judge';
import { targetsAt } from './pages';
import { Family, type CheckedQuery, targetsOf } from './targets';

export type Finding = CheckedQuery & Judgement;

export interface Report {
  toolCount: number;
  findings: Finding[];
}

/** Tests every query that the tools start with or meet on this page, without acting. */
export async function checkPage({ id, ir, savedAt }: Layer, index?: SourceIndex): Promise<Report> {
  const address = pageAddress();
  const sites = Map.groupBy(index?.queries ?? [], ({ tool }) => tool);
  const targets = (ir?.tools ?? []).flatMap((tool) =>
    address ? targetsAt(address, tool, targetsOf(tool, sites.get(tool.name)), ir!.views) : [],
  );
  const readings = targets.map(({ reading }) => reading);
  const probes = await inspector.remote.probe(readings, privacy());

  const family = new Family(index?.components ?? []);
  const suspects = targets.map(({ components = [], reading }, i): ComponentEntry[] => {
    const probe = probes[i]!;
    if ('invalid' in probe || !probe.matches) return components.flatMap((one) => family.lineage(one));
    const read = probe.emptyFields.map((name) => reading.fields[name]!);
    return components.flatMap((owner) => {
      const compared = owner.properties.filter(({ name }) => probe.emptyPredicates.includes(name));
      const extractors = [
        ...compared.map(({ extractor }) => extractor),
        ...(owner === components.at(-1) ? read : []),
      ];
      return extractors.flatMap((extractor) => (extractor && family.readFrom(owner, extractor)) ?? []);
    });
  });
  const components = [...new Set(suspects.flat())];
  const lookups = components.map(({ locators }): Lookup => ({ query: { parts: [{ locators }] } }));
  const counts = await inspector.remote.count(lookups, privacy());
  const absent = new Set(components.filter((_, i) => 'invalid' in counts[i]! || !counts[i]!.matches));

  const runs = useRuns.getState().runs.filter((run) => run.layerId === id && run.startedAt >= savedAt);
  const lastRuns = new Map(runs.map((run) => [run.tool, run]));
  const findings = targets.map((target, i) => ({
    ...target,
    ...judge(target, {
      probe: probes[i]!,
      absent: suspects[i]!.find((component) => absent.has(component)),
      lastRun: lastRuns.get(target.tool),
    }),
  }));
  return { toolCount: new Set(targets.map(({ tool }) => tool)).size, findings };
}
