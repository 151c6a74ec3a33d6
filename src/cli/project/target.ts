import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { LAYER_FOLDER } from '../../compiler/paths';

/** What a command is pointed at: an app folder, or an IR file. */
export interface ProjectPath {
  /** Absolute and free of links, so that every way to spell it finds the same browser. */
  path: string;
  kind: 'folder' | 'file' | 'missing';
}

/** Resolves the part of a path that exists. On a missing drive, no part does. */
export function withoutLinks(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(withoutLinks(dirname(path)), basename(path));
}

export function resolveTarget(argument: string): ProjectPath {
  const given = resolve(argument);
  const path = basename(given) === LAYER_FOLDER ? dirname(given) : given;
  // A browser outlives its folder, and must still be found to be stopped.
  if (!existsSync(path)) return { path: withoutLinks(path), kind: 'missing' };
  return { path: withoutLinks(path), kind: statSync(path).isDirectory() ? 'folder' : 'file' };
}

/** The nearest folder, from the working one upwards, that has a tool layer. */
export function enclosingApp(folder = process.cwd()): string | undefined {
  if (existsSync(join(folder, LAYER_FOLDER))) return folder;
  return dirname(folder) === folder ? undefined : enclosingApp(dirname(folder));
}
