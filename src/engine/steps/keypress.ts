/** The `keypress` step. */
import type { Key } from '../../ir/keys';
import type { StepOf } from '../../ir/types';
import { matches } from '../dom';
import { keyOf, overhear, viewOf } from '../input/events';
import { focusedElement, moveFocus } from '../input/focus';
import { FRAME } from '../input/hit-test';
import { defaultButtonOf } from '../input/key-defaults';
import { Failure } from '../outcomes';
import type { StepContext } from './context';
import { digest } from './digest';
import { isUnchecked, noReaction, reactsTo } from './reaction';
import { submitting } from './submission';

const IN_FOREIGN_FRAME = "the focus is in another origin's frame";

/** A real key takes a moment to arrive, in which a frame may take the focus. */
async function press({ device, reader }: StepContext, element: Element, key: Key): Promise<void> {
  let hasArrived = false;
  const stopListening = overhear([viewOf(element)], ['keydown'], () => (hasArrived = true));
  await device.key(key).finally(stopListening);
  if (!hasArrived && matches(focusedElement(reader), FRAME)) throw new Failure(IN_FOREIGN_FRAME);
}

export async function keypress(context: StepContext<StepOf<'keypress'>>): Promise<void> {
  const { reader, pace, journal, step, timeoutMs } = context;
  const key = keyOf(step.key);
  if (!key) throw new Failure(`"${step.key}" is not a key`);
  await digest(context);
  const { uncommitted } = journal.filled;
  const held = focusedElement(reader) as HTMLElement;
  if (await journal.filled.restore()) {
    if (held.isConnected) moveFocus(focusedElement(reader), held);
    await digest(context);
    journal.filled.check();
  }

  const element = focusedElement(reader);
  context.aim([element]);
  if (matches(element, FRAME)) throw new Failure(IN_FOREIGN_FRAME);
  if (uncommitted && element === document.body)
    throw new Failure('the field that was filled has lost the focus');
  const form =
    key.text === '\r' && matches(element, 'input,button') ? (element as HTMLInputElement).form : null;
  const isHeldBack = form && element.localName === 'input' && defaultButtonOf(form)?.disabled;
  const send = async (): Promise<void> => {
    context.touch(element);
    journal.filled.noteSent();
    await submitting(reader, form, () => press(context, element, key));
    // The page may have a use of its own for the key.
    if (isHeldBack && !(await pace.beforeSettled(timeoutMs, pace.watcher.hasReacted)))
      throw new Failure('the form was not submitted, because its submit button is disabled');
  };
  if (!isUnchecked(context)) await send();
  else if (!(await reactsTo(context, element, send))) throw noReaction(context);
}
