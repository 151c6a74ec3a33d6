/** Where no wait follows an action, the only evidence is that the page did something. */
import { isAction } from '../../ir/steps';
import { closest, matches } from '../dom';
import { focusedElement } from '../input/focus';
import { pathOf } from '../input/hit-test';
import { Failure, type Blocked } from '../outcomes';
import type { StepContext } from './context';

/** Targets that answer out of sight, or that are already as a click would make them. */
const NEEDS_NO_ANSWER = `canvas,select,:checked,input:not([type=submit],[type=button],[type=image]),textarea,[contenteditable],[aria-selected=true],[aria-checked=true],
  [aria-current]:not([aria-current=false]),a[href]:is([target=_blank],[download],[href^="mailto:"],[href^="tel:"])`;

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

export function noReaction({ device }: StepContext): Failure {
  const hint = device.isTrusted ? '' : ', or it may need real input';
  return new Failure(`the page did nothing in answer; add a wait_for if its answer comes late${hint}`);
}

/** Sends a click or a key to `target`, and says whether the page did anything at all in answer. */
export async function reactsTo(
  context: StepContext,
  target: Element,
  send: () => Promise<Blocked | void>,
): Promise<Blocked | boolean> {
  const { step, reader, pace, journal, timeoutMs } = context;
  const isKey = step.op === 'keypress';
  if (!isKey && closest(target, (above) => matches(above, NEEDS_NO_ANSWER))) return (await send()) ?? true;
  const scrollers = pathOf(target);
  const [state, caret] = [stateOf(context, scrollers), caretOf(focusedElement(reader))];
  let hasScrolled = false;
  const listening = new AbortController();
  const onScroll = ({ target }: Event): unknown =>
    (hasScrolled ||= target !== document && !scrollers.includes(target as Element));
  addEventListener('scroll', onScroll, { capture: true, signal: listening.signal });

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
    listening.abort();
  }
}
