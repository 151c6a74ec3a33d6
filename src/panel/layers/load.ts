/** Gets a layer in, whatever it arrives as. This brings the compiler, so it is imported on demand. */
import { freeName } from '../../authoring/words';
import { decodeFile } from '../../compiler/decode';
import { loadIr } from '../../compiler/load-ir';
import { worker } from '../../extension/client';
import type { IR } from '../../ir/types';
import { loadChosenFolder, loadDroppedFolders, loadZip, type Loaded } from '../source/load';
import { currentLayer, selectLayer } from '../state/library';
import { ask, notify } from '../state/notices';
import { count } from '../ui/count';

async function finish(name: string, { layerId, diagnostics, unreadPlans }: Loaded): Promise<void> {
  if (unreadPlans?.length) notify(`${name} was loaded without some plans.`, 'warning', unreadPlans);
  if (layerId !== undefined) await selectLayer(layerId);
  else if (diagnostics.length) notify(`${name} was not loaded.`, 'error', diagnostics);
}

/** A name does not prove that two layers are one app's, so only the user replaces a layer with an IR. */
async function storeIr(ir: IR): Promise<string | undefined> {
  const { layers } = await worker.readLibrary();
  const current = currentLayer();
  const rival = layers.find(({ id, name }) =>
    current?.ir?.name === ir.name ? id === current.id : name === ir.name,
  );
  let place: { name: string; id?: string; baseRevision?: number } = {
    name: freeName(ir.name, (name) => layers.some((layer) => layer.name === name), ' '),
  };

  if (rival) {
    // One that is damaged can still be replaced.
    const stored = await worker.readLayer(rival.id).catch(() => undefined);
    if (JSON.stringify(stored?.ir) === JSON.stringify(ir)) return rival.id;
    const where = rival.origins.length
      ? `is enabled on ${rival.origins.join(', ')}`
      : 'is not enabled anywhere';
    const loss = rival.hasSource
      ? '\nReplacing it discards its source files, and any edits that are only in this panel.'
      : '';
    const choice = await ask({
      title: `A layer named “${rival.name}” is already stored`,
      detail: `It has ${count(rival.toolCount, 'tool')} and ${where}.${loss}`,
      choices: rival.hasSource ? ['Replace', 'Keep both'] : ['Keep both', 'Replace'],
    });
    if (!choice) return undefined;
    if (choice === 'Replace') place = { name: rival.name, id: rival.id, baseRevision: rival.revision };
  }

  // An IR has no journeys or origins, so those of a layer that it replaces are dropped.
  const info = { views: ir.views, origins: [], journeys: [] };
  const outcome = await worker.saveLayer({ ...place, ir, info, source: null });
  if ('saved' in outcome) return outcome.saved.id;
  throw new Error(`“${place.name}” was changed in the meantime, so it was not replaced. Load the IR again.`);
}

async function readIr(text: string, name: string): Promise<Loaded> {
  const { ir, diagnostics } = loadIr(text, name);
  return { layerId: ir && (await storeIr(ir)), diagnostics };
}

async function readFile(file: File): Promise<Loaded> {
  if (/\.zip$/i.test(file.name)) return loadZip(file);
  if (/\.ya?ml$/i.test(file.name)) {
    throw new Error(
      `${file.name} is one YAML file, not an IR. Load the app’s folder, which holds .sightkick and .sightmap.`,
    );
  }
  const { text, diagnostics } = await decodeFile(file, file.name);
  return text === undefined ? { diagnostics } : readIr(text, file.name);
}

export async function loadFiles(files: File[]): Promise<void> {
  for (const file of files) await finish(file.name, await readFile(file));
}

export async function loadText(text: string): Promise<void> {
  await finish('The pasted text', await readIr(text, 'pasted text'));
}

export async function loadFolderFiles(files: File[]): Promise<void> {
  await finish('The folder', await loadChosenFolder(files));
}

export async function loadDrop(handles: FileSystemHandle[], files: File[]): Promise<void> {
  const folders = handles.filter((handle) => handle instanceof FileSystemDirectoryHandle);
  if (folders.length)
    await finish(folders.map(({ name }) => name).join(' with '), await loadDroppedFolders(folders));
  else await loadFiles(files);
}
