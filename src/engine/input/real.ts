/** The browser's own mouse and keyboard. */
import { matches } from '../dom';
import { BUTTONS, type SendInput } from './commands';
import { Missed, type DeepDom, type Device, type Point, type Press } from './device';
import { editTypeOf, inputEvent, viewOf } from './events';
import { hasFocus } from './focus';
import { elementAt, FRAME, inTopViewport } from './hit-test';
import { sendRelease } from './pointer-events';
import { guardPress, guardRelease } from './stray';
import { createSyntheticDevice } from './synthetic';

const NOWHERE = { x: -1, y: -1 };

const modifiersOf = ({ altKey, ctrlKey, metaKey, shiftKey }: EventModifierInit): number =>
  [altKey, ctrlKey, metaKey, shiftKey].reduce((bits, isHeld, bit) => bits | (Number(isHeld) << bit), 0);

/** Keeps the browser's own menu, which only a person could close, from opening. The page has its say first. */
function holdBackMenu(view: Window, signal: AbortSignal): void {
  const onMenu = (event: Event): void => {
    const cancelAtEnd = ({ currentTarget, cancelBubble }: Event): unknown =>
      (cancelBubble || currentTarget === view) && event.preventDefault();
    for (const node of event.composedPath()) {
      node.addEventListener(event.type, cancelAtEnd, { signal });
      if (node !== view) node.addEventListener(event.type, cancelAtEnd, { signal, capture: true });
    }
  };
  view.addEventListener('contextmenu', onMenu, { capture: true, signal });
}

export function createRealDevice(dom: DeepDom, send: SendInput): Device {
  let held: Press | undefined;
  let hasMoved = false;
  let pressing: AbortController | undefined;

  function sendMouse(phase: 'move' | 'down' | 'up', point?: Point): Promise<void> {
    const under = point && elementAt(dom, point.hit.ownerDocument, point.x, point.y);
    // A button that is down must come up somewhere, but never in a frame that has slipped under it.
    const { x, y } = under && !matches(under, FRAME) ? inTopViewport(dom, point) : NOWHERE;
    const press = held && {
      button: BUTTONS[held.button ?? 0],
      clickCount: held.detail ?? 1,
      modifiers: modifiersOf(held),
    };
    return send({ type: 'mouse', phase, x, y, ...press });
  }

  function release(): void {
    held = undefined;
    pressing?.abort();
  }

  return {
    isTrusted: true,
    scripted: createSyntheticDevice(dom),
    prepare: () => send({ type: 'prepare' }),

    move(point) {
      hasMoved = true;
      return sendMouse('move', point);
    },

    async down(point, press = {}) {
      [held, hasMoved] = [press, false];
      // The menu comes with the press on Linux and macOS, and with the release on Windows.
      holdBackMenu(viewOf(point.hit), (pressing = new AbortController()).signal);
      const guard = guardPress(dom, point, press);
      try {
        await sendMouse('down', point);
        if (!guard.hasStrayed()) return;
        await sendMouse('up');
        throw new Missed();
      } catch (error) {
        release();
        throw error;
      } finally {
        guard.stop();
      }
    },

    async up(point) {
      const press = held!;
      const guard = point && !hasMoved ? guardRelease(dom, point) : undefined;
      await sendMouse('up', point).finally(() => (release(), guard?.stop()));
      // The page has had the press, so another would be one too many.
      if (guard?.hasStrayed()) await sendRelease(point!, press);
    },

    key({ key, code, keyCode, text, ...heldKeys }, only) {
      const modifiers = modifiersOf(heldKeys);
      // On macOS, editing shortcuts belong to the menu bar and not to the key.
      const commands = heldKeys.metaKey && key === 'a' ? ['selectAll'] : undefined;
      return send({ type: 'key', key, code: code!, keyCode: keyCode!, text, modifiers, commands, only });
    },

    // The browser's own edit, with a trusted `input`, and no moment in which the focus could move.
    text(field, text) {
      const isWanted = field.dispatchEvent(inputEvent('beforeinput', editTypeOf(text), text));
      if (isWanted && hasFocus(field) && (text || field.value))
        field.ownerDocument.execCommand(text ? 'insertText' : 'delete', false, text);
    },

    endEdit() {},
  };
}
