/** Which folder each layer came from. Handles only fit in IndexedDB, which all extension pages share. */
import { type IDBPDatabase, openDB } from 'idb';

export interface FolderLink {
  version: 1;
  layerId: string;
  /** The app folder, or the folders in it that were dropped together. */
  handles: FileSystemDirectoryHandle[];
  /** The layer did not come from this folder, and no panel has compared the two yet. */
  isForeign?: boolean;
}

/** Carries the id of a layer whose link, or whose access to its folder, has changed. */
export const linkNews = new BroadcastChannel('folder-links');

let opened: Promise<IDBPDatabase> | undefined;

function database(): Promise<IDBPDatabase> {
  return (opened ??= openDB('folders', 1, {
    upgrade: (db) => void db.createObjectStore('links', { keyPath: 'layerId' }),
  }));
}

export async function readLinks(): Promise<FolderLink[]> {
  const links: FolderLink[] = await (await database()).getAll('links');
  return links.filter(({ version }) => version === 1);
}

export async function readLink(layerId: string): Promise<FolderLink | undefined> {
  return (await readLinks()).find((link) => link.layerId === layerId);
}

export async function saveLink(link: Omit<FolderLink, 'version'>): Promise<void> {
  await (await database()).put('links', { ...link, version: 1 } satisfies FolderLink);
}

export async function removeLink(layerId: string): Promise<void> {
  await (await database()).delete('links', layerId);
}

export async function isGranted(
  handles: FileSystemDirectoryHandle[],
  mode: FileSystemPermissionMode,
): Promise<boolean> {
  const states = await Promise.all(handles.map((handle) => handle.queryPermission({ mode })));
  return states.every((state) => state === 'granted');
}
