/** What to call a value that a row shows. */
import { closest, matches, parentOf } from '../../engine/dom';
import type { Reading } from '../types';
import { MAX_WORDS, nameWords, wordsOf } from '../words';
import { identifiersOf } from './features';
import { CELL, HEADING, LINK } from './kinds';
import type { Lens } from './lens';
import type { RowSet } from './rows';

function columnHeader(lens: Lens, element: Element, row: Element): string | undefined {
  const cell = closest(element, (one) => one.parentElement === row);
  const table = closest(row, (one) => matches(one, 'table,[role=table],[role=grid]'));
  if (!cell || !table || !matches(cell, CELL)) return undefined;
  const headers = lens.select('thead td,th,[role=columnheader]', table)[0]?.parentElement;
  const header = headers !== row && headers?.children[[...row.children].indexOf(cell)];
  return header ? lens.read(header) : undefined;
}

/** From the classes of the element and of the wrappers that hold nothing else. */
function authorsWords(lens: Lens, element: Element, { element: row, component }: RowSet): string[] {
  const identifiers: string[] = [];
  for (let one = element; one !== row; one = parentOf(one)!) {
    identifiers.push(...identifiersOf(one));
    if (lens.children(parentOf(one)!).length > 1) break;
  }
  const rowWords = ['card', 'item', ...wordsOf(component.name)];
  const value = wordsOf(lens.read(element));
  // In `<b class="badge overdue">Overdue</b>`, the second class is the value and not its name.
  const names = identifiers.filter((text) => !value.includes(wordsOf(text).at(-1)!));
  const best = names.find((text) => rowWords.includes(wordsOf(text)[0]!)) ?? names[0] ?? '';
  return wordsOf(best.split('__').at(-1)!).filter((word) => !rowWords.includes(word));
}

export function fieldWords(lens: Lens, element: Element, reading: Reading, rows: RowSet): string[] {
  if (reading === 'href') return ['url'];
  const header = nameWords(columnHeader(lens, element, rows.element));
  if (header.length) return header;
  if (reading === 'checked') return ['checked'];
  const own = authorsWords(lens, element, rows);
  if (own.length && own.length <= MAX_WORDS) return nameWords(own.join(' '));
  if (reading === 'value') return ['value'];
  if (element.localName === 'time') return ['time'];
  if (/^\p{Sc}\s?\d|\d\s?\p{Sc}$/u.test(lens.read(element))) return ['price'];
  const title = closest(element, (one) => one === rows.element || matches(one, `${HEADING},${LINK},label`));
  return [title === rows.element ? 'text' : 'title'];
}
