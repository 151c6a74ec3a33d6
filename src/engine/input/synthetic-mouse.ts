/** A mouse made of synthetic events. */
import { matches } from '../dom';
import { Blocked } from '../outcomes';
import { sendClick } from './relay';
import { microtasks } from '../activity/clock';
import type { ActionContext } from '../steps/context';
import { checkFilled, FOCUSABLE, focusedElement, moveFocus } from './focus';
import { pathOf, reach, type Point } from './hit-test';
import { hasLostRow } from '../steps/identity';
import { isDisabled, type Target } from '../steps/target';
import type { TextField } from '../controls/value';

export interface Mouse {
  moveTo(context: ActionContext, point: Point): Promise<void>;
  /** Blocked if the page took the target away between the two, so that no click came. */
  pressAndRelease(context: ActionContext, target: Target): Promise<Blocked | void>;
}

export const TAKEN_AWAY = new Blocked(() => 'taken away while it was being clicked');

export const isGone = (element: Element): boolean => !element.isConnected || matches(element, ':disabled');

/**
 * A field that loses the focus to a press may show a message, which disables, hides or covers the target,
 * or may have a list drawn again. A press on another field has done its work once that has the focus.
 */
export const isLeavingField = (field: Element, { element }: Target): boolean =>
  matches(field, ':read-write') && !matches(element, ':read-write,[readonly]');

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

export const syntheticMouse: Mouse = {
  moveTo({ memory }, point) {
    const { hit } = point;
    const previous = memory.hovered?.isConnected ? memory.hovered : null;
    const [left, entered] = [pathOf(previous), pathOf(hit).reverse()];
    memory.hovered = hit;
    for (const device of ['pointer', 'mouse']) {
      if (previous !== hit) {
        if (previous) send(`${device}out`, previous, point, { relatedTarget: hit });
        for (const element of left)
          if (!entered.includes(element)) send(`${device}leave`, element, point, { relatedTarget: hit });
        send(`${device}over`, hit, point, { relatedTarget: previous });
        for (const element of entered)
          if (!left.includes(element)) send(`${device}enter`, element, point, { relatedTarget: previous });
      }
      send(`${device}move`, hit, point, { movementX: 1, movementY: 1 });
    }
    return microtasks();
  },

  async pressAndRelease({ reader, memory, watcher }, target) {
    const { element } = target;
    let { hit } = target;
    const field = focusedElement(reader) as TextField;
    const { value } = field;
    const isOutOfReach = (): boolean =>
      isGone(element) ||
      (isLeavingField(field, target) &&
        watcher.hasChanged() &&
        (isDisabled(element) ||
          hasLostRow(target) ||
          reach(reader, hit.isConnected ? hit : element) instanceof Blocked));
    const focusable = pathOf(hit).find((above) => matches(above, FOCUSABLE));
    const sendsMouseEvents = send('pointerdown', hit, target);
    await microtasks();
    const movesFocus = sendsMouseEvents && send('mousedown', hit, target);
    await microtasks();
    // A target that goes or changes a field at the press, as a suggestion does, has acted on it.
    const survivedPress = movesFocus && !isOutOfReach() && field.value === value;
    if (movesFocus) moveFocus(focusedElement(reader), (focusable as HTMLElement | undefined) ?? null);
    await microtasks();
    if (survivedPress) checkFilled(memory);
    memory.filled = undefined;

    if (survivedPress && isOutOfReach()) return TAKEN_AWAY;
    if (!hit.isConnected) hit = element;
    for (const type of ['pointerup', 'mouseup', 'click']) {
      // Unlike a real click, a synthetic one would reach a button that has just been disabled.
      const isLive = hit.isConnected && !hit.closest(':disabled:not(fieldset)');
      if (isLive && (sendsMouseEvents || type !== 'mouseup')) send(type, hit, target);
      await microtasks();
    }
  },
};
