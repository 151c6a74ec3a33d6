import { isMarker, markConflict, type Versions } from './conflicts';
import { type Hunk, hunksBetween, sharedEnds } from './hunks';

/**
 * Lines rewritten side by side merge. Lines added next to the other's change do not, since they may
 * belong to what it removed. Markers may stand there, so that an open conflict does not swallow its neighbours.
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

/** Tells the lines that start a top-level key, or an item of a top-level list, such as a tool. */
function entryTest(lines: string[]): (line: string | undefined) => boolean {
  const item = lines.map((line) => /^ *- /.exec(line)?.[0]).find(Boolean);
  return (line) =>
    line === undefined || /^[^\s#]/.test(line) || (item !== undefined && line.startsWith(item));
}

/**
 * Whole entries that both versions have stay outside the markers. Other lines that they share stay in each:
 * two tools that end alike must both keep their ends when both are kept.
 */
function keepBoth(
  { ours, base, theirs }: Versions<string[]>,
  label: string,
  startsEntry: ReturnType<typeof entryTest>,
): string[] {
  let [head, tail] = sharedEnds(ours, theirs);
  if (head === ours.length && head === theirs.length) return ours;
  if (base.length) return markConflict({ ours, base, theirs }, label);
  while (head && !(startsEntry(ours[head]) && startsEntry(theirs[head]))) head--;
  while (tail && !startsEntry(ours.at(-tail))) tail--;
  const middle = (lines: string[]): string[] => lines.slice(head, lines.length - tail);
  const marked = markConflict({ ours: middle(ours), base, theirs: middle(theirs) }, label);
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

  const startsEntry = entryTest(ours.split('\n'));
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
    const versions = { ours: version(0), base: lines.slice(from, to), theirs: version(1) };
    return { from, to, lines: keepBoth(versions, label, startsEntry) };
  });
  return applyHunks(lines, 0, lines.length, merged).join('\n');
}

/** The newer text, with a conflict wherever it has fewer lines than the older. */
export function questionRemovals(older: string, newer: string, label: string): string {
  const lines = older.split('\n');
  const hunks = hunksBetween(lines, newer.split('\n')).map((hunk) => {
    const versions = { ours: lines.slice(hunk.from, hunk.to), base: [], theirs: hunk.lines };
    return hunk.lines.length < versions.ours.length
      ? { ...hunk, lines: markConflict(versions, label) }
      : hunk;
  });
  return applyHunks(lines, 0, lines.length, hunks).join('\n');
}
