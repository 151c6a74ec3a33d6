/** A mouse and a keyboard made of synthetic events. */
import { microtasks } from '../activity/clock';
import { matches } from '../dom';
import type { DeepDom, Device, Point } from './device';
import { editTypeOf, inputEvent, keyEvent, notify, sendClick, write } from './events';
import { FOCUSABLE, focusedElement, moveFocus } from './focus';
import { pathOf } from './hit-test';
import { doDefault } from './key-defaults';

function send(type: string, target: Element, { x, y }: Point, more?: PointerEventInit): boolean {
  const bubbles = !/enter|leave/.test(type);
  const isMouse = /mouse/.test(type);
  const isButton = /down|up|click/.test(type);
  const buttons = +/down/.test(type);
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
    detail: +(isButton && !/pointer/.test(type)),
    pointerId: 1,
    pointerType: 'mouse',
    isPrimary: true,
    pressure: buttons / 2,
    ...more,
  };
  if (type === 'click') return sendClick(target, init);
  return target.dispatchEvent(new (isMouse ? MouseEvent : PointerEvent)(type, init));
}

function sendMove(previous: Element | null, point: Point): void {
  const { hit } = point;
  const [left, entered] = [pathOf(previous), pathOf(hit).reverse()];
  for (const family of ['pointer', 'mouse']) {
    if (previous !== hit) {
      if (previous) send(`${family}out`, previous, point, { relatedTarget: hit });
      for (const element of left)
        if (!entered.includes(element)) send(`${family}leave`, element, point, { relatedTarget: hit });
      send(`${family}over`, hit, point, { relatedTarget: previous });
      for (const element of entered)
        if (!left.includes(element)) send(`${family}enter`, element, point, { relatedTarget: previous });
    }
    send(`${family}move`, hit, point, { movementX: 1, movementY: 1 });
  }
}

export function createSyntheticDevice(dom: DeepDom): Device {
  let hovered: Element | undefined;
  /** A page that cancels `pointerdown` gets no mouse events until the button is up. */
  let sendsMouseEvents = true;

  const device: Device = {
    isTrusted: false,
    get scripted() {
      return device;
    },
    async prepare() {},

    move(point) {
      // An event for an element whose frame has gone to another page crashes Chromium 156.
      sendMove(hovered?.isConnected && hovered.ownerDocument.defaultView ? hovered : null, point);
      hovered = point.hit;
      return microtasks();
    },

    async down(point) {
      const focusable = pathOf(point.hit).find((above) => matches(above, FOCUSABLE));
      sendsMouseEvents = send('pointerdown', point.hit, point);
      await microtasks();
      const movesFocus = sendsMouseEvents && send('mousedown', point.hit, point);
      await microtasks();
      if (movesFocus) moveFocus(focusedElement(dom), (focusable as HTMLElement | undefined) ?? null);
      await microtasks();
    },

    async up(point) {
      for (const type of point ? ['pointerup', 'mouseup', 'click'] : []) {
        const { hit } = point!;
        // Unlike a real click, a synthetic one would reach a button that has just been disabled.
        const isLive =
          hit.isConnected && hit.ownerDocument.defaultView && !hit.closest(':disabled:not(fieldset)');
        if (isLive && (sendsMouseEvents || type !== 'mouseup')) send(type, hit, point!);
        await microtasks();
      }
    },

    async key(key) {
      const sendKey = async (type: string): Promise<boolean> => {
        const proceeds = focusedElement(dom).dispatchEvent(keyEvent(type, key));
        await microtasks();
        return proceeds;
      };
      if ((await sendKey('keydown')) && (!key.text || (await sendKey('keypress')))) doDefault(dom, key);
      await microtasks();
      await sendKey('keyup');
    },

    text(field, text) {
      if (field.dispatchEvent(inputEvent('beforeinput', editTypeOf(text), text))) write(field, text);
    },

    endEdit: (field) => notify(field, 'change'),
  };
  return device;
}
