/** Which stored layer a folder belongs to. */
import { compile } from '../../compiler/compile';
import { DEFAULT_CORPUS_FOLDER } from '../../compiler/paths';
import { readProject } from '../../compiler/read-project';
import type { SourceFiles } from '../../compiler/types';
import { worker } from '../../extension/client';
import { type FolderLink, isGranted, readLink, readLinks } from '../../extension/folder/links';
import { changedPaths, folderFiles, withUnixLineEnds } from '../../extension/folder/merge';
import type { Layer, LayerSource } from '../../extension/layer';
import { currentLayer } from '../state/library';
import { ask } from '../state/notices';
import { handleReader } from './readers';
import { openCopy } from './store';

type SourceLayer = Layer & { source: LayerSource };

/** Leaves out those whose records are damaged, which must not stop another from loading. */
export async function layersFrom(folderName: string): Promise<SourceLayer[]> {
  const layers = (await worker.readLibrary()).layers.filter(({ hasSource }) => hasSource);
  const read = await Promise.all(layers.map(({ id }) => worker.readLayer(id).catch(() => undefined)));
  return read.filter((layer): layer is SourceLayer => layer?.source?.folderName === folderName);
}

async function isSameFolder(link: FolderLink, handles: FileSystemDirectoryHandle[]): Promise<boolean> {
  // Two layers may share a corpus.
  const own = handles.filter(({ name }) => name !== DEFAULT_CORPUS_FOLDER);
  const pairs = link.handles.flatMap((known) => own.map((handle) => known.isSameEntry(handle)));
  return (await Promise.all(pairs)).includes(true);
}

/** Many folders are called `app`. Without a handle to compare, an app is known by its name and its tools. */
function isSameApp({ ir, source }: SourceLayer, files: SourceFiles): boolean {
  const read = compile(files, source.folderName).ir;
  if (!ir || !read) {
    // With errors on either side, one unchanged file has to do. Any app has one of a single line.
    const known = Object.entries(folderFiles(source));
    return known.some(([path, text]) => text === files[path] && text.trim().includes('\n'));
  }
  const names = new Set(ir.tools.map(({ name }) => name));
  return ir.name === read.name && read.tools.some(({ name }) => names.has(name));
}

async function linkedLayer(handles: FileSystemDirectoryHandle[]): Promise<string | undefined> {
  for (const link of await readLinks()) {
    const isReadable =
      (await isSameFolder(link, handles)) && (await openCopy(link.layerId).catch(() => undefined));
    if (isReadable) return link.layerId;
  }
}

/** Whether files come from a layer's folder. Undefined if only the user can tell. */
async function isFolderOf(
  { id, source }: SourceLayer,
  files: SourceFiles,
  isDropped: boolean,
): Promise<boolean | undefined> {
  const link = await readLink(id);
  if (link && isDropped) return false;
  if (link && (await isGranted(link.handles, 'read'))) {
    const watched = await readProject(handleReader(link.handles));
    return !changedPaths(withUnixLineEnds(watched.files), files).length;
  }
  const known = folderFiles(source);
  const hasHadNoFolder = !Object.keys(known).length;
  return hasHadNoFolder || !changedPaths(known, files).length || undefined;
}

/** The layer that a folder updates, with no id if it needs a new one. Undefined if the user cancels. */
export async function findLayer(
  folderName: string,
  files: SourceFiles,
  handles?: FileSystemDirectoryHandle[],
): Promise<{ id?: string } | undefined> {
  const linked = handles && (await linkedLayer(handles));
  if (linked) return { id: linked };
  const alike = (await layersFrom(folderName)).filter((layer) => isSameApp(layer, files));
  const answers = await Promise.all(alike.map((layer) => isFolderOf(layer, files, handles !== undefined)));
  if (answers.includes(true)) return alike[answers.indexOf(true)];
  const doubtful = alike.filter((_, i) => answers[i] === undefined);
  const layer = doubtful.find(({ id }) => id === currentLayer()?.id) ?? doubtful[0];
  if (!layer) return {};
  const choice = await ask({
    title: `Is this the folder of “${layer.name}”?`,
    detail: `That layer came from a folder named ${folderName} too, and the browser does not say where either is. Updating takes in this folder’s files, and keeps the edits that you made here.`,
    choices: ['Add as a new layer', 'Update it'],
  });
  return choice === undefined ? undefined : choice === 'Update it' ? layer : {};
}
