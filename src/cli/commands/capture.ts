import { existsSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { activeView } from '../../ir/route';
import { note, print, shortPath, writeFile } from '../output';
import { buildOrFail } from '../project/load';
import { resolveTarget } from '../project/target';
import { requireSession } from '../session/locate';

const NO_VIEW_FOLDER = '_inbox_';

/** `20270102T063000Z.snap`, or a later second if that one is taken, so that names sort by time. */
function freeName(folder: string, time = Date.now()): string {
  const path = join(folder, `${new Date(time).toISOString().replace(/[-:]|\.\d+/g, '')}.snap`);
  return existsSync(path) ? freeName(folder, time + 1000) : path;
}

export async function capture(dir: string): Promise<void> {
  const target = resolveTarget(dir);
  const { info } = await buildOrFail(target);
  if (info.corpusFolder === undefined)
    throw new Error('capture needs an app folder, to save into its corpus');
  const { url, tree } = await (await requireSession(dir)).capture();

  const view = activeView(info.views, new URL(url));
  const folder = view?.file ? parse(view.file).name : NO_VIEW_FOLDER;
  const path = freeName(resolve(target.path, info.corpusFolder, 'snapshots', folder));
  // Snapshots get committed, and a URL can hold a token, so the optional `url:` line is left out.
  writeFile(path, view ? `[View: ${view.name}]\nroute: ${view.route}\n` : '');
  writeFile(`${path}.tree.json`, `${JSON.stringify(tree)}\n`);
  note(
    view
      ? `✓ captured the view ${view.name}`
      : `⚠ no view matches ${url}, so --verify will not use this capture`,
  );
  print(shortPath(`${path}.tree.json`));
}
