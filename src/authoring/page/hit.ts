/** From an event to the element that a person meant. */
import { EDITABLE, closest, isElement, matches, parentOf } from '../../engine/dom';
import type { ShadowAccess } from '../../engine/query/tree';
import { featuresOf } from './features';
import { CHECKBOX, CHOICE, CONTROL, ROW } from './kinds';

/** Calls `listen` for the window, and for that of each same-origin frame, now and as they load. */
export function inEachWindow(
  listen: (view: Window) => void,
  signal: AbortSignal,
  view: Window = window,
): void {
  const enter = (frame: Element): void => {
    const inner = (frame as HTMLIFrameElement).contentDocument?.defaultView;
    if (inner) inEachWindow(listen, signal, inner);
  };
  listen(view);
  view.document.querySelectorAll('iframe,frame').forEach(enter);
  view.document.addEventListener('load', ({ target }) => enter(target as Element), { capture: true, signal });
}

/** The innermost element of an event, closed shadow roots included. */
export function hitOf(event: Event, shadows: ShadowAccess): Element | undefined {
  let hit = event.composedPath().find((node) => isElement(node as Node)) as Element | undefined;
  const { clientX, clientY } = event as MouseEvent;
  for (let root; hit && (root = shadows.open(hit)) && root.mode === 'closed';) {
    const inner = clientX === undefined ? root.activeElement : root.elementFromPoint(clientX, clientY);
    if (!inner || !root.contains(inner)) break;
    hit = inner;
  }
  return hit;
}

/** The ancestors as they are drawn: content of a slot is inside the slot. */
function drawnAncestors(hit: Element): Element[] {
  const path: Element[] = [];
  for (let one: Element | null = hit; one; one = one.assignedSlot ?? parentOf(one)) path.push(one);
  return path;
}

/** The control that takes a click on this element, if anything there looks clickable. */
export function controlAt(hit: Element): Element | undefined {
  const path = drawnAncestors(hit);
  const editor = path.findLast((one) => matches(one, EDITABLE));
  if (editor && (hit as HTMLElement).isContentEditable) return editor;
  const at = path.findIndex(
    (one) => matches(one, `${CONTROL},[onclick]`) || (one as HTMLLabelElement).control,
  );
  // An option's own tick is a part of the option.
  const choice = path[at] && matches(path[at], CHECKBOX) && closest(path[at], (one) => matches(one, CHOICE));
  if (at >= 0) return choice || path[at];
  // The cursor is inherited, so its outermost wearer is the control.
  const pointing = path.findIndex((one) => getComputedStyle(one).cursor !== 'pointer');
  return path[pointing - 1];
}

/** For a bare element, the nearest wrapper that has a name and that a click would land on just the same. */
export function namedWrapper(hit: Element): Element {
  const { left, right, top, bottom } = hit.getBoundingClientRect();
  const isCentredOnHit = (one: Element): boolean => {
    const { x, y, width, height } = one.getBoundingClientRect();
    const isSnug = height <= (bottom - top) * 2;
    return (
      isSnug &&
      left < x + width / 2 &&
      x + width / 2 < right &&
      top < y + height / 2 &&
      y + height / 2 < bottom
    );
  };
  const stop = closest(hit, (one) => !isCentredOnHit(one) || featuresOf(one).length || matches(one, ROW));
  return stop && isCentredOnHit(stop) && !matches(stop, 'html,body') ? stop : hit;
}
