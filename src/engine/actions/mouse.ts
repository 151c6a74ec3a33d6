/** A mouse that is either the browser's own or made of synthetic events. */
import { matches } from '../dom';
import { sendClick } from '../page-hooks';
import { microtasks } from '../timing';
import type { ActionContext } from './context';
import { FOCUSABLE, focusedElement, moveFocus } from './focus';
import { closestShown, elementAt, FRAME, inTopViewport, type Point } from './hit-test';

export type Mouse = Record<'move' | 'down' | 'up', (point: Point) => Promise<void>>;

function pathOf(element: Element | null): Element[] {
  const path: Element[] = [];
  closestShown(element, (above) => !path.push(above));
  return path;
}

function syntheticMouse({ reader, memory }: ActionContext): Mouse {
  let sendsMouseEvents = true;

  const send = (type: string, target: Element, { x, y }: Point, more?: PointerEventInit): boolean => {
    const bubbles = !/enter|leave/.test(type);
    const isMouse = type.startsWith('mouse');
    const isButton = /down|up|click/.test(type);
    const buttons = Number(type.endsWith('down'));
    const init: PointerEventInit = {
      bubbles,
      cancelable: bubbles,
      composed: bubbles,
      view: target.ownerDocument.defaultView,
      clientX: x,
      clientY: y,
      screenX: x,
      screenY: y,
      button: isButton || isMouse ? 0 : -1,
      buttons,
      detail: Number(isButton && !type.startsWith('pointer')),
      pointerId: 1,
      pointerType: 'mouse',
      isPrimary: true,
      pressure: buttons / 2,
      ...more,
    };
    if (type === 'click') return sendClick(target, init);
    return target.dispatchEvent(new (isMouse ? MouseEvent : PointerEvent)(type, init));
  };

  return {
    async move(point) {
      const { hit } = point;
      const previous = memory.hovered?.isConnected ? memory.hovered : null;
      const [left, entered] = [pathOf(previous), pathOf(hit)];
      while (left.length && left.at(-1) === entered.at(-1)) [left, entered].forEach((path) => path.pop());
      entered.reverse();
      memory.hovered = hit;
      for (const device of ['pointer', 'mouse']) {
        if (previous !== hit) {
          if (previous) send(`${device}out`, previous, point, { relatedTarget: hit });
          for (const element of left) send(`${device}leave`, element, point, { relatedTarget: hit });
          send(`${device}over`, hit, point, { relatedTarget: previous });
          for (const element of entered) send(`${device}enter`, element, point, { relatedTarget: previous });
        }
        send(`${device}move`, hit, point, { movementX: 1, movementY: 1 });
      }
      await microtasks();
    },

    async down(point) {
      const focusable = closestShown(point.hit, (above) => matches(above, FOCUSABLE));
      sendsMouseEvents = send('pointerdown', point.hit, point);
      await microtasks();
      const movesFocus = sendsMouseEvents && send('mousedown', point.hit, point);
      await microtasks();
      if (movesFocus) moveFocus(focusedElement(reader), focusable as HTMLElement | null);
      await microtasks();
    },

    async up(point) {
      for (const type of ['pointerup', 'mouseup', 'click']) {
        // Unlike a real click, a synthetic one would reach a button that has just been disabled.
        const isLive = point.hit.isConnected && !point.hit.closest(':disabled:not(fieldset)');
        if (isLive && (sendsMouseEvents || type !== 'mouseup')) send(type, point.hit, point);
        await microtasks();
      }
    },
  };
}

export function mouseFor(context: ActionContext): Mouse {
  const { real, reader } = context;
  if (!real) return syntheticMouse(context);
  const send = (phase: keyof Mouse) => (point: Point) => {
    const { x, y } = inTopViewport(reader, point);
    const under = elementAt(reader, point.hit.ownerDocument, point.x, point.y);
    // A button that is down must come up somewhere, but never in a frame that has slipped under it.
    const isSafe = under && !matches(under, FRAME);
    return real({ type: 'mouse', phase, x: isSafe ? x : -1, y: isSafe ? y : -1 });
  };
  return { move: send('move'), down: send('down'), up: send('up') };
}
