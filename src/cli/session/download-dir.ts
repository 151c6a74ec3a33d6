/** Moves a file that a run downloaded into the folder that `--download-dir` names. */
import { constants } from 'node:fs';
import { access, copyFile, mkdir, realpath, unlink } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { messageOf } from '../../extension/rpc';
import type { Envelope } from '../../ir/types';

/** Makes the folder, so that one which cannot be used is refused before anything is done. */
export async function prepareDownloadDir(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (error) {
    throw new Error(`--download-dir cannot be used: ${messageOf(error)}`, { cause: error });
  }
}

/** As the browser does it: `report (1).csv`, `backup (1).tar.gz`. */
const numbered = (name: string, number: number): string =>
  number ? name.replace(/(?:\.tar)?\.[^.]*$|$/, ` (${number})$&`) : name;

async function moveInto(folder: string, file: string, name: string): Promise<string> {
  if ((await realpath(dirname(file))) === (await realpath(folder))) return file;
  for (let number = 0; ; number++) {
    const target = join(folder, numbered(basename(name), number));
    try {
      await copyFile(file, target, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') continue;
      throw error;
    }
    await unlink(file);
    return target;
  }
}

/** `file` must be the worker's word. A `path` in an envelope may be a page's, and name any file. */
export async function withFileIn(folder: string, file: string, envelope: Envelope): Promise<Envelope> {
  try {
    const path = await moveInto(folder, file, String(envelope.data!.name));
    return { ...envelope, data: { ...envelope.data, path } };
  } catch (error) {
    const message = `the file was downloaded to ${file}, but could not be moved: ${messageOf(error)}`;
    return { ok: false, message, acted: true };
  }
}
