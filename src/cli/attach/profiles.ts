/** What is known of each browser profile that has connected, also while its relay is not running. */
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { EnabledLayer } from '../../extension/attach/protocol';
import { privateFolder } from '../session/address';

export interface Profile {
  /** Such as `chrome` or `chrome-2`. */
  name: string;
  /** The extension's own word for it. */
  id: string;
  /** The position of the popup's switch, as last heard. */
  isOn: boolean;
  browserPid: number;
  /** When the relay ended, in epoch milliseconds. */
  endedAt?: number;
  /** For a client that lists its tools while the browser is closed. */
  layers: EnabledLayer[];
}

const folder = (): string => privateFolder('browsers');
const recordPath = (name: string): string => join(folder(), name, 'profile.json');

export const relayKey = (name: string): string => `own-${name}`;

export function readJson<Data>(path: string): Data | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) as Data;
  } catch {
    // What is missing or damaged is written afresh at the next connection.
    return undefined;
  }
}

export const readProfiles = (): Profile[] =>
  readdirSync(folder()).flatMap((name) => readJson<Profile>(recordPath(name)) ?? []);

export function saveProfile(profile: Profile): void {
  const path = recordPath(profile.name);
  // `connect --remove` has been run.
  if (!existsSync(join(folder(), profile.name))) return;
  writeFileSync(`${path}.new`, JSON.stringify(profile));
  renameSync(`${path}.new`, path);
}

/** A name is never given to a second profile, since a client's configuration may hold it. */
export function nameFor(id: string, brand: string): string {
  const known = readProfiles().find((profile) => profile.id === id);
  for (let count = 1; !known; count++) {
    const name = count === 1 ? brand : `${brand}-${count}`;
    if (!mkdirSync(join(folder(), name), { recursive: true })) continue;
    // At once, or a relay that fails to start would take another name at each try.
    saveProfile({ name, id, isOn: true, browserPid: process.ppid, endedAt: 0, layers: [] });
    return name;
  }
  return known.name;
}

export const forgetProfiles = (): void => rmSync(folder(), { recursive: true });
