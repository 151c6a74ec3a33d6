import { closest, isRendered, matches } from '../dom';
import { Blocked } from '../outcomes';
import { microtasks, now } from '../timing';
import { chooseOption } from './choose';
import type { ActionContext } from './context';
import { elementAt, inTopViewport, reach } from './hit-test';
import { mouseFor, type Mouse } from './mouse';
import { SUBMIT_BUTTON, submitting } from './submission';
import { CHANGING, isDisabled, withTarget, type Target } from './target';

const POPUP = 'dialog,[popover],[role$=dialog],[role^=menu],[role=listbox],[role=option]';
/** Popups guard against the second half of a double click by ignoring a click that comes sooner than this. */
const POPUP_GUARD_MS = 250;

/** Presses and releases. Blocked if the page took the target away between the two, so that no click came. */
async function pressAndRelease(
  { reader, real }: ActionContext,
  mouse: Mouse,
  target: Target,
): Promise<Blocked | void> {
  const { element, hit } = target;
  const view = element.ownerDocument.defaultView!;
  // The browser sends no click if what was pressed is gone, even though the button around it stays.
  const isGone = (): boolean => !(real ? hit : element).isConnected || matches(element, ':disabled');
  let survivedPress = false;
  let isLost = false;
  const onDown = async (event: Event): Promise<void> => {
    await microtasks();
    survivedPress = !isGone() && !event.defaultPrevented;
  };
  const onUp = ({ type }: Partial<Event>): unknown => (isLost = type !== 'click' && isGone());
  const listen = (method: 'addEventListener' | 'removeEventListener'): void => {
    view[method]('mousedown', onDown);
    for (const type of ['pointerup', 'click']) view[method](type, onUp, true);
  };
  listen('addEventListener');
  try {
    const place = real && element.getBoundingClientRect();
    await mouse.down(target);
    onUp({});
    // A field that lost the focus may have shown a message, and pushed the target away from the pointer.
    const moved = place && !isLost && element.getBoundingClientRect().y !== place.y && reach(reader, element);
    await mouse.up(
      moved && !(moved instanceof Blocked) ? moved : { ...target, hit: hit.isConnected ? hit : element },
    );
  } finally {
    listen('removeEventListener');
  }
  // A target that went during the press itself has acted on it.
  if (survivedPress && isLost) return new Blocked(() => 'replaced while it was being clicked');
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
    const outcome = await press(context, target);
    memory.lastClick = { element, at: now() };
    return outcome;
  });
}
