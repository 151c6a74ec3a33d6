/** Where no wait follows an action, the only evidence is that the page did something. */
import { isAction } from '../../ir/steps';
import type { Step } from '../../ir/types';
import { closest, matches } from '../dom';
import { overhear } from '../input/events';
import { focusedElement } from '../input/focus';
import { pathOf } from '../input/hit-test';
import { Failure, type Blocked } from '../outcomes';
import type { StepContext } from './context';

const ANSWERS_UNSEEN = `canvas,select,input:not([type=submit],[type=button],[type=image]),textarea,[contenteditable],
  a[href]:is([target=_blank],[download],[href^="mailto:"],[href^="tel:"])`;
/** Already as a plain click would make it. */
const CHOSEN = ':checked,[aria-selected=true],[aria-checked=true],[aria-current]:not([aria-current=false])';

export const isPlainClick = ({ button = 'left', count = 1, keys }: Step): boolean =>
  button === 'left' && count === 1 && !keys?.length;

function needsNoAnswer(step: Step, target: Element): boolean {
  if (step.op === 'keypress' || step.op === 'hover') return false;
  const selector =
    step.button === 'right' ? 'canvas' : isPlainClick(step) ? `${ANSWERS_UNSEEN},${CHOSEN}` : ANSWERS_UNSEEN;
  return closest(target, (above) => matches(above, selector)) !== null;
}

/** What an action can change without changing an element. */
function stateOf({ reader }: StepContext, scrollers: Element[]): string {
  const fields = reader.selectAll('input,textarea,select,:popover-open') as HTMLInputElement[];
  return JSON.stringify([
    location.href,
    fields.map(({ value, checked }) => [value, checked]),
    scrollers.map(({ scrollTop, scrollLeft }) => [scrollTop, scrollLeft]),
  ]);
}

function caretOf(focused: Element): unknown[] {
  const { selectionStart, selectionEnd } = focused as HTMLInputElement;
  const { anchorOffset, focusOffset, focusNode } = focused.ownerDocument.getSelection()!;
  return [focused, selectionStart, selectionEnd, anchorOffset, focusOffset, focusNode];
}

/** Whether nothing that comes later can show that the step had its effect. */
export const isUnchecked = ({ step, later, tool }: StepContext): boolean =>
  !step.opens && (later.length ? later.every(isAction) : tool?.returns?.kind !== 'download');

export function noReaction(
  { device }: StepContext,
  cause = 'the page did nothing in answer; add a wait_for if its answer comes late',
): Failure {
  return new Failure(cause + (device.isTrusted ? '' : ', or it may need real input'));
}

/** Sends input to `target`, and says whether the page did anything at all in answer. */
export async function reactsTo(
  context: StepContext,
  target: Element,
  send: () => Promise<Blocked | void>,
): Promise<Blocked | boolean> {
  const { step, reader, pace, journal, timeoutMs } = context;
  const isKey = step.op === 'keypress';
  if (needsNoAnswer(step, target)) return (await send()) ?? true;
  const scrollers = pathOf(target);
  const [state, caret] = [stateOf(context, scrollers), caretOf(focusedElement(reader))];
  let hasScrolled = false;
  const stopListening = overhear(
    [window],
    ['scroll'],
    ({ target }) => (hasScrolled ||= target !== document && !scrollers.includes(target as Element)),
  );

  const hasMovedFocus = (): boolean => {
    const focused = focusedElement(reader);
    if (isKey) return caretOf(focused).some((part, at) => part !== caret[at]);
    // A click gives the focus to whatever it lands on.
    return focused !== caret[0] && !scrollers.includes(focused);
  };
  const hasReacted = (): unknown =>
    pace.watcher.hasReacted() ||
    journal.lastAction!.dialogAt ||
    journal.lastAction!.hasStayed ||
    pace.activity.hasEffect(journal.lastAction!.turn) ||
    hasScrolled ||
    hasMovedFocus() ||
    stateOf(context, scrollers) !== state;
  try {
    return (await send()) ?? (await pace.beforeSettled(timeoutMs, hasReacted));
  } finally {
    stopListening();
  }
}
