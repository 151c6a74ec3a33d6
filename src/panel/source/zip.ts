import { strToU8, unzipSync, zipSync } from 'fflate';
import { LIMITS } from '../../compiler/limits';
import { PLAN_FOLDER, PLAN_SUFFIX } from '../../compiler/paths';
import type { FolderReader } from '../../compiler/types';
import { refuseConflicts } from '../../extension/folder/conflicts';
import { addCopy } from '../../extension/folder/copies';
import { download } from '../ui/download';
import { listReader } from './readers';
import type { Source } from './store';

const MAX_ZIP_MB = 64;

/** Downloads the files inside one folder, named as the app's was. */
export async function exportZip({ id, folderName, files }: Source): Promise<void> {
  refuseConflicts(files);
  // Such a path would be unpacked outside the folder too.
  const outside = Object.keys(files).find((path) => /^(\.\.|\w:)?\//.test(path));
  if (outside)
    throw new Error(`${outside} is outside the app folder, so a zip of that folder cannot hold it.`);
  const top = folderName.replace(/[/\\:]|^\.*$/g, '_');
  const entries = Object.entries(files).map(([path, text]) => [`${top}/${path}`, strToU8(text)]);
  download(`${top}.zip`, zipSync(Object.fromEntries(entries)), 'application/zip');
  await addCopy(id, files);
}

/** Reads the outermost app folder in a zip. */
export async function openZip(file: File): Promise<{ folderName: string; reader: FolderReader }> {
  let bytes = 0;
  let entries: Record<string, Uint8Array<ArrayBuffer>>;
  try {
    const refuseLarge = (size: number): void => {
      if (size > MAX_ZIP_MB * 2 ** 20) throw new Error(`it holds more than ${MAX_ZIP_MB} MB`);
    };
    refuseLarge(file.size);
    entries = unzipSync(new Uint8Array(await file.arrayBuffer()), {
      filter({ name, originalSize }) {
        // Another tool's plan may be of any size, and must not keep the layer from loading.
        const mayBeOurs = originalSize <= LIMITS.fileBytes || name.includes(PLAN_FOLDER);
        const isRead = /\.ya?ml$/i.test(name) || (name.endsWith(PLAN_SUFFIX) && mayBeOurs);
        if (!isRead || /(^|\/)(__MACOSX|node_modules|\.\.)\//.test(name)) return false;
        refuseLarge((bytes += originalSize));
        return true;
      },
    });
  } catch (error) {
    throw new Error(`${file.name} cannot be read as a zip: ${(error as Error).message}.`, { cause: error });
  }
  const tops = Object.keys(entries).flatMap((path) => /^(|.*?\/)\.sightkick\//.exec(path)?.[1] ?? []);
  const top = tops.sort((a, b) => a.length - b.length)[0] ?? '';
  const paths = Object.keys(entries).flatMap((path) => (path.startsWith(top) ? path.slice(top.length) : []));
  return {
    folderName: top.split('/').at(-2) ?? file.name.replace(/\.zip$/i, ''),
    reader: listReader(paths, (path) => new Blob([entries[top + path]!])),
  };
}
