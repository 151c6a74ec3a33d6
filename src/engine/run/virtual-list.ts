/** Reads a virtual list whole, by scrolling through it. */
import type { Args, Envelope, Query, Return } from '../../ir/types';
import { nextFrame, now } from '../activity/clock';
import type { Pace } from '../activity/pace';
import { boxOf, contains, isRendered, matches } from '../dom';
import type { Reader } from '../query/reader';
import { anyRowOf, sizersOf } from '../query/virtual';

/** A list that says that it has no end. */
const FEED = '[role=feed],[aria-rowcount="-1"],[aria-setsize="-1"]';

/** A row as it was drawn. Elements are reused and rows may be alike, so it takes text and place to know one. */
interface Drawn {
  row: Element;
  text: string;
  /** From the top of all that scrolls. */
  bottom: number;
  height: number;
}

/** The rows that follow `last` without a break. None, if it is no longer drawn: some may have been skipped. */
function rowsAfter(last: Drawn | undefined, drawn: Drawn[], viewBottom: number): Drawn[] {
  const distance = ({ bottom }: Drawn): number => Math.abs(bottom - last!.bottom);
  const same = drawn
    .filter(({ text }) => text === last?.text)
    .sort((a, b) => distance(b) - distance(a))
    .at(-1);
  const rest = last && !same ? [] : drawn.slice(drawn.indexOf(same!) + 1);
  if (!last) viewBottom = Math.max(viewBottom, rest[0]?.bottom ?? 0);
  // A row that has the focus stays drawn, however far away it is.
  return rest.filter(({ bottom, height }) => {
    const follows = bottom - height * 1.5 < viewBottom;
    if (follows) viewBottom = Math.max(viewBottom, bottom);
    return follows;
  });
}

export async function readVirtualList(
  { args, reader, pace, timeoutMs }: { args: Args; reader: Reader; pace: Pace; timeoutMs: number },
  scroller: Element,
  query: Query,
  fields: Return['fields'],
): Promise<Partial<Envelope>> {
  const anyRow = anyRowOf(query);
  const all = reader.find(anyRow);
  const read = (rows: Element[]): Record<string, string>[] => {
    const wanted = reader.find(query, args, { every: true });
    return reader.readList(
      rows.filter((row) => wanted.includes(row)),
      fields,
    );
  };
  if (all.some((row) => row.closest(FEED))) return { items: read(all), truncated: true };

  const { activity } = pace;
  const turn = activity.beginTurn();
  const deadline = now() + timeoutMs;
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  const viewTop = matches(scroller, 'html') ? 0 : boxOf(scroller).top;
  const bottomOf = (box: Element): number => boxOf(box).bottom - viewTop + scroller.scrollTop;
  const scrollTo = (top: number): Promise<void> => {
    scroller.scrollTo({ top, behavior: 'instant' });
    // A hidden tab draws no frames, and so sends no event of its own.
    if (document.hidden) scroller.dispatchEvent(new Event('scroll', { bubbles: true }));
    return nextFrame();
  };
  const outside = all.filter((row) => !contains(scroller, row));
  const items = read(outside.filter((row) => boxOf(row).top < viewTop));
  const footer = read(outside.filter((row) => boxOf(row).top >= viewTop));
  let last: Drawn | undefined;
  let drawn: Drawn[] = [];
  let next: Drawn[] = [];

  const hasDrawnNext = (): boolean => {
    drawn = reader
      .find(anyRow)
      .filter((row) => contains(scroller, row) && isRendered(row))
      .map((row) => ({ row, text: row.textContent, bottom: bottomOf(row), height: boxOf(row).height }))
      .sort((a, b) => a.bottom - b.bottom);
    next = rowsAfter(last, drawn, scroller.scrollTop + clientHeight);
    const work = activity.pending('guard', turn);
    // Most lists set a timer at each scroll. It matters only while rows are alike, as placeholders are.
    const areDistinct = new Set(drawn.map(({ text }) => text)).size === drawn.length;
    return !work || (work.kind === 'timer' && last !== undefined && next.length > 0 && areDistinct);
  };

  try {
    for (let top = 0; ; top = last.bottom - clientHeight / 4) {
      await scrollTo(top);
      const isDrawn = now() < deadline && (await pace.within(deadline - now(), hasDrawnNext));
      if (!isDrawn || !next.length || activity.failureSince(turn)) break;
      items.push(...read(next.map(({ row }) => row)));
      last = next.at(-1)!;
      // A list that grows with a request is a feed, and would go on for ever.
      if (scroller.scrollHeight > scrollHeight && activity.isAnswered(turn)) break;
      // What the query matches may be only a part of each row.
      const pitch = Math.max(last.height, last.bottom - (next.at(-2) ?? last).bottom);
      const isFilled = (sizer: Element): boolean => bottomOf(sizer) < last!.bottom + pitch - 1;
      if (last === drawn.at(-1) && sizersOf(last.row, scroller).every(isFilled))
        return { items: [...items, ...footer] };
    }
    return { items, truncated: true };
  } finally {
    await scrollTo(scrollTop);
  }
}
