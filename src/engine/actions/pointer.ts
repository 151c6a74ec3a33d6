import { closest, contains, isRendered, matches } from '../dom';
import { Blocked, Failure } from '../outcomes';
import { hooks, sendClick } from '../page-hooks';
import { microtasks, now } from '../timing';
import { chooseOption } from './choose';
import type { ActionContext } from './context';
import { checkFilled, focusedElement } from './focus';
import { elementAt, inTopViewport, reach, type Point } from './hit-test';
import { mouseFor, type Mouse } from './mouse';
import { SUBMIT_BUTTON, submitting } from './submission';
import { CHANGING, isDisabled, withTarget, type Target } from './target';
import type { TextField } from './value';

const POPUP = 'dialog,[popover],[role$=dialog],[role^=menu],[role=listbox],[role=option]';
/** Popups guard against the second half of a double click by ignoring a click that comes sooner than this. */
const POPUP_GUARD_MS = 250;
const FALLBACK_MS = 100;

let refusedTabs = 0;
hooks.on('tabRefused', () => void refusedTabs++);

/** Presses and releases. Blocked if the page took the target away between the two, so that no click came. */
async function pressAndRelease(
  { reader, real, memory }: ActionContext,
  mouse: Mouse,
  target: Target,
): Promise<Blocked | void> {
  const { element, hit } = target;
  const view = element.ownerDocument.defaultView!;
  const field = focusedElement(reader) as TextField;
  const { value } = field;
  // A field that loses the focus may show a message, which moves, hides or covers the target.
  const leavesField = real && matches(field, ':read-write');
  let point: Point = target;
  const isGone = (): boolean => {
    if (!element.isConnected || matches(element, ':disabled')) return true;
    if (!leavesField) return false;
    const under = elementAt(reader, view.document, point.x, point.y);
    return under !== point.hit && !contains(element, under);
  };
  let survivedPress = false;
  let isLost: boolean;
  let isClicked = false;
  const listeners = {
    async mousedown(event: Event) {
      await microtasks();
      // A suggestion is taken at the press, since its list closes when the field loses the focus.
      survivedPress = !isGone() && !event.defaultPrevented && field.value === value;
    },
    pointerup: () => (isLost = isGone()),
    click: (event: Event) => (isClicked = event.composedPath().includes(element) || hit.isConnected),
  };
  const listen = (method: 'addEventListener' | 'removeEventListener'): void =>
    Object.entries(listeners).forEach(([type, listener]) =>
      view[method](type, listener, type !== 'mousedown'),
    );
  listen('addEventListener');
  try {
    const place = (): string => JSON.stringify(element.getBoundingClientRect(), ['x', 'y']);
    const pressedAt = real && place();
    await mouse.down(target);
    try {
      // A target that acts on the press may itself change a field.
      if (survivedPress) checkFilled(memory);
    } catch (error) {
      if (real) await mouse.up({ ...target, x: -1, y: -1 });
      throw error;
    }
    memory.filled = undefined;
    const moved = pressedAt && place() !== pressedAt && isRendered(element) && reach(reader, element);
    point =
      moved && !(moved instanceof Blocked) ? moved : { ...target, hit: hit.isConnected ? hit : element };
    isLost = isGone();
    await mouse.up(point);
  } finally {
    listen('removeEventListener');
  }
  // The browser sends no click if what was pressed is gone, even though the button around it stays.
  if (real && !isClicked && !hit.isConnected && !isGone()) sendClick(element);
  // A target that went during the press itself has acted on it.
  if (!survivedPress || !isLost) return;
  const cause = 'taken away while it was being clicked';
  // A real press lasts long enough for the page to act on it, so only a change of focus allows another.
  if (real && !leavesField) throw new Failure(`${cause}; the page may have acted on the press`);
  return new Blocked(() => cause);
}

/** Moves to a ready target, checks that it is still what is there, and clicks it. */
export async function press(context: ActionContext, target: Target): Promise<Blocked | void> {
  const { reader, memory, real } = context;
  const { element, hit, x, y, needsHover } = target;
  const mouse = mouseFor(context);
  await mouse.move(target);
  await context.proceed();
  const isUnderPointer =
    elementAt(reader, hit.ownerDocument, x, y) === hit && inTopViewport(reader, target).hit === hit;
  if (needsHover && !real && isUnderPointer && !isRendered(element)) {
    // No script can make `:hover` match, so the events go to the element that it would have shown.
    target = { ...target, hit: element };
  } else if (needsHover || !isUnderPointer || isDisabled(element)) {
    return CHANGING;
  }
  context.touch(element);
  memory.uncommitted = undefined;
  const button = target.hit.closest<HTMLButtonElement>(SUBMIT_BUTTON);
  return submitting(context, button?.form, () => pressAndRelease(context, mouse, target));
}

export function click(context: ActionContext): Promise<void> {
  const { memory, watcher } = context;
  return withTarget(context, async (target) => {
    const { element } = target;
    if (element.localName === 'option') return chooseOption(context, element as HTMLOptionElement);
    if (matches(element, 'input[type=file]') && !context.real)
      throw new Failure('a file chooser opens only for real input');
    // A real press would open a list that only a person can close.
    if (matches(element, 'select')) return press({ ...context, real: undefined }, target);

    const popup = closest(element, (above) => matches(above, POPUP));
    const last = memory.lastClick;
    if (popup && last && !popup.contains(last.element) && watcher.hasChanged) {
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
    if (refusedTabs > refusedBefore && !(await context.within(FALLBACK_MS, () => watcher.hasChanged)))
      throw new Failure('the browser blocked the new tab, which needs real input');
    memory.lastClick = { element, at: now() };
    return outcome;
  });
}
