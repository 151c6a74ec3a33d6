/** Turns what was dropped or chosen into a stored layer, or into an update of the one it came from. */
import { compile } from '../../compiler/compile';
import { DEFAULT_CORPUS_FOLDER, layerPaths } from '../../compiler/paths';
import { readProject } from '../../compiler/read-project';
import type { Diagnostic, FolderReader, SourceFiles } from '../../compiler/types';
import { worker } from '../../extension/client';
import { type FolderLink, readLinks } from '../../extension/folder/links';
import { changedPaths, folderFiles, mergeFolder, withUnixLineEnds } from '../../extension/folder/merge';
import type { Layer, LayerSource } from '../../extension/layer';
import { adoptDrafts, applyDraft } from './drafts';

import { linkFolder, resumeWatches } from './folders';
import { areParts, handleReader, listReader } from './readers';
import { changeSource, createLayer, openCopy, openSource, withFiles } from './store';
import { openZip } from './zip';

export interface Loaded {
  /** Absent if nothing was stored. */
  layerId?: string;
  diagnostics: Diagnostic[];
}

type SourceLayer = Layer & { source: LayerSource };

/** Nothing tells the name of the folder that `.sightkick` and `.sightmap` were dropped from. */
const UNNAMED = 'app';

/** Leaves out those whose records are damaged, which must not stop another from loading. */
async function layersFrom(folderName: string): Promise<SourceLayer[]> {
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

async function findLayer(
  folderName: string,
  files: SourceFiles,
  handles?: FileSystemDirectoryHandle[],
): Promise<string | undefined> {
  const links = handles ? await readLinks() : [];
  for (const link of links) {
    const isReadable =
      (await isSameFolder(link, handles!)) && (await openCopy(link.layerId).catch(() => undefined));
    if (isReadable) return link.layerId;
  }
  const hasOtherFolder = (id: string): boolean => links.some(({ layerId }) => layerId === id);
  return (await layersFrom(folderName)).find((one) => !hasOtherFolder(one.id) && isSameApp(one, files))?.id;
}

async function load(
  folderName: string,
  reader: FolderReader,
  store: (files: SourceFiles) => Promise<string>,
): Promise<Loaded> {
  const { files, diagnostics } = await readProject(reader);
  if (diagnostics.length) return { diagnostics };
  if (!layerPaths(Object.keys(files)).length) {
    return { diagnostics: compile(files, folderName).diagnostics };
  }
  const layerId = await store(withUnixLineEnds(files));
  return { layerId, diagnostics: (await openSource(layerId))!.compilation.diagnostics };
}

function loadFolder(
  name: string,
  reader: FolderReader,
  handles?: FileSystemDirectoryHandle[],
): Promise<Loaded> {
  return load(name, reader, async (files) => {
    const known = await findLayer(name, files, handles);
    if (known) await changeSource(known, (source) => mergeFolder(source, files));
    const layerId = known ?? (await createLayer(name, files, files));
    await linkFolder(layerId, handles);
    return layerId;
  });
}

/** Loads an app folder, or its `.sightkick` and `.sightmap` together, and watches it from then on. */
export async function loadDroppedFolders(handles: FileSystemDirectoryHandle[]): Promise<Loaded> {
  const names = handles.map(({ name }) => name);
  if (names.length > 1 && !areParts(names)) {
    throw new Error('Drop one app folder at a time, or its .sightkick and .sightmap together.');
  }
  return loadFolder(areParts(names) ? UNNAMED : names[0]!, handleReader(handles), handles);
}

/** Loads the files of an `<input webkitdirectory>`. The browser does not let these be watched. */
export function loadChosenFolder(chosen: File[]): Promise<Loaded> {
  const top = chosen[0]?.webkitRelativePath.split('/')[0] ?? UNNAMED;
  const cut = areParts([top]) ? 0 : top.length + 1;
  const files = new Map(chosen.map((file) => [file.webkitRelativePath.slice(cut), file]));
  return loadFolder(
    cut ? top : UNNAMED,
    listReader([...files.keys()], (path) => files.get(path)!),
  );
}

/** A zip is a copy, which may be older than the layer it came from. So it never updates one. */
export async function loadZip(file: File): Promise<Loaded> {
  const { folderName, reader } = await openZip(file);
  return load(folderName, reader, async (files) => {
    const same = (await layersFrom(folderName)).find(
      ({ source }) => !changedPaths(source.files, files).length,
    );
    return same?.id ?? createLayer(folderName, files);
  });
}

async function storedIds(): Promise<string[]> {
  const { layers, damaged } = await worker.readLibrary();
  return [...layers, ...damaged].map(({ id }) => id);
}

/** Recovers the edits that a closed panel could not save, and watches the folders again. */
export async function startSources(): Promise<void> {
  adoptDrafts(async (layerId, draft) => {
    const copy = (await storedIds()).includes(layerId) ? await openCopy(layerId) : undefined;
    if (!copy) return;
    const isSafe = copy.change(withFiles(copy.source, applyDraft(copy.source.files, draft)));
    if (!isSafe) await copy.save();
  });
  await resumeWatches(await storedIds());
}
