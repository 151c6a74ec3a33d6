/** The browser's own mouse and keyboard. */
import { contains, isRendered, matches } from '../dom';
import { Blocked, Failure } from '../outcomes';
import { sendClick } from './relay';
import type { Reader } from '../query/reader';
import { microtasks, nextFrame, sleep } from '../activity/clock';
import type { ActionContext } from '../steps/context';
import { checkFilled, focusedElement } from './focus';
import { elementAt, FRAME, inTopViewport, reach, type Point } from './hit-test';
import { hasLostRow } from '../steps/identity';
import type { Key } from '../steps/keypress';
import { isGone, isLeavingField, TAKEN_AWAY, type Mouse } from './synthetic-mouse';
import type { RealInput } from './real-input';
import { isDisabled, type Target } from '../steps/target';
import type { TextField } from '../controls/value';

export interface RealDevice extends Mouse {
  /** Comes before any measuring, since attaching the debugger can move the page. */
  prepare(): Promise<void>;
  pressKey(key: Key): Promise<void>;
  /** Puts text wherever the focus is, as one edit. */
  insert(text: string): Promise<void>;
  /** Real keys overtake the tasks and timers in which an editor learns of its focus and selection. */
  letPageCatchUp(): Promise<void>;
}

function sendMouse(
  send: RealInput,
  reader: Reader,
  phase: 'move' | 'down' | 'up',
  point: Point,
): Promise<void> {
  const { x, y } = inTopViewport(reader, point);
  const under = elementAt(reader, point.hit.ownerDocument, point.x, point.y);
  // A button that is down must come up somewhere, but never in a frame that has slipped under it.
  const isSafe = under && !matches(under, FRAME);
  return send({ type: 'mouse', phase, x: isSafe ? x : -1, y: isSafe ? y : -1 });
}

async function pressAndRelease(
  send: RealInput,
  { reader, memory }: ActionContext,
  target: Target,
): Promise<Blocked | void> {
  const { element, hit } = target;
  const view = element.ownerDocument.defaultView!;
  const field = focusedElement(reader) as TextField;
  const { value } = field;
  const leavesField = isLeavingField(field, target);
  const nowhere = { ...target, x: -1, y: -1 };
  let point: Point = target;
  const isOutOfReach = (): boolean => {
    if (isGone(element)) return true;
    if (!leavesField) return false;
    if (isDisabled(element) || hasLostRow(target)) return true;
    const under = elementAt(reader, view.document, point.x, point.y);
    return under !== point.hit && !contains(element, under);
  };
  let survivedPress = false;
  let isLost = false;
  let isClicked = false;
  const listeners = {
    async mousedown(event: Event) {
      await microtasks();
      survivedPress = !isOutOfReach() && !event.defaultPrevented && field.value === value;
    },
    pointerup: () => (isLost ||= isOutOfReach()),
    click: (event: Event) => (isClicked = event.composedPath().includes(element) || hit.isConnected),
  };
  const listening = new AbortController();
  for (const [type, listener] of Object.entries(listeners))
    view.addEventListener(type, listener, { capture: type !== 'mousedown', signal: listening.signal });
  try {
    const place = (): string => JSON.stringify(element.getBoundingClientRect(), ['x', 'y']);
    const pressedAt = place();
    await sendMouse(send, reader, 'down', target);
    try {
      if (survivedPress) checkFilled(memory);
    } catch (error) {
      await sendMouse(send, reader, 'up', nowhere);
      throw error;
    }
    memory.filled = undefined;
    const moved = place() !== pressedAt && isRendered(element) && reach(reader, element);
    point =
      moved && !(moved instanceof Blocked) ? moved : { ...target, hit: hit.isConnected ? hit : element };
    isLost = isOutOfReach();
    await sendMouse(send, reader, 'up', survivedPress && isLost ? nowhere : point);
  } finally {
    listening.abort();
  }
  // The browser sends no click if what was pressed is gone, even though the button around it stays.
  if (!isClicked && !hit.isConnected && !isOutOfReach()) sendClick(element);
  if (!survivedPress || !isLost) return;
  // A real press lasts long enough for the page to act on it, so only a change of focus allows another.
  if (!leavesField) throw new Failure(`${TAKEN_AWAY.reason()}; the page may have acted on the press`);
  return TAKEN_AWAY;
}

export const createRealDevice = (send: RealInput): RealDevice => ({
  prepare: () => send({ type: 'prepare' }),
  moveTo: ({ reader }, point) => sendMouse(send, reader, 'move', point),
  pressAndRelease: (context, target) => pressAndRelease(send, context, target),
  insert: (text) => send({ type: 'text', text }),
  letPageCatchUp: () => nextFrame().then(() => sleep(0)),
  pressKey({ key, code, keyCode, text, altKey, ctrlKey, metaKey, shiftKey }) {
    const modifiers = [altKey, ctrlKey, metaKey, shiftKey].reduce(
      (bits, isHeld, bit) => bits | (Number(isHeld) << bit),
      0,
    );
    // On macOS, editing shortcuts belong to the menu bar and not to the key.
    const commands = metaKey && key === 'a' ? ['selectAll'] : undefined;
    return send({ type: 'key', key, code: code!, keyCode: keyCode!, text, modifiers, commands });
  },
});
