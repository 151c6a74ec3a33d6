/** What a field will take, and whether it has taken it. */
import { Failure } from '../outcomes';
import { amountOf } from './amount';

export type TextField = HTMLInputElement | HTMLTextAreaElement;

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
  const hasLetters = /\p{L}/u.test(wanted);
  const amount = amountOf(wanted);
  if (amount) {
    // A point that the field has added may part the thousands.
    const shownAmount = amountOf(/[.,]/.test(wanted) ? shown : shown.replace(/\.(?=\d{3}\D*$)/, ' '));
    // Only a whole number may be a phone's, a card's or a date, which a mask breaks up or gives a country code.
    const isMasked = !/\D/.test(amount) && (!shownAmount || /^\+[\d ]+$/.test(shown));
    if (shownAmount !== amount && !isMasked) return false;
    // The zeros that lead a code are part of it.
    if (shownAmount === amount && !hasLetters && !/^0\d/.test(wanted)) return true;
  }
  // In words, punctuation is content.
  if (hasLetters && wanted.match(/[.,:/_+]/g)?.some((mark) => !shown.includes(mark))) return false;
  const [whole, part] = [bare(shown), bare(wanted)];
  if (!part || !whole.includes(part)) return false;
  const added = whole.replace(part, '');
  if (!added) return true;
  // A mask may add a unit to a number, or a country code.
  return shown !== before && !hasLetters && (!/\d/.test(added) || shown.startsWith('+'));
}

const words = (text: string): string =>
  text
    .toLowerCase()
    .split(/[\s,()<>]+/)
    .join(' ')
    .trim();

/** Whether a page has only written the text out, as a finished address or a date in words. */
export function isSpeltOut(shown: string, wanted: string): boolean {
  const figures = (text: string): number[] => text.match(/\d+/g)?.map(Number) ?? [];
  const [, ...date] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(wanted) ?? [];
  if (!date.length) return /\p{L}/u.test(wanted) && ` ${words(shown)} `.includes(` ${words(wanted)} `);
  const [year, month, day] = date.map(Number);
  const expected = /\p{L}{3}/u.test(shown) ? [year, day] : [year, month, day];
  return String(figures(shown).sort()) === String(expected.sort());
}
