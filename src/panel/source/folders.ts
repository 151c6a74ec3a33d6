/** The folder of each layer that has one: watching it, getting access to it again, and writing to it. */
import { create } from 'zustand';
import { worker } from '../../extension/client';
import {
  isGranted,
  type FolderLink,
  linkNews,
  readLink,
  readLinks,
  removeLink,
  saveLink,
} from '../../extension/folder/links';
import { type FolderStatus, FolderWatch } from './folder-watch';
import { changeSource, useSources } from './store';

export const useFolders = create<Record<string, FolderStatus | undefined>>(() => ({}));

const watches = new Map<string, FolderWatch>();
const awaitedGrants = new Map<string, () => void>();

/** A folder that the layer did not come from has agreed to nothing, so it can take no file away. */
function forgetAgreement(layerId: string): Promise<void> {
  return changeSource(layerId, (source) => {
    const unknown = Object.keys(source.files).map((path) => [path, source.baseline[path] ?? null]);
    return { ...source, baseline: Object.fromEntries(unknown) };
  });
}

async function watch(
  layerId: string,
  link: Pick<FolderLink, 'handles' | 'isForeign'> | undefined,
): Promise<void> {
  if (link?.isForeign) {
    await forgetAgreement(layerId);
    await saveLink({ layerId, handles: link.handles });
  }
  watches.get(layerId)?.stop();
  watches.delete(layerId);
  if (!link) return useFolders.setState({ [layerId]: undefined });
  const started = new FolderWatch(layerId, link.handles, (status) =>
    useFolders.setState({ [layerId]: status }),
  );
  watches.set(layerId, started);
  await started.refresh();
}

/** Gives a layer its folder, in every panel. */
export async function linkFolder(layerId: string, handles: FileSystemDirectoryHandle[]): Promise<void> {
  await saveLink({ layerId, handles });
  await watch(layerId, { handles });
  linkNews.postMessage(layerId);
}

export async function resumeWatches(layerIds: string[]): Promise<void> {
  for (const link of await readLinks()) {
    await (layerIds.includes(link.layerId) ? watch(link.layerId, link) : removeLink(link.layerId));
  }
}

/** A panel may not ask for access, so a page in a tab of its own does. Resolves if access is given. */
export async function askForAccess(layerId: string, mode: FileSystemPermissionMode): Promise<void> {
  const { name } = await worker.readLayer(layerId);
  const opener = await chrome.tabs.get(chrome.devtools.inspectedWindow.tabId);
  const url = `/src/extension/folder/folder.html?${new URLSearchParams({ layerId, name, mode })}`;
  await chrome.tabs.create({ url, windowId: opener.windowId, openerTabId: opener.id });
  await chrome.windows.update(opener.windowId, { focused: true });
  return new Promise((resolve) => awaitedGrants.set(layerId, resolve));
}

export async function writeToFolder(layerId: string): Promise<void> {
  if (!Object.keys(useSources.getState()[layerId]?.baseline ?? {}).length) return;
  const handles = watches.get(layerId)?.handles;
  if (!handles || !(await isGranted(handles, 'readwrite'))) await askForAccess(layerId, 'readwrite');
  await watches.get(layerId)!.write();
}

linkNews.addEventListener('message', async ({ data: layerId }: MessageEvent<string>) => {
  await watch(layerId, await readLink(layerId));
  if (watches.has(layerId)) awaitedGrants.get(layerId)?.();
  awaitedGrants.delete(layerId);
});

useSources.subscribe((sources, before) => {
  for (const layerId of watches.keys())
    if (before[layerId] && !sources[layerId]) void watch(layerId, undefined);
});
