import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { LAYER_FOLDER } from '../../compiler/paths';

/** What a command is pointed at: an app folder, or an IR file. */
export interface ProjectPath {
  /** Absolute and free of links, so that every way to spell it finds the same browser. */
  path: string;
  kind: 'folder' | 'file' | 'missing';
}

export function resolveTarget(argument: string): ProjectPath {
  const given = resolve(argument);
  const path = basename(given) === LAYER_FOLDER ? dirname(given) : given;
  // A browser outlives its folder, and must still be found to be stopped.
  if (!existsSync(path))
    return { path: join(resolveTarget(dirname(path)).path, basename(path)), kind: 'missing' };
  return { path: realpathSync.native(path), kind: statSync(path).isDirectory() ? 'folder' : 'file' };
}

/** The nearest folder, from the working one upwards, that has a tool layer. */
export function enclosingApp(folder = process.cwd()): string | undefined {
  if (existsSync(join(folder, LAYER_FOLDER))) return folder;
  return dirname(folder) === folder ? undefined : enclosingApp(dirname(folder));
}
