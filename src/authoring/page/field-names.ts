/** What to call a value that a row shows. */
import { closest, matches, parentOf, rawTextOf } from '../../engine/dom';
import type { Reading } from '../types';
import { MAX_WORDS, nameWords, wordsOf } from '../words';
import { namesOf } from './features';
import { CONTROL, HEADING, LINK } from './kinds';
import type { Lens } from './lens';
import type { RowSet } from './rows';

/** From the classes of the element and of the wrappers that hold nothing else. */
function authorsWords(lens: Lens, element: Element, { element: row, component }: RowSet): string[] {
  const holdsSomething = (one: Element): boolean => rawTextOf(one).trim() !== '' || matches(one, CONTROL);
  const identifiers: string[] = [];
  for (let one = element; one !== row; one = parentOf(one)!) {
    identifiers.push(...namesOf(one));
    if (lens.children(parentOf(one)!).filter(holdsSomething).length > 1) break;
  }
  const rowWords = ['card', 'item', ...wordsOf(component.name)];
  const value = wordsOf(lens.read(element));
  // In `<b class="badge overdue">Overdue</b>`, the second class is the value and not its name.
  const names = identifiers.filter((text) => !value.includes(wordsOf(text).at(-1)!));
  const best = names.find((text) => rowWords.includes(wordsOf(text)[0]!)) ?? names[0] ?? '';
  const words = wordsOf(best.split('__').at(-1)!).filter((word) => !rowWords.includes(word));
  // Initials before two more words are the app's own, and every value is text.
  const isPrefix = (word: string, at: number): boolean =>
    at === 0 && words.length > 2 && !/[aeiouy]/.test(word);
  return words.filter((word, at) => !isPrefix(word, at) && !(at > 0 && word === 'text'));
}

export function fieldWords(lens: Lens, element: Element, reading: Reading, rows: RowSet): string[] {
  if (reading === 'href') return ['url'];
  if (reading === 'checked') return ['checked'];
  const own = authorsWords(lens, element, rows);
  if (own.length && own.length <= MAX_WORDS) return nameWords(own.join(' '));
  if (reading === 'value') return ['value'];
  if (element.localName === 'time') return ['time'];
  if (/^\p{Sc}\s?\d|\d\s?\p{Sc}$/u.test(lens.read(element))) return ['price'];
  const title = closest(element, (one) => one === rows.element || matches(one, `${HEADING},${LINK},label`));
  return [title === rows.element ? 'text' : 'title'];
}
