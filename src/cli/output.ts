/** Data goes to stdout, and everything else to stderr. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { posixWord, windowsWord } from '../extension/shell';

/** Pages and files supply much of what is printed, and must not be able to steer the terminal. */
const harmless = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');

export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function printJson(data: unknown): void {
  process.stdout.write(`${JSON.stringify(data, null, 2)}\n`);
}

export function note(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

export function warn(warnings: string[]): void {
  for (const warning of warnings) note(`⚠ ${warning}`);
}

export function writeFile(path: string, content: string | Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  } catch (error) {
    throw new Error(`cannot write ${path}: ${(error as Error).message}`, { cause: error });
  }
}

/** A path from the working folder, if it is inside it. */
export function shortPath(path: string): string {
  const short = relative('.', path);
  return short && !short.startsWith('..') ? short : path;
}

/** Rows of a name and a text, indented and aligned. */
export function columns(rows: [string, string][]): string[] {
  const width = rows.reduce((widest, [name]) => Math.max(widest, name.length), 0);
  return rows.map(([name, text]) => `  ${name.padEnd(width)}  ${text}`.trimEnd());
}

/** A word as it must be typed in a shell, for commands that a message suggests. */
export const shellWord = process.platform === 'win32' ? windowsWord : posixWord;
