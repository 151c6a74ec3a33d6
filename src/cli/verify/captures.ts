import { posix } from 'node:path';
import { decodeFile } from '../../compiler/decode';
import { joinPath } from '../../compiler/paths';
import type { FolderReader, LayerInfo } from '../../compiler/types';

export interface Capture {
  /** Of the tree, relative to the app folder. */
  path: string;
  /** The views that it may show. */
  views: string[];
}

const TREE = '.tree.json';

export const captureFolder = (corpusFolder: string, viewFile: string): string =>
  joinPath(corpusFolder, `snapshots/${posix.parse(viewFile).name}`);

export async function readText(reader: FolderReader, path: string): Promise<string> {
  const { text, diagnostics } = await decodeFile(await reader.open(path), path);
  if (text === undefined) throw new Error(diagnostics[0]!.message);
  return text;
}

/** Views declared in one file share a folder, so the `.snap` beside a tree says which of them it shows. */
async function viewNamedBy(reader: FolderReader, snapPath: string): Promise<string | undefined> {
  const header = await readText(reader, snapPath).catch(() => '');
  return /^\[View: (.+)\]/m.exec(header)?.[1]?.normalize();
}

export async function findCaptures(
  { views, corpusFolder }: LayerInfo,
  reader: FolderReader,
): Promise<Capture[]> {
  const viewsByFolder = new Map<string, string[]>();
  for (const { name, file } of views) {
    const folder = captureFolder(corpusFolder!, file!);
    if (!viewsByFolder.get(folder)?.push(name)) viewsByFolder.set(folder, [name]);
  }
  const captures: Capture[] = [];
  for (const [folder, names] of viewsByFolder) {
    const trees =
      (await reader.list(folder))?.filter(({ name }) => /^[^.].*\.snap\.tree\.json$/.test(name)) ?? [];
    for (const { name } of trees) {
      const path = joinPath(folder, name);
      const named = await viewNamedBy(reader, path.slice(0, -TREE.length));
      captures.push({ path, views: named && names.includes(named) ? [named] : names });
    }
  }
  return captures;
}
