/** A mouse and a keyboard made of synthetic events. */
import { microtasks } from '../activity/clock';
import { matches } from '../dom';
import type { DeepDom, Device, Press } from './device';
import { beginDrag, type Drag } from './drag-events';
import { editTypeOf, inputEvent, keyEvent, notify, overhear, viewOf, write } from './events';
import { FOCUSABLE, focusedElement, moveFocus } from './focus';
import { pathOf } from './hit-test';
import { doDefault } from './key-defaults';
import { isLive, sendMove, sendPointer, sendRelease } from './pointer-events';
import { CAPTURE } from './pointer-hooks';

/** The value of `buttons` for each `button`. */
const BUTTON_BITS = [1, 4, 2];

/** A button that is down. */
interface Held {
  from: Element;
  init: Press & { buttons: number };
  /** A page that cancels `pointerdown` gets no mouse events until the button is up. */
  sendsMouseEvents?: boolean;
  mayDrag?: boolean;
  hasMoved?: boolean;
  /** What has asked for all of the pointer's events. */
  captor?: Element;
  drag?: Drag;
  stopListening(): void;
}

/** Where the last run left the pointer, which must leave there for a tooltip or a menu to close. */
let lastHovered: WeakRef<Element> | undefined;

export function createSyntheticDevice(dom: DeepDom): Device {
  let hasEntered = false;
  let held: Held | undefined;

  const device: Device = {
    isTrusted: false,
    get scripted() {
      return device;
    },
    async prepare() {},

    async move(point) {
      if (held?.drag) return held.drag.over(point);
      const hit = held?.captor ?? point.hit;
      const init = { buttons: held?.init.buttons ?? 0 };
      // The person's own pointer may have left since the last run, so each run enters afresh.
      sendMove(lastHovered?.deref(), { ...point, hit }, hasEntered, init);
      [lastHovered, hasEntered] = [new WeakRef(hit), true];
      await microtasks();
      if (!held || held.hasMoved) return;
      held.hasMoved = true;
      const source = held.mayDrag && pathOf(held.from).find((above) => (above as HTMLElement).draggable);
      if (source) held.drag = await beginDrag(source, point);
    },

    async down(point, press) {
      const { hit } = point;
      const focusable = pathOf(hit).find((above) => matches(above, FOCUSABLE));
      const init = { ...press, buttons: BUTTON_BITS[press?.button ?? 0]! };
      const pressed: Held = (held = {
        from: hit,
        init,
        stopListening: overhear([viewOf(hit)], [CAPTURE], (event) => {
          pressed.captor = event.composedPath()[0] as Element;
        }),
      });
      pressed.sendsMouseEvents = sendPointer('pointerdown', hit, point, init);
      await microtasks();
      const movesFocus = pressed.sendsMouseEvents && sendPointer('mousedown', hit, point, init);
      pressed.mayDrag = movesFocus;
      await microtasks();
      if (movesFocus) moveFocus(focusedElement(dom), (focusable as HTMLElement | undefined) ?? null);
      await microtasks();
      if (press?.button === 2 && isLive(hit)) sendPointer('contextmenu', hit, point, init);
      await microtasks();
    },

    async up(point) {
      const { from, init, sendsMouseEvents, hasMoved, captor, drag, stopListening } = held!;
      held = undefined;
      stopListening();
      if (drag) return void (await drag.end(Boolean(point)));
      // Only a drag needs to hear of a release that is on nothing.
      if (!point && !hasMoved) return;
      const at = point ?? { hit: from.ownerDocument.documentElement, x: -1, y: -1 };
      const under = (hasMoved && captor) || at.hit;
      const clicked = hasMoved ? pathOf(under).find((above) => pathOf(from).includes(above)) : under;
      await sendRelease({ ...at, hit: under }, init, Boolean(sendsMouseEvents), clicked ?? null);
    },

    async key(key, only) {
      const sendKey = async (type: string): Promise<boolean> => {
        const proceeds = focusedElement(dom).dispatchEvent(keyEvent(type, key));
        await microtasks();
        return proceeds;
      };
      if (only) return void (await sendKey(`key${only}`));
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
