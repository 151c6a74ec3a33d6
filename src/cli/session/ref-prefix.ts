/** The letters that a document's refs begin with. They are counted on disk, so that no later browser repeats them. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LookRequest, Outline } from '../../extension/author/protocol';
import { privateFolder } from './address';

/** a, b, … z, aa, ab, … */
export const lettersFor = (count: number): string =>
  (count >= 26 ? lettersFor(Math.floor(count / 26) - 1) : '') + String.fromCharCode(97 + (count % 26));

const counterFile = (): string => join(privateFolder('refs'), 'next');
const readCounter = (file: string): number => (existsSync(file) && parseInt(readFileSync(file, 'utf8'))) || 0;

export async function withRefPrefix(
  request: LookRequest,
  look: (request: LookRequest) => Promise<unknown>,
): Promise<unknown> {
  if (request.command !== 'outline') return look(request);
  const file = counterFile();
  const count = readCounter(file);
  const prefix = lettersFor(count);
  writeFileSync(file, String(count + 1));
  const outline = (await look({ ...request, prefix })) as Outline;
  // Short refs are cheap ones, so letters that the page had no need of are given back.
  if (outline.prefix !== prefix && readCounter(file) === count + 1) writeFileSync(file, String(count));
  return outline;
}
