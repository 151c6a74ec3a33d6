/** Tells this user's browsers how to start the relay, and which extensions may. */
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HOST_NAME } from '../../extension/attach/protocol';
import { posixWord } from '../../extension/shell';
import { writeFile } from '../output';
import { packagePath } from '../paths';
import { isWindows, privateFolder } from '../session/address';
import { dataFolders, manifestIn, REGISTRY_KEYS, unpackedId } from './places';
import { readJson } from './profiles';

interface Registration {
  ids: string[];
  manifests: string[];
  /** Node and the relay's script. A browser has no PATH to find them by. */
  command: string[];
}

const folder = (): string => privateFolder('connect');
const recordPath = (): string => join(folder(), 'registration.json');
const launcherPath = (): string => join(folder(), isWindows ? 'relay.bat' : 'relay');

const usualManifests = (): string[] =>
  isWindows ? [join(folder(), `${HOST_NAME}.json`)] : dataFolders().map(manifestIn);

function launcher(command: string[]): string {
  const home = dirname(folder());
  if (!isWindows)
    return `#!/bin/sh\nSIGHTKICK_HOME=${posixWord(home)} exec ${command.map(posixWord).join(' ')}\n`;
  const quoted = (text: string): string => `"${text.replaceAll('%', '%%')}"`;
  // The second line has the rest read as UTF-8.
  const lines = [
    '@echo off',
    'chcp 65001 >nul <nul',
    `set ${quoted(`SIGHTKICK_HOME=${home}`)}`,
    command.map(quoted).join(' '),
  ];
  return `${lines.join('\r\n')}\r\n`;
}

/** Adds to what is registered already. */
export function register(moreIds: string[], moreDataFolders: string[]): void {
  const before = readJson<Registration>(recordPath());
  const ownId = unpackedId(realpathSync.native(packagePath('dist/extension')));
  const ids = [...new Set([ownId, ...(before?.ids ?? []), ...moreIds])];
  // Windows has one place for all of a browser's data folders.
  const added = isWindows ? [] : moreDataFolders.map(manifestIn);
  const manifests = [
    ...new Set([...usualManifests(), ...(before?.manifests.filter(existsSync) ?? []), ...added]),
  ];
  const command = [process.execPath, packagePath('dist/cli/relay.js')];

  // First, so that whatever is written before a failure can be removed.
  writeFile(recordPath(), JSON.stringify({ ids, manifests, command } satisfies Registration));
  writeFile(launcherPath(), launcher(command));
  chmodSync(launcherPath(), 0o700);
  const manifest = {
    name: HOST_NAME,
    description: 'Connects the Sightkick extension to the sightkick command',
    path: launcherPath(),
    type: 'stdio',
    allowed_origins: ids.map((id) => `chrome-extension://${id}/`),
  };
  for (const path of manifests) writeFile(path, `${JSON.stringify(manifest, null, 2)}\n`);
  for (const key of isWindows ? REGISTRY_KEYS : [])
    execFileSync('reg', ['add', key, '/ve', '/d', manifests[0]!, '/f']);
}

export function unregister(): void {
  const recorded = readJson<Registration>(recordPath())?.manifests ?? [];
  for (const path of [...usualManifests(), ...recorded]) rmSync(path, { force: true });
  // It fails for a key that is not there.
  for (const key of isWindows ? REGISTRY_KEYS : []) spawnSync('reg', ['delete', key, '/f']);
  rmSync(folder(), { recursive: true });
}

/** Why no browser could start the relay. */
export function registrationProblem(): string | undefined {
  const registration = readJson<Registration>(recordPath());
  if (!registration?.manifests.some(existsSync) || !existsSync(launcherPath()))
    return 'no browser has been told how to reach the command line. Run: sightkick connect';
  const missing = registration.command.find((path) => !existsSync(path));
  return missing && `browsers are set to start ${missing}, which is gone. Run this again: sightkick connect`;
}
