/** The browser's own mouse and keyboard. */
import { matches } from '../dom';
import type { SendInput } from './commands';
import type { DeepDom, Device, Point } from './device';
import { editTypeOf, inputEvent } from './events';
import { hasFocus } from './focus';
import { elementAt, FRAME, inTopViewport } from './hit-test';
import { createSyntheticDevice } from './synthetic';

const NOWHERE = { x: -1, y: -1 };

export function createRealDevice(dom: DeepDom, send: SendInput): Device {
  function sendMouse(phase: 'move' | 'down' | 'up', point?: Point): Promise<void> {
    const under = point && elementAt(dom, point.hit.ownerDocument, point.x, point.y);
    // A button that is down must come up somewhere, but never in a frame that has slipped under it.
    const { x, y } = under && !matches(under, FRAME) ? inTopViewport(dom, point) : NOWHERE;
    return send({ type: 'mouse', phase, x, y });
  }

  return {
    isTrusted: true,
    scripted: createSyntheticDevice(dom),
    prepare: () => send({ type: 'prepare' }),
    move: (point) => sendMouse('move', point),
    down: (point) => sendMouse('down', point),
    up: (point) => sendMouse('up', point),

    key({ key, code, keyCode, text, altKey, ctrlKey, metaKey, shiftKey }) {
      const modifiers = [altKey, ctrlKey, metaKey, shiftKey].reduce(
        (bits, isHeld, bit) => bits | (Number(isHeld) << bit),
        0,
      );
      // On macOS, editing shortcuts belong to the menu bar and not to the key.
      const commands = metaKey && key === 'a' ? ['selectAll'] : undefined;
      return send({ type: 'key', key, code: code!, keyCode: keyCode!, text, modifiers, commands });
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
