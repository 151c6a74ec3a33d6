/** Finds a point at which a pointer would reach an element. */
import { closest, contains, describe, isRendered, matches, member, ownText, parentOf } from '../dom';
import { Blocked } from '../outcomes';
import type { DeepDom, Point } from './device';

/** The middle first, then near each corner. */
const SPOTS = [
  [0.5, 0.5],
  [0.1, 0.2],
  [0.9, 0.8],
  [0.9, 0.2],
  [0.1, 0.8],
] as const;

/** Input that is sent to one of these would go to a document that we have not checked. */
export const FRAME = 'iframe,frame,embed,object';

/** The element and its ancestors along the path that events take: slotted content is inside its slot. */
export function pathOf(element: Element | null): Element[] {
  const path: Element[] = [];
  for (; element; element = member(element, 'assignedSlot') ?? parentOf(element)) path.push(element);
  return path;
}

export function elementAt(dom: DeepDom, owner: Document, x: number, y: number): Element | null {
  let hit = owner.elementFromPoint(x, y);
  for (let root: ShadowRoot | null; hit && (root = dom.shadowOf(hit));) {
    const inner = root.elementsFromPoint(x, y).find((element) => element.getRootNode() === root);
    if (!inner) break;
    hit = inner;
  }
  return hit;
}

/** The same point in the top viewport. Its `hit` is whatever covers a frame on the way, if anything does. */
export function inTopViewport(dom: DeepDom, point: Point): Omit<Point, 'hit'> & { hit: Element | null } {
  let { x, y } = point;
  for (let owner = point.hit.ownerDocument; owner !== document;) {
    const frame = owner.defaultView?.frameElement as HTMLElement | null;
    if (!frame) return { hit: null, x, y };
    const { left, top, width } = frame.getBoundingClientRect();
    const { paddingLeft, paddingTop } = getComputedStyle(frame);
    const scale = width / frame.offsetWidth;
    x = left + (x + frame.clientLeft + parseFloat(paddingLeft)) * scale;
    y = top + (y + frame.clientTop + parseFloat(paddingTop)) * scale;
    owner = frame.ownerDocument;
    const hit = elementAt(dom, owner, x, y);
    if (hit !== frame) return { hit, x, y };
  }
  return { hit: point.hit, x, y };
}

const CONTROL = 'button,input,select,[role=button],[role=checkbox],[role=switch]';

export const looksClickable = (element: Element): boolean =>
  matches(element, `${CONTROL},[onclick],[tabindex],a`) || getComputedStyle(element).cursor === 'pointer';

/** A clickable row's own buttons do something other than what the row does. */
function isOtherControl(element: Element, hit: Element): boolean {
  const control = hit !== element && hit.closest(CONTROL);
  if (!control || !element.contains(control) || control.textContent === element.textContent) return false;
  return looksClickable(element);
}

/** The button or link that is all there is to a wrapper. The middle of a wide wrapper is beside it. */
export function soleControlOf(dom: DeepDom, wrapper: Element): Element | undefined {
  const root = dom.shadowOf(wrapper);
  const [child, other] = [...(root?.children ?? member(wrapper, 'children'))].filter(isRendered);
  if (!child || other || ownText(root ?? wrapper) || looksClickable(wrapper)) return undefined;
  return matches(child, 'button,a[href],[role=button]') ? child : soleControlOf(dom, child);
}

/** A field's own box may be drawn over it, as a slider's thumb or an editor's text is. */
function isDressing(element: Element, hit: Element): boolean {
  const box = element.parentElement;
  if (!box || box.localName === 'body' || !matches(element, 'input,textarea')) return false;
  return hit === box || (getComputedStyle(element).opacity === '0' && contains(box, hit));
}

function sample(dom: DeepDom, element: Element): Point | Blocked {
  const owner = element.ownerDocument;
  const { innerWidth, innerHeight } = owner.defaultView!;
  const isOwn = (above: Element): boolean =>
    above === element || (above as HTMLLabelElement).control === element;
  let boxes: Iterable<DOMRect> = element.getClientRects();
  if (!(boxes as DOMRectList).length) {
    const contents = new Range();
    contents.selectNodeContents(element);
    boxes = contents.getClientRects();
  }
  let cover: Element | null = null;
  let secondBest: Point | undefined;
  for (const box of boxes) {
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    for (const [across, down] of width > 0 && height > 0 ? SPOTS : []) {
      const x = left + width * across;
      const y = top + height * down;
      let hit = elementAt(dom, owner, x, y);
      if (hit && !matches(hit, FRAME) && (pathOf(hit).some(isOwn) || isDressing(element, hit))) {
        const point = { hit, x, y };
        hit = inTopViewport(dom, point).hit;
        if (hit === point.hit && !isOtherControl(element, hit)) return point;
        if (hit === point.hit) secondBest ??= point;
      }
      cover ??= hit;
    }
  }
  return secondBest ?? new Blocked(() => explain(element, cover));
}

function explain(element: Element, cover: Element | null): string {
  if (!cover) return 'outside the viewport';
  if (closest(element, (above) => matches(above, '[inert]'))) return 'inert';
  const isPassedThrough = contains(cover, element) && getComputedStyle(element).pointerEvents === 'none';
  return isPassedThrough ? 'out of reach (pointer-events: none)' : `covered by ${describe(cover)}`;
}

/** Scrolls only if it must, and then tries each alignment, to get clear of sticky bars. */
export function reach(dom: DeepDom, element: Element): Point | Blocked {
  let outcome = sample(dom, element);
  for (const block of ['center', 'end', 'start'] as const) {
    if (!(outcome instanceof Blocked)) break;
    element.scrollIntoView({ block, inline: 'center', behavior: 'instant' });
    outcome = sample(dom, element);
  }
  return outcome;
}
