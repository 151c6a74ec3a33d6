/** Where a picture of the page would show something private or secret. */
import { isElement, matches } from '../../engine/dom';
import type { Secrecy } from '../outline/outline';
import type { Lens } from './lens';

/** In CSS pixels, from the corner of the top window. */
export type Area = [left: number, top: number, width: number, height: number];

const FRAME = 'iframe,frame,embed,object';

/** The boxes of a node in the top window. In a frame that is scaled or turned, the whole frame. */
function areasIn(view: Window, boxes: Iterable<DOMRect>): Area[] {
  let areas = Array.from(boxes, ({ x, y, width, height }): Area => [x, y, width, height]);
  for (
    let frame;
    (frame = view !== window && (view.frameElement as HTMLElement | null));
    view = view.parent
  ) {
    const { x, y, width, height } = frame.getBoundingClientRect();
    const { paddingLeft, paddingTop } = getComputedStyle(frame);
    const [left, top] = [
      x + frame.clientLeft + parseFloat(paddingLeft),
      y + frame.clientTop + parseFloat(paddingTop),
    ];
    const isPlain = Math.abs(width - frame.offsetWidth) < 1 && Math.abs(height - frame.offsetHeight) < 1;
    areas = areas.map(([a, b, ...size]) => (isPlain ? [a + left, b + top, ...size] : [x, y, width, height]));
  }
  return areas;
}

function boxesOf(node: Node): Iterable<DOMRect> {
  if (isElement(node)) return node.getClientRects();
  const range = node.ownerDocument!.createRange();
  range.selectNode(node);
  return range.getClientRects();
}

export function privateAreas(lens: Lens, { fields, mask }: Secrecy): Area[] {
  const covered: Node[] = [];
  const tells = (text: string | null): boolean => Boolean(text?.trim()) && mask(text!) !== text;

  /** Returns whether it has a part that may be seen. */
  function visit(element: Element): boolean {
    if (!element.checkVisibility() && getComputedStyle(element).display !== 'contents') return false;
    const isPrivate = lens.privacyOf(element) !== 'unmask' || fields.has(element);
    let isOpen = !isPrivate;
    for (const node of lens.nodesIn(element)) {
      if (node.nodeType === 3 && (isPrivate || tells(node.nodeValue))) covered.push(node);
      if (isElement(node) && visit(node) && !fields.has(element)) isOpen = true;
    }
    const { value, selectedOptions, contentDocument } = element as HTMLSelectElement & HTMLIFrameElement;
    const holdsSecret =
      matches(element, 'input,textarea,select') &&
      (tells(value) || [...(selectedOptions ?? [])].some((one) => lens.isPrivate(one) || tells(one.label)));
    // Nothing can be known of what another origin's frame shows.
    const isForeign = matches(element, FRAME) && !(contentDocument && lens.roots().includes(contentDocument));
    if (!isOpen || holdsSecret || isForeign) covered.push(element);
    return isOpen;
  }

  visit(document.documentElement);
  return covered
    .flatMap((node) => areasIn(node.ownerDocument!.defaultView!, boxesOf(node)))
    .filter(
      ([x, y, width, height]) =>
        width && height && x < innerWidth && y < innerHeight && x + width > 0 && y + height > 0,
    );
}
