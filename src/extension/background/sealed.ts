/**
 * Data that outlives the worker and that no storage holds in clear. The sealed text is in `storage.session`,
 * which never reaches the disk, and the key, which no script can export, is in IndexedDB.
 */
import { openDB } from 'idb';

interface Sealed {
  iv: number[];
  text: number[];
}

const ALGORITHM = 'AES-GCM';

let loadingKey: Promise<CryptoKey> | undefined;

async function loadKey(): Promise<CryptoKey> {
  const database = await openDB('sealing', 1, { upgrade: (db) => void db.createObjectStore('keys') });
  const stored: CryptoKey | undefined = await database.get('keys', ALGORITHM);
  if (stored) return stored;
  const key = await crypto.subtle.generateKey({ name: ALGORITHM, length: 256 }, false, [
    'encrypt',
    'decrypt',
  ]);
  await database.put('keys', key, ALGORITHM);
  return key;
}

const sealingKey = (): Promise<CryptoKey> => (loadingKey ??= loadKey());

export async function writeSealed(name: string, data: unknown): Promise<void> {
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const bytes = new TextEncoder().encode(JSON.stringify(data));
  const text = await crypto.subtle.encrypt({ name: ALGORITHM, iv }, await sealingKey(), bytes);
  const sealed: Sealed = { iv: [...iv], text: [...new Uint8Array(text)] };
  await chrome.storage.session.set({ [name]: JSON.stringify(sealed) });
}

export async function readSealed<Data>(name: string): Promise<Data | undefined> {
  const json = (await chrome.storage.session.get<Record<string, string>>(name))[name];
  if (!json) return undefined;
  const sealed = JSON.parse(json) as Sealed;
  const [iv, text] = [Uint8Array.from(sealed.iv), Uint8Array.from(sealed.text)];
  const bytes = await crypto.subtle.decrypt({ name: ALGORITHM, iv }, await sealingKey(), text);
  return JSON.parse(new TextDecoder().decode(bytes)) as Data;
}
