import { existsSync, openAsBlob } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { compile } from '../compile';
import { readProject } from '../read-project';

/** Other people's test data, which is read in place and may be absent. */
export const SHARED = resolve(import.meta.dirname, '../../../../shared/data');

export function needsShared({ skip }) {
  skip(!existsSync(SHARED), `${SHARED} is absent`);
}

export const diskReader = (folder) => ({
  list: (path) =>
    readdir(resolve(folder, path), { withFileTypes: true }).then(
      (entries) => entries.map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() })),
      () => undefined,
    ),
  open: (path) => openAsBlob(resolve(folder, path)),
});

export async function compileFolder(folder) {
  return compile((await readProject(diskReader(folder))).files, basename(folder));
}
