import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { name } from '../../package.json';

/** A file that ships in this package, wherever it is installed. */
export function packagePath(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve(`${name}/package.json`)), path);
}
