/** Goes through a virtual list or a feed, by scrolling. */
import { now } from '../activity/clock';
import { contains, isRendered, nearest, rawTextOf } from '../dom';
import { Failure } from '../outcomes';
import type { Span, Track } from '../query/track';
import { blankEndsOf, isVirtual, sizersOf } from '../query/virtual';
import type { Reading } from './reading';
import { isIdleTimer, scrollChanges, scrollTo, throwIfFailed } from './scrolling';

/** A list that says that it has no end. */
const FEED = '[role=feed],[aria-rowcount="-1"],[aria-setsize="-1"]';

/** A row as it was drawn. Elements are reused and rows may be alike, so it takes text and place to know one. */
interface Drawn extends Span {
  row: Element;
  text: string;
}

/** The rows that follow `last` without a break. None, if it is no longer drawn: some may have been skipped. */
function rowsAfter(last: Drawn | undefined, drawn: Drawn[], viewEnd: number): Drawn[] {
  const distance = ({ end, row }: Drawn): number => Math.abs(end - last!.end) + +(row !== last!.row) / 2;
  const same = drawn
    .filter(({ text }) => text === last?.text)
    .sort((a, b) => distance(b) - distance(a))
    .at(-1);
  const rest = last && !same ? [] : drawn.slice(drawn.indexOf(same!) + 1);
  if (!last) viewEnd = Math.max(viewEnd, rest[0]?.end ?? 0);
  // A row that has the focus stays drawn, however far away it is.
  return rest.filter(({ end, size }) => {
    const follows = end - size * 1.5 < viewEnd;
    if (follows) viewEnd = Math.max(viewEnd, end);
    return follows;
  });
}

export interface Sweep {
  track: Track;
  /** Every row that is drawn. Those that a predicate leaves out still show how far the list has come. */
  rows(): Element[];
  /** Gets each row once, in order. Resolves to true when it has enough. */
  take(rows: Element[]): Promise<boolean>;
  /** With a number, a feed is followed until it has that many rows, and a page that fails is a failure. */
  follows?: number;
}

/** Resolves to whether it came to the end. The scroll position is put back. */
export async function sweep(reading: Reading, { track, rows, take, follows = 0 }: Sweep): Promise<boolean> {
  const { pace, timeoutMs } = reading;
  const { activity } = pace;
  const { scroller, view, spanOf } = track;
  const all = rows();
  if (!follows && all.some((row) => nearest(row, FEED))) return take(all).then(() => false);

  const turn = activity.beginTurn();
  const deadline = now() + timeoutMs;
  const [from, length] = [track.position(), track.length()];
  const outside = all.filter((row) => !contains(scroller, row));
  const header = outside.filter((row) => spanOf(row).start < from);
  const footer = outside.filter((row) => !header.includes(row));
  const measure = (row: Element): Drawn => ({ row, text: rawTextOf(row), ...spanOf(row) });
  let last: Drawn | undefined;
  /** From one row to the next. What the query matches may be only a part of each. */
  let pitch = 0;
  let inside: Element[] = [];
  let next: Element[] = [];
  let isLastDrawn = true;
  let keepsRoom = false;

  /** Whether the rows after `last` are there to be taken, or are not going to come. */
  function look(): boolean {
    inside = outside.length ? rows().filter((row) => contains(scroller, row)) : rows();
    keepsRoom = !follows || Boolean(isVirtual(inside, track));
    const at = last && rawTextOf(last.row) === last.text ? inside.lastIndexOf(last.row) : -1;
    // A feed that only grows needs no measuring, which would cost more with each batch.
    if (!keepsRoom && (!last || at >= 0)) [next, isLastDrawn] = [inside.slice(at + 1), true];
    else {
      const drawn = inside
        .filter(isRendered)
        .map(measure)
        .sort((a, b) => a.end - b.end);
      next = rowsAfter(last, drawn, keepsRoom ? track.position() + view : Infinity).map(({ row }) => row);
      isLastDrawn = next.length ? next.at(-1) === drawn.at(-1)!.row : drawn.at(-1)?.text === last?.text;
    }
    const work = activity.pending(next.length ? 'guard' : 'empty', turn);
    return !work || (keepsRoom && last !== undefined && next.length > 0 && isIdleTimer(work, inside));
  }

  try {
    if (header.length && (await take(header))) return false;
    // A conversation loads its earlier rows at the top.
    for (let loads = 0; loads < follows && rows().length <= follows; loads++)
      if (!(await scrollChanges(reading, track, -track.length(), rows))) break;
    for (;;) {
      await scrollTo(track, last ? last.end - view / 4 : -track.length(), follows > 0);
      const leftMs = follows ? timeoutMs : deadline - now();
      const isDrawn = leftMs > 0 && (await pace.within(leftMs, look));
      if (follows) throwIfFailed(reading, turn);
      if (follows && !isDrawn) throw new Failure(`the next rows did not come for ${timeoutMs}ms`);
      if (!isDrawn || activity.failureSince(turn)) return false;
      const hasNext = next.length > 0;
      if (hasNext) {
        last = measure(next.at(-1)!);
        pitch = Math.max(last.size, last.end - spanOf(next.at(-2) ?? last.row).end);
      }
      const row = inside[inside.length >> 1];
      const sizers = row && last && keepsRoom ? sizersOf(row, track) : [];
      const isAtEnd = isLastDrawn && sizers.every((sizer) => spanOf(sizer).end < last!.end + pitch - 1);
      if (hasNext && (await take(next))) return false;
      const had = track.length();
      // A list that grows with a request is a feed, and would go on for ever.
      if (!follows && had > length && activity.isAnswered(turn)) return false;
      if (hasNext && (follows || !isAtEnd || !sizers.length)) continue;
      if (!isAtEnd || (!follows && !sizers.length && row && blankEndsOf(row, track)[1] > view / 2))
        return false;
      // The mark at which a feed loads more may be well below its last row.
      if (follows && track.position() + view + 1 < had) await scrollChanges(reading, track, had, rows);
      if (track.length() > had) continue;
      // Most feeds load when a mark comes into view, and in a hidden tab nothing does.
      if (follows && document.hidden && had <= length && !sizers.length) return false;
      return !(await take(footer));
    }
  } finally {
    await scrollTo(track, from);
  }
}
