/** Turns what was dropped or chosen into a stored layer, or into an update of the one it came from. */
import { compile } from '../../compiler/compile';
import { layerPaths } from '../../compiler/paths';
import { readProject } from '../../compiler/read-project';
import type { Diagnostic, FolderReader, SourceFiles } from '../../compiler/types';
import { worker } from '../../extension/client';
import { addCopy, keepCopiesOf } from '../../extension/folder/copies';
import { changedPaths, withUnixLineEnds } from '../../extension/folder/merge';
import { adoptDrafts, applyDraft } from './drafts';
import { findLayer, layersFrom } from './find-layer';
import { linkFolder, resumeWatches } from './folders';
import { adoptCorpus } from './linked-corpus';
import { areParts, handleReader, listReader } from './readers';
import { createLayer, openCopy, openSource, takeInFolder, withFiles } from './store';
import { openZip } from './zip';

export interface Loaded {
  /** Absent if nothing was stored. */
  layerId?: string;
  diagnostics: Diagnostic[];
  /** Why files that may be plans were left out. */
  unreadPlans?: Diagnostic[];
}

/** Nothing tells the name of the folder that `.sightkick` and `.sightmap` were dropped from. */
const UNNAMED = 'app';

async function load(
  folderName: string,
  reader: FolderReader,
  store: (files: SourceFiles) => Promise<string | undefined>,
): Promise<Loaded> {
  const { files, diagnostics, unreadPlans } = await readProject(reader);
  if (diagnostics.length) return { diagnostics };
  if (!layerPaths(Object.keys(files)).length) {
    return { diagnostics: compile(files, folderName).diagnostics };
  }
  const layerId = await store(withUnixLineEnds(files));
  if (layerId === undefined) return { diagnostics: [] };
  return {
    layerId,
    diagnostics: (await openSource(layerId))!.compilation.diagnostics,
    unreadPlans: unreadPlans.filter(({ code }) => code !== 'plan.foreign'),
  };
}

function loadFolder(
  name: string,
  reader: FolderReader,
  handles?: FileSystemDirectoryHandle[],
): Promise<Loaded> {
  return load(name, reader, async (files) => {
    const known = await findLayer(name, files, handles);
    if (!known) return undefined;
    if (known.id) await takeInFolder(known.id, files);
    const layerId = known.id ?? (await createLayer(name, files, files));
    if (handles) await linkFolder(layerId, handles);
    return layerId;
  });
}

/** Loads an app folder, or its `.sightkick` and `.sightmap` together, and watches it from then on. */
export async function loadDroppedFolders(handles: FileSystemDirectoryHandle[]): Promise<Loaded> {
  const names = handles.map(({ name }) => name);
  if (names.length > 1 && !names.every((name) => areParts([name]))) {
    throw new Error('Drop one app folder at a time, or its .sightkick and .sightmap together.');
  }
  const layerId = names.length === 1 && (await adoptCorpus(handles[0]!));
  if (layerId) return { layerId, diagnostics: [] };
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
    const layerId = same?.id ?? (await createLayer(folderName, files));
    await addCopy(layerId, files);
    return layerId;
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
  const layerIds = await storedIds();
  await Promise.all([resumeWatches(layerIds), keepCopiesOf(layerIds)]);
}
