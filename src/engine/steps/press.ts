/** One click on a ready target, with either device. */
import { TIMINGS } from '../activity/timings';
import type { TextField } from '../controls/value';
import { closest, contains, matches, nearest } from '../dom';
import type { Press } from '../input/device';
import { focusedElement } from '../input/focus';
import { elementAt, inTopViewport, reach } from '../input/hit-test';
import { SUBMIT_BUTTON } from '../input/key-defaults';
import { overhear, sendClick, viewOf } from '../input/events';
import { Blocked, Failure } from '../outcomes';
import type { StepContext } from './context';
import { hasLostRow, isSuperseded } from './identity';
import { isOnShow } from './stand-in';
import { submitting } from './submission';
import { CHANGING, isDisabled, type Target } from './target';

const TAKEN_AWAY = new Blocked(() => 'taken away while it was being clicked');

const isGone = (element: Element): boolean =>
  !element.isConnected || !element.ownerDocument.defaultView || matches(element, ':disabled');

/** A list of suggestions closes soon after its field loses the focus, so a click on it must be quick. */
function mayCloseWith(field: Element, element: Element): boolean {
  const isPopup = (above: Element): boolean =>
    !contains(above, field) &&
    (matches(above, '[role=option],[role^=menu]') || /absolute|fixed/.test(getComputedStyle(above).position));
  return !nearest(element, '[type=submit]') && closest(element, isPopup) !== null;
}

/** A placeholder that turns into a field as it gets the focus has done what a click on it does. */
function hasBecomeField({ reader }: StepContext, target: Target, left: Element): boolean {
  const focused = focusedElement(reader);
  const isNewField = focused !== left && matches(focused, ':read-write');
  return isNewField && !target.element.isConnected && !target.matchesNow().length;
}

function cornerOf(element: Element): string {
  const { x, y } = element.getBoundingClientRect();
  return `${x} ${y}`;
}

/**
 * A press takes the focus from a field, which may then save, check or redraw. The button comes up only once
 * that is done, and only on a target that is still the one meant. Blocked if no click came, and none acted.
 */
async function pressAndRelease(
  context: StepContext,
  target: Target,
  isNew: boolean,
  how?: Press,
): Promise<Blocked | void> {
  const { reader, device, pace, journal, step } = context;
  const { element, hit } = target;
  const field = focusedElement(reader) as TextField;
  const { value } = field;
  // A press on another field has done its work once that has the focus.
  const leavesField = matches(field, ':read-write') && !matches(element, ':read-write,[readonly]');
  const isOutOfReach = (): boolean => {
    if (isGone(element)) return true;
    if (!leavesField || !pace.watcher.hasChanged()) return false;
    if (isDisabled(element) || hasLostRow(target)) return true;
    return !target.needsHover && reach(reader, hit.isConnected ? hit : element) instanceof Blocked;
  };

  /** Set if the focus moved, and the press alone had not yet taken the target away or changed the field. */
  let blurTurn: number | undefined;
  let hasFocusMoved = false;
  let isClicked = false;
  const onFocusMove = (): void => {
    // A target that goes or changes a field at the press, as a suggestion does, has acted on it.
    if (!hasFocusMoved && !isOutOfReach() && field.value === value) blurTurn = pace.activity.beginTurn();
    hasFocusMoved = true;
  };
  const stopListening = overhear(
    [element, field].map(viewOf),
    ['change', 'blur', 'focus', 'click', 'contextmenu'],
    ({ type }) => (/click|menu/.test(type) ? (isClicked = true) : onFocusMove()),
  );

  let isLost: boolean;
  const pressedAt = cornerOf(element);
  try {
    await device.down(target, how);
    hasFocusMoved = true;
    try {
      const mustBeQuick = isNew || mayCloseWith(field, element);
      if (blurTurn && leavesField && !mustBeQuick) await pace.settled('act-on-new', TIMINGS.press, blurTurn);
      if (blurTurn && step.op === 'click') journal.filled.check();
    } catch (error) {
      await device.up();
      throw error;
    }
    if (step.op === 'click') journal.filled.noteSent();
    const moved = cornerOf(element) !== pressedAt && isOnShow(element) && reach(reader, element);
    const point =
      moved && !(moved instanceof Blocked) ? moved : { ...target, hit: hit.isConnected ? hit : element };
    // A context menu opens at the press, and may cover its target.
    isLost = blurTurn !== undefined && !isClicked && isOutOfReach();
    await device.up(isLost ? undefined : point);
  } finally {
    stopListening();
  }
  // The browser sends no click if what was pressed is gone, even though the button around it stays.
  if (!isLost && !isClicked && !how?.button && !hit.isConnected && !isOutOfReach()) sendClick(element, how);
  if (!isLost || hasBecomeField(context, target, field)) return;
  // A page may act on a press alone, so only a change of focus allows another.
  if (!leavesField) throw new Failure(`${TAKEN_AWAY.reason()}; the page may have acted on the press`);
  return TAKEN_AWAY;
}

/** Moves the pointer to a ready target. Gives the point to press, if the target is still what is there. */
export async function approach(
  { reader, device, pace }: StepContext,
  target: Target,
): Promise<Target | Blocked> {
  const { element, hit, x, y, needsHover } = target;
  await device.move(target);
  await pace.proceed();
  const isUnderPointer =
    elementAt(reader, hit.ownerDocument, x, y) === hit && inTopViewport(reader, target).hit === hit;
  if (isSuperseded(target)) return CHANGING;
  // No script can make `:hover` match, so the events go to the element that it would have shown.
  if (needsHover && !device.isTrusted && isUnderPointer && !isOnShow(element))
    return { ...target, hit: element };
  return needsHover || !isUnderPointer || isDisabled(element) ? CHANGING : target;
}

export function press(context: StepContext, target: Target, how?: Press): Promise<Blocked | void> {
  const isNew = context.pace.watcher.isFresh(target.element) && !nearest(target.hit, SUBMIT_BUTTON);
  context.touch(target.element);
  context.journal.filled.uncommitted = undefined;
  const button = nearest<HTMLButtonElement>(target.hit, SUBMIT_BUTTON);
  return submitting(context.reader, button?.form, () => pressAndRelease(context, target, isNew, how));
}
