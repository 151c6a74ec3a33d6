/** An element that scrolls, measured along one axis from the start of all that it holds. */
import { boxOf, matches } from '../dom';

export interface Track {
  scroller: Element;
  isSideways: boolean;
  /** How much is in view. */
  view: number;
  length(): number;
  position(): number;
  moveTo(position: number): void;
  spanOf(element: Element): Span;
}

export interface Span {
  start: number;
  end: number;
  size: number;
}

/** Whether it can be scrolled by more than `slack`. */
export const scrolls = (box: Element, isSideways: boolean, slack = 1): boolean =>
  (isSideways ? box.scrollWidth - box.clientWidth : box.scrollHeight - box.clientHeight) > slack &&
  (matches(box, 'html') || getComputedStyle(box).overflow !== 'visible') &&
  // The body's overflow applies to the window, unless the root has its own.
  (!matches(box, 'body') || getComputedStyle(box.parentElement!).overflow !== 'visible');

export function trackOf(scroller: Element, isSideways: boolean): Track {
  const isPage = matches(scroller, 'html');
  const moved = (isPage && scroller.ownerDocument.scrollingElement) || scroller;
  const sign = isSideways && getComputedStyle(scroller).direction === 'rtl' ? -1 : 1;
  const view = isSideways ? moved.clientWidth : moved.clientHeight;
  const position = (): number => (isSideways ? moved.scrollLeft * sign : moved.scrollTop);
  const edgeOf = ({ top, left, right }: DOMRect): number => (isSideways ? (sign < 0 ? -right : left) : top);
  return {
    scroller,
    isSideways,
    view,
    position,
    length: () => (isSideways ? moved.scrollWidth : moved.scrollHeight),
    moveTo: (to) => moved.scrollTo({ [isSideways ? 'left' : 'top']: to * sign, behavior: 'instant' }),
    spanOf(element) {
      const box = boxOf(element);
      const start = edgeOf(box) - edgeOf(isPage ? new DOMRect(0, 0, view) : boxOf(scroller)) + position();
      const size = isSideways ? box.width : box.height;
      return { start, size, end: start + size };
    },
  };
}
