/** The events of a synthetic pointer. */
import { microtasks } from '../activity/clock';
import { nearest } from '../dom';
import type { Point, Press } from './device';
import { sendClick } from './events';
import { pathOf } from './hit-test';

/** An event for an element whose frame has gone to another page crashes Chromium 156. */
export const isLive = (element: Element | null | undefined): element is Element =>
  Boolean(element?.isConnected && element.ownerDocument.defaultView);

/** False if the page cancelled it. */
export function sendPointer(
  type: string,
  target: Element,
  { x, y }: Point,
  more?: PointerEventInit & DragEventInit,
): boolean {
  const bubbles = !/(pointer|mouse)(enter|leave)/.test(type);
  const isPointer = /pointer/.test(type);
  const isButton = /down|up|click/.test(type);
  const init = {
    bubbles,
    cancelable: bubbles,
    composed: bubbles,
    view: target.ownerDocument.defaultView,
    clientX: x,
    clientY: y,
    screenX: x,
    screenY: y,
    button: isPointer && !isButton ? -1 : 0,
    pointerId: 1,
    pointerType: 'mouse',
    isPrimary: true,
    pressure: more?.buttons ? 0.5 : 0,
    ...more,
    detail: isButton && !isPointer ? (more?.detail ?? 1) : 0,
  };
  if (type === 'click') return sendClick(target, init);
  const Kind = more?.dataTransfer ? DragEvent : /mouse|dbl/.test(type) ? MouseEvent : PointerEvent;
  return target.dispatchEvent(new Kind(type, init));
}

/** Unless it `isInside` already, the pointer enters even what it is not leaving. */
export function sendMove(
  from: Element | undefined,
  point: Point,
  isInside: boolean,
  init: PointerEventInit,
): void {
  const { hit } = point;
  const previous = isLive(from) ? from : null;
  const [left, entered] = [pathOf(previous), pathOf(hit).reverse()];
  const outward = { ...init, relatedTarget: hit };
  const inward = { ...init, relatedTarget: isInside ? previous : null };
  for (const family of ['pointer', 'mouse']) {
    if (previous && previous !== hit) sendPointer(`${family}out`, previous, point, outward);
    for (const element of left)
      if (!entered.includes(element)) sendPointer(`${family}leave`, element, point, outward);
    if (previous !== hit || !isInside) sendPointer(`${family}over`, hit, point, inward);
    for (const element of entered)
      if (!isInside || !left.includes(element)) sendPointer(`${family}enter`, element, point, inward);
    sendPointer(`${family}move`, hit, point, { ...init, movementX: 1, movementY: 1 });
  }
}

/** The button comes up on the point's hit, and `clicked` gets the click. */
export async function sendRelease(
  point: Point,
  press: Press,
  sendsMouseEvents = true,
  clicked: Element | null = point.hit,
): Promise<void> {
  const clicks = press.button ? ['auxclick'] : press.detail === 2 ? ['click', 'dblclick'] : ['click'];
  for (const type of ['pointerup', ...(sendsMouseEvents ? ['mouseup'] : []), ...clicks]) {
    const target = clicks.includes(type) ? clicked : point.hit;
    // Unlike a real click, a synthetic one would reach a button that has just been disabled.
    if (isLive(target) && !nearest(target, ':disabled:not(fieldset)'))
      sendPointer(type, target, point, { ...press, buttons: 0 });
    await microtasks();
  }
}
