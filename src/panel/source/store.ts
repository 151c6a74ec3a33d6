/** Every change to a layer's files goes through here: from a folder, the editor or the Build view. */
import { useEffect } from 'react';
import { create } from 'zustand';
import type { SourceFiles } from '../../compiler/types';
import { onWorkerEvent, worker } from '../../extension/client';
import { addCopy, readCopies } from '../../extension/folder/copies';
import { folderFiles, mergeFolder, sourceOf } from '../../extension/folder/merge';
import type { LayerSource } from '../../extension/layer';
import { compileSource } from '../../extension/folder/compile-source';
import { type Source, WorkingCopy } from './working-copy';

export type { Source };

export const useSources = create<Record<string, Source | undefined>>(() => ({}));

const copies = new Map<string, WorkingCopy>();

/** Undefined for a layer that was loaded as IR. */
export async function openCopy(layerId: string): Promise<WorkingCopy | undefined> {
  if (copies.has(layerId)) return copies.get(layerId);
  const layer = await worker.readLayer(layerId);
  if (layer.source && !copies.has(layerId)) {
    const publish = (source: Source): void => useSources.setState({ [layerId]: source });
    copies.set(layerId, new WorkingCopy(layer, layer.source, publish));
  }
  return copies.get(layerId);
}

export async function openSource(layerId: string): Promise<Source | undefined> {
  await openCopy(layerId);
  return useSources.getState()[layerId];
}

/** Undefined while it loads, and for a layer that was loaded as IR. */
export function useSource(layerId: string | undefined): Source | undefined {
  useEffect(() => {
    // The shell reports a layer that is gone or damaged.
    if (layerId) openCopy(layerId).catch(() => {});
  }, [layerId]);
  return useSources((sources) => (layerId ? sources[layerId] : undefined));
}

/** Stores a new layer and returns its id. `inFolder` is what its folder holds, if it has one. */
export async function createLayer(
  folderName: string,
  files: SourceFiles,
  inFolder: SourceFiles = {},
): Promise<string> {
  const source = sourceOf(folderName, files, inFolder);
  const { ir, info } = compileSource(source);
  const outcome = await worker.saveLayer({ name: ir?.name ?? folderName, ir, info, source });
  return ('saved' in outcome ? outcome.saved : outcome.conflict).id;
}

/** Resolves once the change is saved and registered. If it cannot be saved it rejects, and is kept. */
export async function changeSource(
  layerId: string,
  change: (source: LayerSource) => LayerSource,
): Promise<void> {
  const copy = await openCopy(layerId);
  if (!copy) throw new Error('This layer was loaded as IR, so it has no files to change.');
  copy.change(change(copy.source));
  await copy.save();
}

export const withFiles = (source: LayerSource, files: SourceFiles): LayerSource =>
  sourceOf(source.folderName, files, folderFiles(source));

export function changeFiles(layerId: string, change: (files: SourceFiles) => SourceFiles): Promise<void> {
  return changeSource(layerId, (source) => withFiles(source, change(source.files)));
}

/** Merges in what the layer's folder holds now. */
export async function takeInFolder(layerId: string, read: SourceFiles): Promise<void> {
  // An edited file that the folder has lost may come back as it was.
  const { baseline = {} } = (await openCopy(layerId))?.source ?? {};
  const lost = Object.entries(baseline).filter(([path, text]) => text !== null && !(path in read));
  if (lost.length) await addCopy(layerId, Object.fromEntries(lost) as SourceFiles);
  const outside = await readCopies(layerId);
  await changeSource(layerId, (source) => mergeFolder(source, read, outside));
}

/** For each keystroke in an open layer. */
export function typeInFile(layerId: string, path: string, text: string): void {
  const copy = copies.get(layerId);
  copy?.change(withFiles(copy.source, { ...copy.source.files, [path]: text }));
}

async function followLibrary(): Promise<void> {
  const open = [...copies];
  if (!open.length) return;
  const { layers, damaged } = await worker.readLibrary();
  for (const [id, copy] of open) {
    const layer = layers.find((summary) => summary.id === id);
    // One that cannot be read now is merged when it is next saved.
    if (layer?.hasSource) await copy.catchUp(layer.revision).catch(() => {});
    else if (!damaged.some((record) => record.id === id)) {
      copy.close();
      copies.delete(id);
      useSources.setState({ [id]: undefined });
    }
  }
}

onWorkerEvent(({ type }) => {
  if (type === 'libraryChanged') void followLibrary();
});

addEventListener('pagehide', () => copies.forEach((copy) => void copy.save()));
