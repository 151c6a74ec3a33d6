import { diffArrays } from 'diff';
import { isMarker, markConflict } from './conflicts';

/** Lines `from` up to `to` of the older text give way to `lines`. */
export interface Hunk {
  from: number;
  to: number;
  lines: string[];
}

/** Diffing is quadratic in the number of changed lines. Past this, they count as one change. */
const MAX_CHANGED_LINES = 1000;

/** How many lines the two share at their start, and then at their end. */
function sharedEnds(a: string[], b: string[]): [number, number] {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [head, tail];
}

export function hunksBetween(older: string[], newer: string[]): Hunk[] {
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

/**
 * Lines rewritten side by side merge. Lines added next to the other's change do not, since they may
 * belong to what it removed. Markers may stand there, so that an open conflict follows the folder.
 */
function collide(earlier: Hunk, later: Hunk): boolean {
  if (later.from !== earlier.to) return later.from < earlier.to;
  const pair = [earlier, later];
  const adds = pair.some(({ from, to, lines }) => lines.length > to - from);
  return adds && !pair.some(({ lines }) => lines.some(isMarker));
}

function applyHunks(base: string[], from: number, to: number, hunks: Hunk[]): string[] {
  const pieces = hunks.flatMap((hunk, i) => [base.slice(hunks[i - 1]?.to ?? from, hunk.from), hunk.lines]);
  return [...pieces, base.slice(hunks.at(-1)?.to ?? from, to)].flat();
}

function keepBoth(ours: string[], theirs: string[], label: string): string[] {
  const [head, tail] = sharedEnds(ours, theirs);
  if (head === ours.length && head === theirs.length) return ours;
  const middle = (lines: string[]): string[] => lines.slice(head, lines.length - tail);
  const marked = markConflict(middle(ours), middle(theirs), label);
  return [...ours.slice(0, head), ...marked, ...ours.slice(ours.length - tail)];
}

/** Merges two descendants of `base` by line. Where they disagree, both stay, marked as a conflict. */
export function mergeText(base: string, ours: string, theirs: string, label: string): string {
  const lines = base.split('\n');
  const hunks = [ours, theirs]
    .flatMap((text, side) => hunksBetween(lines, text.split('\n')).map((hunk) => ({ ...hunk, side })))
    .sort((a, b) => a.from - b.from || a.to - b.to);

  const groups: { members: typeof hunks; last: Hunk }[] = [];
  for (const hunk of hunks) {
    const group = groups.at(-1);
    if (group && collide(group.last, hunk)) {
      group.members.push(hunk);
      if (hunk.to >= group.last.to) group.last = hunk;
    } else groups.push({ members: [hunk], last: hunk });
  }

  const merged = groups.map(({ members, last: { to } }): Hunk => {
    if (members.length === 1) return members[0]!;
    const { from } = members[0]!;
    const version = (side: number): string[] =>
      applyHunks(
        lines,
        from,
        to,
        members.filter((hunk) => hunk.side === side),
      );
    return { from, to, lines: keepBoth(version(0), version(1), label) };
  });
  return applyHunks(lines, 0, lines.length, merged).join('\n');
}
