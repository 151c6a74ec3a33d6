/** An `<input>` or a `<textarea>`. */
import { parseKey } from '../../ir/keys';
import { microtasks } from '../activity/clock';
import { keyEvent, write } from '../input/events';
import { focusedElement } from '../input/focus';
import { Failure } from '../outcomes';
import type { Control, Hand } from './control';
import { beginTyping } from './typing';
import { fitted, isRendering, isSpeltOut, PICKERS, type TextField } from './value';

/** For a mask that understands only one key at a time. */
async function typeOut({ proceed, reader, device }: Hand, field: TextField, text: string): Promise<void> {
  field.select();
  for (const key of ['Backspace', ...text]) {
    await proceed();
    if (focusedElement(reader) === field) await device.scripted.key(parseKey(key, false)!);
  }
}

/** Whether the page has dealt the text out over a row of boxes, as for a one-time code. */
function isSpread({ reader }: Hand, field: TextField, text: string): boolean {
  if (!field.value || field.value.length >= text.length) return false;
  const boxes = reader.selectAll('input') as TextField[];
  return boxes
    .slice(boxes.indexOf(field))
    .map(({ value }) => value)
    .join('')
    .startsWith(text);
}

/** An inline suggestion follows the text, selected. */
const typedPart = ({ value, selectionStart, selectionEnd }: TextField): string =>
  selectionStart && selectionEnd! > selectionStart ? value.slice(0, selectionStart) : value;

/** A "show password" button changes the type, but not `autocomplete`. */
const isPassword = ({ type, autocomplete }: TextField): boolean => /password/.test(type + autocomplete);

export const text: Control<TextField> = {
  isTyped: true,
  recognises: () => true,
  shows: (field, given) => (isPassword(field) ? field.value === given : isRendering(field.value, given, '')),

  async set(hand, field, given) {
    const wanted = fitted(field, given);
    const blocked = await beginTyping(hand, field);
    if (blocked) return blocked;
    const before = field.value;
    const isExact = isPassword(field);
    const isPicker = field.type in PICKERS;
    const device = isPicker ? hand.device.scripted : hand.device;
    // Key events carry no key, as with a phone's keyboard: masks and suggestion lists listen for them.
    const signal = (type: string): boolean => field.dispatchEvent(keyEvent(type, { key: 'Unidentified' }));
    if (before) field.select();
    signal('keydown');
    if (focusedElement(hand.reader) !== field) throw new Failure('the field lost the focus');
    device.text(field, wanted);
    await microtasks();
    signal('keyup');

    const shown = (): string => hand.latest(field).value;
    const isTaken = (): boolean =>
      (isExact ? shown() === wanted : isRendering(typedPart(hand.latest(field)), wanted, before)) ||
      isSpread(hand, field, wanted);
    // An app may write the value back late. One that has emptied the field may have acted, so it gets no more.
    const isEchoed = isTaken() || (shown() === before && (await hand.eventually(isTaken)));
    if (!isEchoed && field.value && field.localName === 'input' && !isPicker)
      await typeOut(hand, field, wanted);
    await hand.confirm(hand.latest(field), isTaken, () => {
      if (field.value === before || !field.isConnected) return;
      field.select();
      signal('keydown');
      write(field, before);
    });

    const holds = (): boolean =>
      !hand.latest(field).isConnected ||
      isTaken() ||
      (!isExact && shown() !== before && isSpeltOut(shown(), wanted));
    device.endEdit(field);
    // A field may empty itself once it has acted on a value.
    await hand.confirm(field, () => holds() || !shown());
    return holds;
  },
};
