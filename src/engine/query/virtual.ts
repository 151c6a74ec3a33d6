/** Tells a virtual list, which draws only the rows in view, by the room that it keeps for the others. */
import type { Query } from '../../ir/types';
import { boxOf, closest, matches, member, nearest, parentOf, siblingsOf } from '../dom';
import { isPlaced } from './order';
import { scrolls, trackOf, type Track } from './track';

/** No list draws this many rows and still holds some back. */
export const MAX_DRAWN = 1000;

const hasText = ({ textContent }: Element): boolean => /\S/.test(textContent);

/** Any other room may be a margin, or the mark at which a feed loads more. */
const fitsRows = (room: number, row: Element, { view, spanOf }: Track): boolean =>
  room > view / 2 || (room > 0 && room % spanOf(row).size === 0);

/**
 * The tall or padded box that holds a row, or the blank ones that stand in for the rows around it. A size in an
 * inline style is a script's own; with `byAnyStyle` it may be only the page's layout.
 */
export function sizersOf(row: Element, track: Track, byAnyStyle?: boolean): Element[] {
  const { scroller, isSideways, view, spanOf } = track;
  const sized = byAnyStyle ? '*' : `[style*=${isSideways ? 'width' : 'height'}]`;
  const isSpacer = (box: Element): boolean =>
    matches(box, `:is(div,li):is(${sized}):empty,tr:is(${sized},:has(${sized}))`) &&
    !hasText(box) &&
    (byAnyStyle ? spanOf(box).size > view / 2 : fitsRows(spanOf(box).size, row, track));
  const sizers: Element[] = [];
  let holdsPlaced = false;
  for (let box = row; box !== scroller; box = parentOf(box)!) {
    const style = byAnyStyle ? getComputedStyle(box) : member(box as HTMLElement, 'style');
    const padding = isSideways
      ? parseFloat(style.paddingLeft) + parseFloat(style.paddingRight)
      : parseFloat(style.paddingTop) + parseFloat(style.paddingBottom);
    const isTall = holdsPlaced && matches(box, sized) && spanOf(box).size > view;
    if (isTall || (byAnyStyle ? padding > view / 2 : fitsRows(padding, row, track))) sizers.push(box);
    holdsPlaced ||= isPlaced(box);
    // A blank box beside the whole list is part of the page's layout.
    const { firstElementChild, lastElementChild } = member(box, 'parentNode')!;
    if (box === row || !matches(scroller, 'html'))
      sizers.push(...[firstElementChild!, lastElementChild!].filter(isSpacer));
  }
  return sizers;
}

/** How much of a box that scrolls lies before all of its text, and after it. However that came to be. */
export function blankEndsOf(row: Element, track: Track): [before: number, after: number] {
  const { scroller, spanOf } = track;
  if (matches(scroller, 'html')) return [0, 0];
  const spans = [spanOf(row)];
  for (let box = row; box !== scroller; box = parentOf(box)!) {
    const others = siblingsOf(box).filter((other) => other !== box);
    const isText = (other: Element): boolean => hasText(other) && spanOf(other).size > 0;
    for (const other of [others.find(isText), others.findLast(isText)]) if (other) spans.push(spanOf(other));
  }
  return [
    Math.min(...spans.map(({ start }) => start)),
    track.length() - Math.max(...spans.map(({ end }) => end)),
  ];
}

export const anyRowOf = ({ parts }: Query): Query => ({ parts: parts.map(({ locators }) => ({ locators })) });

/** What scrolls the rows, looking no further out than `scope`. */
export function trackAround(rows: Element[], scope?: Element): Track | undefined {
  // The first and the last may be a header and a total.
  const middle = rows.length >> 1;
  if (!rows[middle]) return undefined;
  const { top, left, height, width } = boxOf(rows[middle]);
  const previous = boxOf(rows[middle - 1] ?? rows[middle]);
  const areAbreast = previous.top === top && previous.left !== left;
  const goesSideways = (box: Element): boolean => areAbreast && scrolls(box, true, width);
  const goesDown = (box: Element): boolean => scrolls(box, false, height);
  const box =
    height &&
    rows[middle] !== scope &&
    closest(parentOf(rows[middle]), (box) => box === scope || goesDown(box) || goesSideways(box));
  return box && (goesDown(box) || goesSideways(box)) ? trackOf(box, !goesDown(box)) : undefined;
}

/** `perhaps` is for room that only scrolling can explain. */
export function isVirtual(rows: Element[], track: Track): boolean | 'perhaps' {
  const row = rows[rows.length >> 1];
  if (!row || rows.length >= MAX_DRAWN) return false;
  if (sizersOf(row, track).length) return true;
  const hasRoom =
    sizersOf(row, track, true).length || blankEndsOf(row, track).some((room) => fitsRows(room, row, track));
  return hasRoom ? 'perhaps' : false;
}

/** How many rows the page says that there are, if that is more than it has drawn. Headers are left out. */
export function claimedCountOf(rows: Element[], scope?: Element): number {
  const middle = rows[rows.length >> 1];
  const holder = middle && nearest(middle, '[aria-setsize],[aria-rowcount]');
  if (!holder || holder.contains(scope ?? null)) return 0;
  const { ariaSetSize, ariaRowCount } = holder;
  const drawn = ariaSetSize
    ? (holder.getRootNode() as Document).querySelectorAll(`[aria-setsize="${+ariaSetSize}"]`).length
    : holder.querySelectorAll('tr,[role=row]').length;
  const undrawn = Number(ariaSetSize ?? ariaRowCount) - drawn;
  return drawn && undrawn > 0 ? rows.length + undrawn : 0;
}

/** What scrolls a grid sideways, if it says that it has more columns than it has drawn. */
export function columnTrackOf(row: Element | undefined): Track | undefined {
  const grid = row && nearest(row, '[aria-colcount]');
  if (!grid) return undefined;
  const drawn = new Set(Array.from(grid.querySelectorAll('[aria-colindex]'), (cell) => cell.ariaColIndex))
    .size;
  const scroller =
    drawn && drawn < +grid.ariaColCount! && closest(parentOf(row!), (box) => scrolls(box, true));
  return scroller ? trackOf(scroller, true) : undefined;
}
