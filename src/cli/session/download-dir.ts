/** Moves a file that a run downloaded into the folder that `--download-dir` names. */
import { constants } from 'node:fs';
import { access, copyFile, mkdir, realpath, unlink } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join } from 'node:path';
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

/** Call it before the run. The function that it gives takes the run's envelope, and moves the file if there is one. */
export async function deliveryTo(
  folder: string,
  wasDownloaded: (filename: string, startedAfter: string) => Promise<boolean>,
): Promise<(envelope: Envelope) => Promise<Envelope>> {
  await prepareDownloadDir(folder);
  const startedAfter = new Date().toISOString();
  return async (envelope) => {
    const { name, path: filename } = envelope.data ?? {};
    if (typeof filename !== 'string' || typeof name !== 'string' || !isAbsolute(filename)) return envelope;
    try {
      // Any tool can return a `path`, and a page can make that name any file.
      if (!(await wasDownloaded(filename, startedAfter))) return envelope;
      return { ...envelope, data: { ...envelope.data, path: await moveInto(folder, filename, name) } };
    } catch (error) {
      const message = `the file ${filename} could not be moved to ${folder}: ${messageOf(error)}`;
      return { ok: false, message, acted: true };
    }
  };
}
