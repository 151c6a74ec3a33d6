/** What changed between two versions of a YAML file, by line. */
import { diffArrays } from 'diff';

/** Lines `from` up to `to` of the older text give way to `lines`. */
export interface Hunk {
  from: number;
  to: number;
  lines: string[];
}

/** Diffing is quadratic in the number of changed lines. Past this, they count as one change. */
const MAX_CHANGED_LINES = 1000;

/** How many lines the two share at their start, and then at their end. */
export function sharedEnds(a: string[], b: string[]): [number, number] {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [head, tail];
}

function rawHunks(older: string[], newer: string[]): Hunk[] {
  const [head, tail] = sharedEnds(older, newer);
  const lines = newer.slice(head, newer.length - tail);
  const to = older.length - tail;
  const changes = diffArrays(older.slice(head, to), lines, { maxEditLength: MAX_CHANGED_LINES });
  if (!changes) return [{ from: head, to, lines }];
  const hunks: Hunk[] = [];
  let at = head;
  for (const { added, removed, value } of changes) {
    if ((added || removed) && hunks.at(-1)?.to !== at) hunks.push({ from: at, to: at, lines: [] });
    if (added) hunks.at(-1)!.lines.push(...value);
    else at += value.length;
    if (removed) hunks.at(-1)!.to = at;
  }
  return hunks;
}

/** A blank line counts as deep, so that no hunk starts with one if it can help it. */
const depthOf = (line: string): number => (line.trim() ? line.search(/\S/) : Infinity);

/**
 * An added or removed block that begins or ends like its neighbour can be cut out at several places. The
 * one that starts least indented is the whole entry, and not the end of one with the start of the next.
 */
function alignToEntry(hunk: Hunk, older: string[], first: number, last: number): Hunk {
  const isAdded = hunk.from === hunk.to;
  if (!isAdded && hunk.lines.length) return hunk;
  const block = isAdded ? hunk.lines : older.slice(hunk.from, hunk.to);
  const lineAt = (shift: number): string => block.at(shift % block.length)!;
  let shift = 0;
  while (hunk.from + shift > first && older[hunk.from + shift - 1] === lineAt(shift - 1)) shift--;
  let best = shift;
  while (hunk.to + shift < last && older[hunk.to + shift] === lineAt(shift)) {
    if (depthOf(lineAt(++shift)) <= depthOf(lineAt(best))) best = shift;
  }
  return { from: hunk.from + best, to: hunk.to + best, lines: hunk.lines.map((_, i) => lineAt(best + i)) };
}

export function hunksBetween(older: string[], newer: string[]): Hunk[] {
  const hunks = rawHunks(older, newer);
  for (const [i, hunk] of hunks.entries())
    hunks[i] = alignToEntry(hunk, older, hunks[i - 1]?.to ?? 0, hunks[i + 1]?.from ?? older.length);
  return hunks;
}
