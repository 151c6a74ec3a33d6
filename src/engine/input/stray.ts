/** Real input takes a moment to arrive. If the page has moved by then, it must not act on what is there now. */
import { contains } from '../dom';
import type { DeepDom, Point, Press } from './device';
import { overhear, viewOf } from './events';
import { elementAt } from './hit-test';

const PRESS = ['pointerdown', 'mousedown', 'contextmenu'];
const RELEASE = ['pointerup', 'mouseup', 'click', 'auxclick', 'dblclick'];

export interface Guard {
  hasStrayed(): boolean;
  stop(): void;
}

function viewsAround(element: Element): Window[] {
  const view = viewOf(element);
  return view.frameElement && view !== window ? [view, ...viewsAround(view.frameElement)] : [view];
}

/** Keeps all of `types` from the page, if the first of them is astray. */
function guard(hit: Element, types: string[], isAstray: (event: PointerEvent) => boolean): Guard {
  let hasStrayed = false;
  const stop = overhear<PointerEvent>(viewsAround(hit), types, (event) => {
    if (!event.isTrusted) return;
    if (event.type === types[0]) hasStrayed ||= isAstray(event);
    if (!hasStrayed) return;
    event.stopImmediatePropagation();
    // Cancelling this one would hide the `mousedown` whose default moves the focus.
    if (event.type !== 'pointerdown') event.preventDefault();
  });
  return { hasStrayed: () => hasStrayed, stop };
}

/** What an event is on. Its own path stops at a closed shadow root, and begins at the slot of slotted text. */
function landingsOf(dom: DeepDom, event: PointerEvent): Element[] {
  const first = event.composedPath()[0] as Element;
  return [first, elementAt(dom, first.ownerDocument, event.clientX, event.clientY) ?? first];
}

export function guardPress(dom: DeepDom, { hit }: Point, { detail = 1 }: Press): Guard {
  // The first click of two may have had its target drawn again.
  const isMeant = (landing: Element): boolean =>
    detail > 1 ? !hit.isConnected || contains(hit, landing) : landing === hit;
  return guard(hit, [...PRESS, ...RELEASE], (event) => !landingsOf(dom, event).some(isMeant));
}

/** A page may well cover what is pressed, or capture the pointer. Only a target that has slid away is missed. */
export function guardRelease(dom: DeepDom, { hit }: Point): Guard {
  const aimedAt = hit.getBoundingClientRect();
  return guard(hit, RELEASE, (event) => {
    const { x, y, width } = hit.getBoundingClientRect();
    const hasSlid = width > 0 && (x !== aimedAt.x || y !== aimedAt.y);
    const isMeant = (landing: Element): boolean =>
      contains(hit, landing) || landing.hasPointerCapture(event.pointerId);
    return hasSlid && !landingsOf(dom, event).some(isMeant);
  });
}
