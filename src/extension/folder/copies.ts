/** Versions of a layer's files that are outside the panel, such as its zips. A folder may come back from one. */
import { type IDBPDatabase, openDB } from 'idb';
import type { SourceFiles } from '../../compiler/types';
import { changedPaths } from './merge';

interface Copies {
  version: 1;
  layerId: string;
  copies: SourceFiles[];
}

let opened: Promise<IDBPDatabase> | undefined;

function database(): Promise<IDBPDatabase> {
  return (opened ??= openDB('copies', 1, {
    upgrade: (db) => void db.createObjectStore('copies', { keyPath: 'layerId' }),
  }));
}

/** Oldest first. */
export async function readCopies(layerId: string): Promise<SourceFiles[]> {
  const stored: Copies | undefined = await (await database()).get('copies', layerId);
  return stored?.version === 1 ? stored.copies : [];
}

export async function addCopy(layerId: string, files: SourceFiles): Promise<void> {
  const copies = await readCopies(layerId);
  if (copies.some((copy) => !changedPaths(copy, files).length)) return;
  await (
    await database()
  ).put('copies', { version: 1, layerId, copies: [...copies, files] } satisfies Copies);
}

export async function keepCopiesOf(layerIds: string[]): Promise<void> {
  const db = await database();
  for (const key of await db.getAllKeys('copies'))
    if (!layerIds.includes(key as string)) await db.delete('copies', key);
}
