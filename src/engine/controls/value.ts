/** What a field will take, and whether it has taken it. */
import { placeholders } from '../../ir/template';
import { clip } from '../dom';
import { Failure } from '../outcomes';
import { isSecretField } from '../query/secret-field';
import { microtasks } from '../activity/clock';
import type { ActionContext } from '../steps/context';

export type TextField = HTMLInputElement | HTMLTextAreaElement;

/** How long an app may take to write a value back into its field. */
export const ECHO_MS = 300;

/** The inputs that are picked from and not typed into, with the form of value that each takes. */
export const PICKERS: Record<string, string> = {
  date: 'YYYY-MM-DD',
  time: 'HH:MM',
  'datetime-local': 'YYYY-MM-DDTHH:MM',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  color: '#rrggbb',
  range: 'one of its steps',
};

export function notify(field: Element, ...types: string[]): void {
  for (const type of types)
    field.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
}

/** React notes a value that is set on the element itself, and then sees no change in the event. */
export function setValue(field: TextField, text: string): void {
  Reflect.set(Object.getPrototypeOf(field) as object, 'value', text, field);
}

/** The text as the field spells it. Throws, before anything is touched, if the browser would drop or cut it. */
export function fitted(field: TextField, text: string): string {
  const { type, maxLength } = field;
  if (type === 'file') throw new Failure('a file input cannot be filled');
  if (type === 'number' || type in PICKERS) {
    const probe = document.createElement('input');
    const { min, max, step } = field as HTMLInputElement;
    const { value } = Object.assign(probe, { type, min, max, step, value: text });
    const isKept =
      type === 'range'
        ? text && +value === +text
        : type === 'color'
          ? value === text.toLowerCase()
          : value || !text;
    if (!isKept) throw new Failure(`a ${type} field takes ${PICKERS[type] ?? 'a plain number'}`);
    return value;
  }
  if (maxLength >= 0 && text.replaceAll('\r\n', '\n').length > maxLength)
    throw new Failure(`the field takes at most ${maxLength} characters`);
  if (type !== 'textarea' && /[\r\n]/.test(text)) throw new Failure('the field takes only one line');
  return text;
}

/** Without the separators and the case that a mask may change. */
export const bare = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[\s\u200b\ufeff_()/.,:+-]/g, '');

/** Whether what a field shows is the wanted text, perhaps as a mask writes it. `before` is what it held. */
export function isRendering(shown: string, wanted: string, before: string): boolean {
  if (shown === wanted) return true;
  if (!wanted.trim()) return shown !== before || !bare(shown);
  if (/^-?(0|[1-9]\d*)(\.\d+)?$/.test(wanted) && /\d/.test(shown)) {
    const figure = shown.replace(/[^\d.,-]/g, '');
    const readings = [
      figure.replace(/,(?=\d{3})/g, ''),
      figure.replace(/\.(?=\d{3})/g, '').replace(',', '.'),
    ];
    if (readings.some((reading) => +reading === +wanted)) return true;
    // Here the sign and the point are part of the value.
    if (/\D/.test(wanted) || /^-|^[^.]*\.\d\d?\D*$|^[^,]*,\d\d?\D*$/.test(shown)) return false;
  }
  // In words, punctuation is content.
  const hasLetters = /\p{L}/u.test(wanted);
  if (hasLetters && wanted.match(/[.,:/_+]/g)?.some((mark) => !shown.includes(mark))) return false;
  const [whole, part] = [bare(shown), bare(wanted)];
  if (!part || !whole.includes(part)) return false;
  const added = whole.replace(part, '');
  if (!added) return true;
  // A mask may add a unit to a number, or a country code.
  return shown !== before && !hasLetters && (!/\d/.test(added) || shown.startsWith('+'));
}

/** Whether a number has become another, as in a field that clamps or rounds it once it is entered. */
export const isOtherNumber = (shown: string, wanted: string): boolean =>
  [shown, wanted].every((text) => /^-?[\d.]+$/.test(text)) &&
  +shown !== +wanted &&
  !isRendering(shown, wanted, wanted);

/** The field, or the one that the page has drawn in its place. A nameless, empty one may be the next question. */
export function latest<Field extends TextField | HTMLSelectElement>(
  { reader, step, args }: ActionContext,
  field: Field,
): Field {
  if (field.isConnected || step.query!.index !== undefined) return field;
  const [drawn, other] = reader.find(step.query!, args) as Field[];
  const name = field.name || field.id;
  return !other &&
    drawn &&
    drawn.type === field.type &&
    (drawn.name || drawn.id) === name &&
    (name || drawn.value)
    ? drawn
    : field;
}

/** Gives the app a moment to take a value, and fails the step if it does not. */
export async function confirm(
  context: ActionContext,
  field: Element,
  isTaken: () => boolean,
  undo?: () => void,
): Promise<void> {
  await microtasks();
  if (isTaken() || (await context.within(ECHO_MS, isTaken))) return;
  const { value, type } = field as TextField;
  const mayQuote =
    value &&
    !/checkbox|radio/.test(type) &&
    !placeholders(context.step.value).some((name) => context.progress.secrets.includes(name)) &&
    !isSecretField(field) &&
    !context.reader.withholds(field);
  undo?.();
  throw new Failure(
    `the page refused the value${mayQuote ? ` (the field showed ${JSON.stringify(clip(value))})` : ''}`,
  );
}
