/** Waits until a step's one target is rendered, enabled, still and not covered. */
import { some } from '../../ir/some';
import { microtasks, nextFrame } from '../activity/clock';
import { busyWith } from '../activity/pace';
import { closest, describe, isRendered, renderedAmong, matches, member } from '../dom';
import { Missed, type Point } from '../input/device';
import { FILE_INPUT } from '../input/files';
import { focusedElement, moveFocus } from '../input/focus';
import { aimClick, pathOf, reach } from '../input/hit-test';
import { Blocked, Failure } from '../outcomes';
import type { StepContext } from './context';
import { digest, explainDelay } from './digest';
import { hasLostRow, identify, isStale, isSuperseded, type Identity } from './identity';
import { hoverAreaOf, isOnShow, standInLabel } from './stand-in';

export interface Target extends Point, Identity {
  /** Set if the element shows only while the pointer is at the point. */
  needsHover?: boolean;
}

/** The page has moved on since the target was found, so another look is worth taking at once. */
export const CHANGING = new Blocked(() => 'changing under the pointer');

const POINTING = ['click', 'hover', 'drag', 'upload'];

const MOVES = /\b(trans|scale|rotate|top|left|right|bottom|inset|margin)|width|height/i;

export function isDisabled(element: Element): boolean {
  const isOff = (above: Element): boolean => {
    const control = above.localName === 'label' && (above as HTMLLabelElement).control;
    return matches(control || above, ':disabled:not(fieldset),[aria-disabled=true]');
  };
  return pathOf(element).some(isOff);
}

/** The running animations that may move the element. */
function animationsOf(element: Element): Animation[] {
  const moves = ({ playState, effect }: Animation): boolean =>
    playState === 'running' &&
    MOVES.test(String(Object.keys((effect as KeyframeEffect).getKeyframes()[0] ?? {})));
  return pathOf(element)
    .flatMap((above) => member(above, 'getAnimations').call(above))
    .filter(moves);
}

/** One in a hidden tab, or one that follows a scroller with nothing to scroll, is pending for ever. */
const isAboutToStart = ({ pending, timeline }: Animation): boolean =>
  pending && !document.hidden && typeof timeline?.currentTime === 'number';

/** Inert, or in a drawer that is parked outside the window. */
function isPutAway(element: Element): boolean {
  const isAway = (above: Element): boolean => {
    if (getComputedStyle(above).position !== 'fixed') return matches(above, '[inert]');
    const { left, right, top, bottom, width } = above.getBoundingClientRect();
    return width > 0 && (right <= 0 || bottom < 0 || left >= innerWidth || top >= innerHeight);
  };
  return closest(element, isAway) !== null;
}

/** An option is worked through its `<select>`. */
const bodyOf = (element: Element): Element =>
  (element.localName === 'option' && element.closest('select')) || element;

/** A file input is given its files wherever it is, with no pointer. */
const needsNoPointer = ({ step }: StepContext, element: Element): boolean =>
  step.op === 'upload' && matches(element, FILE_INPUT);

/** The one match of a step's query. It may be hidden. */
export function findOne(context: StepContext): Element | Blocked {
  const { step, args, reader } = context;
  const found = reader.find(step.query!, args);
  let shown = found.filter((element) => isRendered(bodyOf(element)));
  if (!shown.length)
    shown = found.filter((element) => standInLabel(reader, element) ?? needsNoPointer(context, element));
  if (shown.length > 1 && !shown.every(isPutAway)) shown = shown.filter((element) => !isPutAway(element));
  context.aim(shown.length ? shown : found);
  if (shown.length > 1) {
    const cause = `${shown.length} elements match (${some(shown, describe)}); add a predicate, or #0 for the first`;
    // One of them may be on its way out.
    if (shown.flatMap(animationsOf).length) return new Blocked(() => cause);
    throw new Failure(cause);
  }
  const only = shown[0] ?? (found.length === 1 && found[0]);
  return (
    only || new Blocked(() => (found.length ? 'hidden' : reader.explainMiss(step.query!, args, step.target)))
  );
}

/** Gives a field the focus. The one that loses it may set off a page load or an error, or have the page drawn again. */
export async function focusField(
  context: StepContext,
  target: Target,
  field: HTMLElement,
): Promise<Blocked | void> {
  const last = focusedElement(context.reader);
  moveFocus(last, field);
  await microtasks();
  await context.pace.within(0, () => true);
  const isLost = matches(last, ':read-write') ? hasLostRow(target) : isSuperseded(target);
  if (isLost || !field.isConnected || isDisabled(field)) return CHANGING;
}

/** Only the middle is compared, so a button that pulses in place counts as still. */
export async function staysPut(context: StepContext, element: Element, frames: number): Promise<boolean> {
  const middle = (): string => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return `${(left + right).toFixed(1)} ${(top + bottom).toFixed(1)}`;
  };
  const before = middle();
  while (frames--) await nextFrame();
  await context.pace.proceed();
  return element.isConnected && middle() === before;
}

/** Hands the target to `act` once it is ready. If that is blocked in turn, the target is found afresh. */
export async function withTarget(
  context: StepContext,
  act: (target: Target) => Promise<Blocked | void>,
): Promise<void> {
  const { reader, journal, step, args } = context;
  const { watcher } = context.pace;
  await digest(context, () => {
    const old = renderedAmong(reader.find(step.query!, args));
    return old.length > 0 && (step.query!.index !== undefined || !old.every(watcher.isFresh));
  });
  const withoutHover = new WeakSet<Element>();
  let attempts = 0;
  const attempt = async (isLastLook: boolean): Promise<Blocked | void> => {
    const hasWaited = attempts++ > 0;
    const element = findOne(context);
    if (element instanceof Blocked) return element;
    // What has only just come may not be bound yet.
    const work = hasWaited && !isLastLook && context.pace.activity.pending('act-on-new');
    if (work) return busyWith(work);

    const identity = identify(context, element);
    if (needsNoPointer(context, element)) return act({ hit: element, x: 0, y: 0, ...identity });
    const body = bodyOf(element);
    const label = standInLabel(reader, element);
    const mayHover = !label && POINTING.includes(step.op) && !withoutHover.has(body) && !isOnShow(body);
    const hoverArea = mayHover ? hoverAreaOf(body) : undefined;
    if (mayHover && !hoverArea) withoutHover.add(body);
    if (!hoverArea && !label && !isRendered(body)) return new Blocked(() => 'hidden');
    const needsHover = hoverArea !== undefined;
    const surface = hoverArea ?? body;

    // An animation moves nothing in its first frame, nor while it is pending.
    const animations = animationsOf(surface);
    const isStarting = animations.some(isAboutToStart);
    const frames = animations.length ? 2 : Number(hasWaited || watcher.isFresh(surface));
    if (frames && (!(await staysPut(context, surface, frames)) || isStarting))
      return new Blocked(() => 'moving');
    if (isStale(identity)) return CHANGING;

    let point = reach(reader, surface);
    if (step.op === 'click' && !needsHover && !(point instanceof Blocked))
      point = aimClick(reader, body, point);
    if (point instanceof Blocked && label) point = reach(reader, label);
    // A web component keeps its disabled button inside itself.
    const isOff = isDisabled(element) || (!(point instanceof Blocked) && isDisabled(point.hit));
    // A tooltip often says why a control is disabled.
    if (isOff && step.op !== 'hover') {
      journal.filled.commit();
      return new Blocked(() => 'disabled');
    }
    if (point instanceof Blocked) return point;
    return act({ ...point, ...identity, needsHover }).catch((error: unknown) => {
      if (error instanceof Missed) return CHANGING;
      throw error;
    });
  };
  return context.pace.until(
    context.timeoutMs,
    async (isLastLook) => {
      const outcome = await attempt(isLastLook);
      return outcome === CHANGING ? attempt(isLastLook) : outcome;
    },
    () => explainDelay(context),
  );
}
