/** Finds a point at which a pointer would reach an element. */
import {
  boxOf,
  childrenOf,
  closest,
  contains,
  describe,
  isElement,
  isRendered,
  matches,
  member,
  parentOf,
} from '../dom';
import { Blocked } from '../outcomes';
import type { DeepDom, Point } from './device';

/** The middle first, then near each corner, then to either side. */
const SPOTS = [
  [0.5, 0.5],
  [0.1, 0.2],
  [0.9, 0.8],
  [0.9, 0.2],
  [0.1, 0.8],
  [0.3, 0.5],
  [0.7, 0.5],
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

const CONTROL =
  'a[href],button,input,select,textarea,summary,[onclick],[role=button],[role=link],[role=checkbox],[role=radio],[role=switch]';

export const looksClickable = (element: Element): boolean =>
  matches(element, `${CONTROL},[tabindex],a`) || getComputedStyle(element).cursor === 'pointer';

/** The control that a click on this very element works. A label stands for its field. */
const controlOf = (element: Element): Element | null | undefined =>
  matches(element, CONTROL) ? element : (element as Partial<HTMLLabelElement>).control;

/** The control inside an element that would take a click on `hit`, such as a row's Delete button. */
function otherControlAt(element: Element, hit: Element): Element | undefined {
  const path = pathOf(hit);
  return path
    .slice(0, path.indexOf(element) + 1)
    .find((above) => above !== element && controlOf(above) && controlOf(above) !== controlOf(element));
}

/** The controls, images and runs of text that an element shows. */
function contentsOf(dom: DeepDom, element: Element): Node[] {
  return childrenOf(element, dom.shadowOf(element)).flatMap((node) => {
    if (!isElement(node)) return node.nodeType === 3 && node.nodeValue!.trim() ? node : [];
    if (controlOf(node) || matches(node, 'img')) return isRendered(node) ? node : [];
    return getComputedStyle(node).display === 'none' ? [] : contentsOf(dom, node);
  });
}

/** The control that is all there is to a wrapper. */
function soleControlOf(dom: DeepDom, wrapper: Element): Element | undefined {
  const contents = contentsOf(dom, wrapper) as Element[];
  const [control, ...others] = new Set(contents.map((node) => isElement(node) && controlOf(node)));
  return control && !others.length ? contents.at(-1) : undefined;
}

/** A small button in a row is something to do with the row, even if the row shows nothing else. */
const isRowAction = (row: Element, control: Element): boolean =>
  matches(row, 'li,tr,[role=row]') &&
  matches(control, 'button,[role=button]') &&
  boxOf(control).width * 2 < boxOf(row).width;

/** Where to click an element that `point` reaches: on its only control, or else clear of all its controls. */
export function aimClick(dom: DeepDom, element: Element, point: Point): Point | Blocked {
  const other = otherControlAt(element, point.hit);
  const sole = (other || !looksClickable(element)) && soleControlOf(dom, element);
  if (sole && !isRowAction(element, sole)) return reach(dom, sole);
  // A click on a text field only puts the caret there.
  if (!other || matches(other, ':read-write,[readonly]')) return point;
  return new Blocked(() => `covered by its own controls, such as ${describe(other)}`);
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
        if (hit === point.hit && !otherControlAt(element, hit)) return point;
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
