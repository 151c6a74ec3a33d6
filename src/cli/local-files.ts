/** Turns paths into file arguments. Only the process that the user started reads them, and only for a layer's file params. */
import { constants } from 'node:fs';
import { open, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, isAbsolute, relative, resolve, sep } from 'node:path';
import { excessOf, sizeOf, takesFiles } from '../ir/file';
import type { FileArgument, Tool } from '../ir/types';

type Args = Record<string, unknown>;

/** A call's files could not be read, so nothing has been sent. */
export class FileRefused extends Error {}

/** Gives the place to read for a path, or throws why it may not be read. */
export type Access = (path: string) => Promise<string>;

/** For the command line, where whoever names a path is offering it. A shell may not expand `~` after `name=`. */
export const anywhere: Access = (path) => realpath(path.replace(/^~(?=[/\\])/, homedir));

export const nowhere: Access = () =>
  Promise.reject(
    new Error('a path needs a server started with --files DIR; give {name, text} or {name, base64}'),
  );

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** `folder` is absolute. A refusal is the same whether or not something is there, so it tells nothing of the disk. */
export async function inside(folder: string): Promise<Access> {
  if (!(await stat(folder).catch(() => undefined))?.isDirectory())
    throw new Error(`--files ${folder}: there is no such folder`);
  const root = await realpath(folder);
  return async (path) => {
    const named = resolve(root, path);
    // Even to look at a path elsewhere may reach out, as to a share on Windows.
    const mayLook = isInside(root, named) || isInside(folder, named);
    const real = mayLook && (await realpath(named).catch(() => undefined));
    if (real && isInside(root, real)) return real;
    throw new Error(`there is no such file inside ${folder}`);
  };
}

/** A text, or `{path}` with an optional name and type. Anything else is for the engine to judge. */
function pathIn(value: unknown): ({ path: string } & Partial<FileArgument>) | undefined {
  const given = (typeof value === 'string' ? { path: value } : value) as { path?: unknown } | null;
  return typeof given?.path === 'string' ? (given as { path: string }) : undefined;
}

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  ENAMETOOLONG: 'it is too long for a path',
  EACCES: 'it may not be read',
};
/** What is longer may be a file's content, given in the wrong place. */
const QUOTED_LENGTH = 200;

/** Reads the files that a call names by path, and refuses at once a call whose files are too large. */
export async function withLocalFiles({ inputSchema }: Tool, args: Args, access: Access): Promise<Args> {
  let bytes = 0;
  function count(size: number): void {
    const excess = excessOf((bytes += size));
    if (excess) throw new FileRefused(excess);
  }

  async function contentOf(path: string): Promise<string> {
    if (!path) throw new Error('the path is empty');
    // A named pipe would hold the call up for ever, and a link may have been put there since the check.
    const file = await open(
      await access(path),
      constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW,
    );
    try {
      const stats = await file.stat();
      if (!stats.isFile()) throw new Error('it is not a file');
      count(stats.size);
      return await file.readFile('base64');
    } finally {
      await file.close();
    }
  }

  async function load(param: string, value: unknown): Promise<unknown> {
    const given = pathIn(value);
    if (!given) return (count(sizeOf(value)), value);
    const { path, ...rest } = given;
    try {
      if ((rest.text ?? rest.base64) != null) throw new Error('give a path or the content, not both');
      return { ...rest, name: rest.name ?? basename(path), base64: await contentOf(path) };
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      const quoted = path.length > QUOTED_LENGTH ? '' : ` (${JSON.stringify(path)})`;
      throw new FileRefused(`argument "${param}"${quoted}: ${CAUSES[code] ?? (code || message)}`, {
        cause: error,
      });
    }
  }

  const loaded = { ...args };
  for (const [name, param] of Object.entries(inputSchema.properties)) {
    if (!takesFiles(param) || !Object.hasOwn(args, name)) continue;
    const items = [];
    for (const item of [args[name]].flat()) items.push(await load(name, item));
    loaded[name] = Array.isArray(args[name]) ? items : items[0];
  }
  return loaded;
}
