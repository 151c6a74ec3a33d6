import { DEFAULT_CORPUS_FOLDER, LAYER_FOLDER } from '../../compiler/paths';
import type { FolderReader } from '../../compiler/types';

const PARTS = [LAYER_FOLDER, DEFAULT_CORPUS_FOLDER];

/** Whether these are folders of an app that were dropped by themselves, and not the app's own folder. */
export const areParts = (names: string[]): boolean => names.some((name) => PARTS.includes(name));

const segmentsOf = (path: string): string[] => path.split('/').filter((name) => name && name !== '.');

/** The folder at a path relative to the app folder, if it is within what was dropped. */
export async function folderAt(
  handles: FileSystemDirectoryHandle[],
  path: string,
  options?: FileSystemGetDirectoryOptions,
): Promise<FileSystemDirectoryHandle | undefined> {
  const names = segmentsOf(path);
  if (names.includes('..')) return undefined;
  // The browser hides a corpus that is a symbolic link, so the folder that it leads to may be dropped as well.
  const corpus =
    names[0] === DEFAULT_CORPUS_FOLDER && handles.slice(1).find(({ name }) => name !== LAYER_FOLDER);
  const top = corpus || areParts([handles[0]!.name]) ? names.shift() : handles[0]!.name;
  let folder = corpus || handles.find(({ name }) => name === top);
  try {
    for (const name of names) folder = await folder?.getDirectoryHandle(name, options);
    return folder;
  } catch (error) {
    if (['NotFoundError', 'TypeMismatchError'].includes((error as DOMException).name)) return undefined;
    throw error;
  }
}

export async function areThere(handles: FileSystemDirectoryHandle[]): Promise<boolean> {
  const listings = await Promise.allSettled(handles.map((handle) => handle.keys().next()));
  return listings.every(({ status }) => status === 'fulfilled');
}

/** The folder that holds a file, and the file's name. */
export async function parentOf(
  handles: FileSystemDirectoryHandle[],
  path: string,
  options?: FileSystemGetDirectoryOptions,
): Promise<[FileSystemDirectoryHandle, string]> {
  const cut = path.lastIndexOf('/') + 1;
  const folder = await folderAt(handles, path.slice(0, cut), options);
  if (!folder) throw new Error(`${path} is outside the folder that was dropped.`);
  return [folder, path.slice(cut)];
}

/** `onList` hears of each folder before it is read, so that a watch can start there. */
export function handleReader(
  handles: FileSystemDirectoryHandle[],
  onList?: (folder: FileSystemDirectoryHandle) => Promise<void>,
): FolderReader {
  return {
    async list(path) {
      const folder = await folderAt(handles, path);
      if (!folder) return undefined;
      await onList?.(folder);
      const entries = await Array.fromAsync(folder.values());
      return entries.map(({ name, kind }) => ({ name, isFolder: kind === 'directory' }));
    },
    async open(path) {
      const [folder, name] = await parentOf(handles, path);
      return (await folder.getFileHandle(name)).getFile();
    },
  };
}

/** Reads a flat list of paths, as a folder chooser or a zip gives them. */
export function listReader(paths: string[], open: (path: string) => Blob): FolderReader {
  return {
    async list(path) {
      const prefix = segmentsOf(path)
        .map((name) => `${name}/`)
        .join('');
      const entries = new Map<string, boolean>();
      for (const inside of paths.filter((other) => other.startsWith(prefix))) {
        const [name, ...rest] = inside.slice(prefix.length).split('/');
        if (name) entries.set(name, rest.length > 0);
      }
      return entries.size ? Array.from(entries, ([name, isFolder]) => ({ name, isFolder })) : undefined;
    },
    open: async (path) => open(path),
  };
}
