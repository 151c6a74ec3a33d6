/** Tells a virtual list, which draws only the rows in view, by the room that it keeps for the others. */
import type { Query } from '../../ir/types';
import { boxOf, closest, matches, parentOf } from '../dom';
import { isPlaced } from './order';

/** No list draws this many rows and still holds some back. */
export const MAX_DRAWN = 1000;
/** Only a script knows how much room the other rows take, so that is always in an inline style. */
const SIZED = '[style*=height]';
const SPACER = `:is(div,li)${SIZED}:empty,tr${SIZED},tr:has(${SIZED})`;

/** The tall or padded box that holds a row, or the blank ones that stand in for the rows around it. */
export function sizersOf(row: Element, scroller: Element): Element[] {
  // Any other room may be a margin, or the mark at which a feed loads more.
  const fitsRows = (room: number): boolean =>
    room > scroller.clientHeight / 2 || (room > 0 && room % boxOf(row).height === 0);
  const isSpacer = (box: Element): boolean =>
    matches(box, SPACER) && !box.textContent.trim() && fitsRows(boxOf(box).height);
  const sizers: Element[] = [];
  let holdsPlaced = false;
  for (let box = row; box !== scroller; box = parentOf(box)!) {
    const { paddingTop, paddingBottom } = (box as HTMLElement).style;
    const isTall = holdsPlaced && matches(box, SIZED) && boxOf(box).height > scroller.clientHeight;
    if (isTall || fitsRows(parseFloat(paddingTop) + parseFloat(paddingBottom))) sizers.push(box);
    holdsPlaced ||= isPlaced(box);
    // A blank box beside the whole list is part of the page's layout.
    const { firstElementChild, lastElementChild } = box.parentNode!;
    if (box === row || !matches(scroller, 'html'))
      sizers.push(...[firstElementChild!, lastElementChild!].filter(isSpacer));
  }
  return sizers;
}

export const anyRowOf = ({ parts }: Query): Query => ({ parts: parts.map(({ locators }) => ({ locators })) });

/** What scrolls the rows, if they are part of a virtual list. */
export function virtualScrollerOf(rows: Element[]): Element | undefined {
  // The first and the last may be a header and a total.
  const row = rows[rows.length >> 1];
  const height = row && rows.length < MAX_DRAWN && boxOf(row).height;
  if (!height) return undefined;
  const scrolls = (box: Element): boolean =>
    matches(box, 'html') ||
    (box.scrollHeight > box.clientHeight + height && getComputedStyle(box).overflowY !== 'visible');
  const scroller = closest(parentOf(row), scrolls);
  return scroller && sizersOf(row, scroller).length ? scroller : undefined;
}
