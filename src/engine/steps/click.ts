import { closest, isRendered, matches } from '../dom';
import { IN_EXTENSION } from '../home';
import { Blocked, Failure } from '../outcomes';
import { hooks } from '../page-hooks';
import { now } from '../activity/clock';
import { chooseOption } from '../controls/select';
import type { ActionContext } from './context';
import { elementAt, inTopViewport } from '../input/hit-test';
import { isSuperseded } from './identity';
import { syntheticMouse } from '../input/synthetic-mouse';
import { SUBMIT_BUTTON, submitting } from './submission';
import { CHANGING, isDisabled, withTarget, type Target } from './target';

const POPUP = 'dialog,[popover],[role$=dialog],[role^=menu],[role=listbox],[role=option]';
/** Popups guard against the second half of a double click by ignoring a click that comes sooner than this. */
const POPUP_GUARD_MS = 250;
const FALLBACK_MS = 100;

let refusedTabs = 0;
hooks.on('tabRefused', () => void refusedTabs++);

/** Moves to a ready target, checks that it is still what is there, and clicks it. */
export async function press(context: ActionContext, target: Target): Promise<Blocked | void> {
  const { reader, memory } = context;
  const real = IN_EXTENSION ? context.real : undefined;
  const { element, hit, x, y, needsHover } = target;
  const mouse = real ?? syntheticMouse;
  await mouse.moveTo(context, target);
  await context.proceed();
  const isUnderPointer =
    elementAt(reader, hit.ownerDocument, x, y) === hit && inTopViewport(reader, target).hit === hit;
  if (isSuperseded(target)) return CHANGING;
  if (needsHover && !real && isUnderPointer && !isRendered(element)) {
    // No script can make `:hover` match, so the events go to the element that it would have shown.
    target = { ...target, hit: element };
  } else if (needsHover || !isUnderPointer || isDisabled(element)) {
    return CHANGING;
  }
  context.touch(element);
  memory.uncommitted = undefined;
  const button = target.hit.closest<HTMLButtonElement>(SUBMIT_BUTTON);
  return submitting(context, button?.form, () => mouse.pressAndRelease(context, target));
}

export function click(context: ActionContext): Promise<void> {
  const { memory, watcher } = context;
  return withTarget(context, async (target) => {
    const { element } = target;
    if (element.localName === 'option') return chooseOption(context, target, element as HTMLOptionElement);
    if (matches(element, 'input[type=file]') && !context.real)
      throw new Failure('a file chooser opens only for real input');
    // A real press would open a list that only a person can close.
    if (IN_EXTENSION && matches(element, 'select')) return press({ ...context, real: undefined }, target);

    const popup = closest(element, (above) => matches(above, POPUP));
    const last = memory.lastClick;
    if (popup && last && !popup.contains(last.element) && watcher.hasChanged()) {
      memory.lastClick = undefined;
      const leftMs = last.at + POPUP_GUARD_MS - now();
      if (leftMs > 0) {
        await context.within(leftMs, () => false);
        return CHANGING;
      }
    }
    const refusedBefore = refusedTabs;
    const outcome = await press(context, target);
    // A page that notices may go there in this tab, or show something instead.
    if (refusedTabs > refusedBefore && !(await context.within(FALLBACK_MS, watcher.hasChanged)))
      throw new Failure('the browser blocked the new tab, which needs real input');
    memory.lastClick = { element, at: now() };
    return outcome;
  });
}
