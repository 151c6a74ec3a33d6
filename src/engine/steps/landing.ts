/** What became of a drag. A page stirs all through one, so only what lasts is evidence. */
import { boxOf, closest, siblingsOf } from '../dom';
import { pathOf } from '../input/hit-test';
import type { StepContext } from './context';
import { isStale, type Identity } from './identity';

/** A border or a zoom that comes with being hovered or selected moves an element by less than this. */
const JITTER_PX = 5;

/** What is being dragged, or the ancestor that it is the handle of, if that is one of `to`'s kind. */
export const itemLike = (source: Element, to: Element): Element | null =>
  closest(
    source,
    (above) =>
      above !== to &&
      above.localName === to.localName &&
      above.classList[0] === to.classList[0] &&
      Math.abs(boxOf(above).width - boxOf(to).width) < JITTER_PX,
  );

/** Its middle, as it would be with nothing scrolled. */
function unscrolledMiddleOf(element: Element): [number, number] {
  const { left, top, width, height } = boxOf(element);
  let [x, y] = [left + width / 2, top + height / 2];
  for (const above of pathOf(element)) {
    if (above !== element) [x, y] = [x + above.scrollLeft, y + above.scrollTop];
    if (/fixed|sticky/.test(getComputedStyle(above).position)) break;
  }
  return [x, y];
}

function offsetOf(element: Element, to: Element): [number, number] {
  const [[x, y], [toX, toY]] = [unscrolledMiddleOf(element), unscrolledMiddleOf(to)];
  return [x - toX, y - toY];
}

const rankOf = (element: Element): number => siblingsOf(element).indexOf(element);

export interface Landing {
  /** Whether the source has moved or gone, or the destination holds something else. */
  hasLanded(): boolean;
  /** Whether a list has put its item somewhere else than at the other one. */
  isAstray(): boolean;
}

export function watchLanding(
  { reader, step, args }: StepContext,
  source: Identity,
  to: Element,
  item: Element | null,
): Landing {
  const { element } = source;
  const contents = (): string =>
    `${to.textContent} ${to.querySelectorAll('*').length} ${element.textContent}`;
  const [had, [x, y], parent] = [contents(), offsetOf(element, to), (item ?? element).parentNode];
  const isShown = to.checkVisibility();
  const ranks = item && parent === to.parentNode && [item, to].map(rankOf);
  return {
    hasLanded() {
      // A list that was drawn again has other elements, or the same ones for other rows.
      const now = isStale(source) ? source.matchesNow()[0] : element;
      const nowTo = to.isConnected ? to : reader.find(step.to!.query, args)[0];
      if (!now || contents() !== had || (item?.isConnected && item.parentNode !== parent)) return true;
      if (!isShown || !nowTo) return isShown;
      const [nowX, nowY] = offsetOf(now, nowTo);
      return Math.hypot(nowX - x, nowY - y) > JITTER_PX;
    },
    isAstray() {
      if (!ranks || item.parentNode !== parent || to.parentNode !== parent) return false;
      // The order of what is placed by coordinates says only which is on top.
      if ('ownerSVGElement' in item || getComputedStyle(item).position === 'absolute') return false;
      return !ranks.includes(rankOf(item)) && Math.abs(rankOf(item) - rankOf(to)) > 1;
    },
  };
}
