import { openAsBlob, lstatSync, readdirSync, readlinkSync, statSync, type Stats } from 'node:fs';
import { join, resolve } from 'node:path';
import type { FolderReader } from '../../compiler/types';

const statOf = (path: string): Stats | undefined => statSync(path, { throwIfNoEntry: false });

/** Opens a file without reading it yet. A pipe or a device could keep us waiting for ever. */
export function openFile(path: string): Promise<Blob> {
  if (!statSync(path).isFile()) throw new Error('it is not a regular file');
  return openAsBlob(path);
}

/** Reads an app folder from the disk, following links. `visit` hears of every path that it is asked for. */
export function folderReader(appFolder: string, visit?: (path: string) => void): FolderReader {
  function locate(path: string): string {
    const absolute = resolve(appFolder, path);
    visit?.(absolute);
    return absolute;
  }
  return {
    async list(path) {
      const folder = locate(path);
      const stats = statOf(folder);
      if (!stats && lstatSync(folder, { throwIfNoEntry: false }))
        throw new Error(`it is a link to ${readlinkSync(folder)}, which does not exist`);
      if (!stats?.isDirectory()) return undefined;
      return readdirSync(folder, { withFileTypes: true }).map((entry) => {
        const target = entry.isSymbolicLink() ? statOf(join(folder, entry.name)) : entry;
        return { name: entry.name, isFolder: target?.isDirectory() ?? false };
      });
    },
    open: async (path) => openFile(locate(path)),
  };
}
