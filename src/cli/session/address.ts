/** Where a running browser is found. Its socket is the only record of it. */
import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

const PREFIX = 'sightkick-';
const MAX_SOCKET_PATH_BYTES = 103;
export const isWindows = process.platform === 'win32';

// MCP clients start a server with little but HOME set, so no other usual variable may decide this.
const home = (): string => resolve(process.env.SIGHTKICK_HOME || join(homedir(), '.cache/sightkick'));

/** A folder in our home that nobody else can enter. */
export function privateFolder(name: string): string {
  const folder = join(home(), name);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = lstatSync(folder);
  if (!isWindows && (uid !== process.getuid!() || mode & 0o077)) {
    throw new Error(`${folder} must be a folder that only you can open. Remove it, or set SIGHTKICK_HOME`);
  }
  return folder;
}

const socketFolder = (): string => (isWindows ? '\\\\.\\pipe\\' : privateFolder('run'));

/** Names the session of an app folder or IR file. */
export function sessionKey(path: string): string {
  return createHash('sha256').update(`${home()}\0${path}`).digest('hex').slice(0, 12);
}

export function socketPath(key: string): string {
  const path = join(socketFolder(), PREFIX + key);
  if (Buffer.byteLength(path) > MAX_SOCKET_PATH_BYTES) {
    throw new Error(`${path} is too long for a socket. Set SIGHTKICK_HOME to a folder with a shorter path`);
  }
  return path;
}

/** The keys of all sessions that left a socket, dead or alive. */
export function recordedKeys(): string[] {
  const keys = readdirSync(socketFolder()).map((name) =>
    name.startsWith(PREFIX) ? name.slice(PREFIX.length) : '',
  );
  // A relay's socket is here too, under its profile's name.
  return keys.filter((key) => /^[\da-f]+$/.test(key));
}

/** The id under which a session keeps its folder's layer in the browser. */
export const layerIdOf = (key: string): string => `cli-${key}`;
