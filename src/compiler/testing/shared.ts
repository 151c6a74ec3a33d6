import { existsSync, openAsBlob } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { compile } from '../compile';
import { readProject } from '../read-project';

/** Other people's test data, which is read in place and may be absent. */
export const SHARED = resolve(import.meta.dirname, '../../../../shared/data');

/** Skips a test without the data. In CI, a `shared/` that has lost it is a failure, which a skip would hide. */
export function needsShared(context, data = SHARED) {
  const isAbsent = !existsSync(data);
  if (isAbsent && process.env.CI && existsSync(dirname(data))) throw new Error(`${data} is missing`);
  context.skip(isAbsent, `${data} is absent`);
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
