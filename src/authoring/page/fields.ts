/** The values that a row shows, as properties, and the one that tells it from the other rows. */
import { closest, isRendered, matches } from '../../engine/dom';
import { isSecretField } from '../../engine/secret-field';
import { ownText } from '../../engine/text';
import type { Extractor } from '../../ir/types';
import { READINGS } from '../readings';
import type { ComponentDraft, FieldDraft, Reading } from '../types';
import { freeName, nameWords, pascalCase, wordsOf } from '../words';
import { attributeSelector, type Feature } from './features';
import { BUTTON, CELL, CHECKBOX, CONTROL, FIELD, HEADING, LINK } from './kinds';
import { draft, knownFor, propertiesOf, reuse } from './known';
import type { Lens } from './lens';
import { tellingIdentifiers } from './names';
import type { RowSet } from './rows';
import { selectorsFor, type Search } from './selectors';

export interface Field {
  draft: FieldDraft;
  extractor: Extractor;
}

const MAX_FIELDS = 16;
const ROWS_SEARCHED = 5;
const ROWS_COMPARED = 200;

/** How to find a part of a row in every row: by nothing that belongs to this row's data. */
export function searchInRow(lens: Lens, { element, sample }: RowSet, data: string[]): Search {
  const slugs = data.map((value) => `-${wordsOf(value).join('-')}-`).filter((slug) => slug.length > 2);
  const holdsData = ({ text }: Feature): boolean =>
    data.includes(text) || slugs.some((slug) => `-${wordsOf(text).join('-')}-`.includes(slug));
  const shareOf = (selector: string): number =>
    sample.filter((row) => lens.select(selector, row).length).length / sample.length;
  const isInOtherRows = ({ selector }: Feature): boolean => shareOf(selector) > 1 / sample.length;
  const isOneRowsOwn = (feature: Feature): boolean =>
    /^(#|\[(href|alt|for)=)/.test(feature.selector) || (feature.basis !== 'class' && holdsData(feature));
  return {
    scope: element,
    allows: (feature) => !isOneRowsOwn(feature) || isInOtherRows(feature),
    penalty: (selector) => (1 - shareOf(selector)) * 20,
  };
}

/** `[aria-label^="Delete"]` for a control labelled "Delete Buy milk". */
export function labelStem(element: Element, data: string): string | undefined {
  const label = element.getAttribute('aria-label') ?? '';
  const stem = data && label.includes(data) ? label.slice(0, label.indexOf(data)).trim() : '';
  return /\p{L}/u.test(stem) ? attributeSelector('aria-label', stem, '^=') : undefined;
}

/** The elements of a row that hold a value, in document order. */
function valuesIn(lens: Lens, element: Element, row: Element): [Element, Reading][] {
  if (
    matches(element, 'script,style,svg,slot') ||
    (lens.isPrivate(element) && !lens.children(element).length)
  )
    return [];
  if (matches(element, CHECKBOX)) return [[element, 'checked']];
  if (!element.checkVisibility() && !isRendered(element)) return [];
  if (matches(element, FIELD)) return isSecretField(element) ? [] : [[element, 'value']];
  const link: [Element, Reading][] = matches(element, 'a[href]:not([href="#"])') ? [[element, 'href']] : [];
  const below = (): [Element, Reading][] =>
    lens.children(element).flatMap((child) => valuesIn(lens, child, row));
  if (!/[\p{L}\p{N}]/u.test(ownText(element))) {
    // An empty cell is a column all the same.
    const inside = below();
    return [
      ...(inside.length || !matches(element, CELL) || lens.select(CONTROL, element).length
        ? inside
        : [[element, 'text'] as [Element, Reading]]),
      ...link,
    ];
  }
  const hasParts = lens
    .select('*', element)
    .some((one) => matches(one, CONTROL) || tellingIdentifiers(one).length);
  const isRenamed = matches(element, '[aria-label],[aria-labelledby]');
  return hasParts || isRenamed ? [[element, 'raw_text'], ...below(), ...link] : [[element, 'text'], ...link];
}

function columnHeader(lens: Lens, element: Element, row: Element): string | undefined {
  const cell = closest(element, (one) => one.parentElement === row);
  const table = closest(row, (one) => matches(one, 'table,[role=table],[role=grid]'));
  if (!cell || !table || !matches(cell, CELL)) return undefined;
  const [first] = lens.select('thead :is(th,td),th,[role=columnheader]', table);
  const header =
    first?.parentElement !== row && first?.parentElement?.children[[...row.children].indexOf(cell)];
  return header ? lens.read(header) : undefined;
}

function fieldWords(lens: Lens, element: Element, reading: Reading, row: RowSet): string[] {
  if (reading === 'href') return ['url'];
  const rowWords = wordsOf(row.component.name);
  const named = closest(
    element,
    (one) =>
      one === row.element || tellingIdentifiers(one).length || one.parentElement!?.childElementCount > 1,
  );
  const isShared = (text: string): boolean => !wordsOf(lens.read(element)).includes(wordsOf(text).at(-1)!);
  const identifier = named && named !== row.element ? tellingIdentifiers(named).find(isShared) : undefined;
  const own = wordsOf(identifier?.split('__').at(-1) ?? '').filter(
    (word) => !rowWords.includes(word) && word !== 'card',
  );
  const words = nameWords(columnHeader(lens, element, row.element));
  if (words.length) return words;
  if (reading === 'checked') return ['checked'];
  if (own.length) return nameWords(own.join(' '));
  if (reading === 'value') return ['value'];
  if (element.localName === 'time') return ['time'];
  if (/^\p{Sc}\s?\d|\d\s?\p{Sc}$/u.test(lens.read(element))) return ['price'];
  const isTitle = closest(element, (one) => one === row.element || matches(one, `${HEADING},${LINK},label`));
  return [isTitle === row.element ? 'text' : 'title'];
}

function extractorOf(reading: Reading, child?: ComponentDraft): Extractor {
  return { ...READINGS[reading].extractor, within: child?.selector };
}

/** The corpus's own properties of the row, then whatever else its first rows show. */
export function fieldsOf(lens: Lens, rows: RowSet): Field[] {
  const fields: Field[] = propertiesOf(lens, rows.component).map(({ name, extractor }) => ({
    draft: { name },
    extractor,
  }));
  const knownFields = [...fields];
  const column = (extractor: Extractor): string[] => rows.sample.map((row) => lens.read(row, extractor));
  for (const row of rows.sample.slice(0, ROWS_SEARCHED)) {
    const values = valuesIn(lens, row, row).slice(0, MAX_FIELDS * 2);
    const here = { ...rows, element: row };
    const search = searchInRow(
      lens,
      here,
      values.map(([element, reading]) => lens.read(element, reading)),
    );
    for (const [element, reading] of values) {
      const readsIt = ({ draft }: Field): boolean =>
        (draft.reading === reading ||
          (draft.reading?.endsWith('text') === true && reading.endsWith('text'))) &&
        (draft.child ? lens.select(draft.child.selector, row)[0] : row) === element;
      if (fields.length >= MAX_FIELDS || fields.some(readsIt)) continue;
      const words = fieldWords(lens, element, reading, here);
      const known = knownFor(lens, element, (found) => found.length === 1, here);
      const [choice] = element === row ? [] : selectorsFor(lens, element, search);
      const childName = pascalCase(
        reading === 'href' ? ['link'] : reading === 'checked' ? ['checkbox'] : words,
      );
      const child = choice && draft(childName, choice);
      const extractor = extractorOf(reading, child);
      const texts = column(extractor);
      // The label of a button, and the "from" before each price, are the same in every row.
      const isFixed = texts.every((text) => !text || text === texts.find(Boolean));
      const isCaption = closest(element, (one) => one === row || matches(one, BUTTON)) !== row;
      const isFiller = rows.sample.length > 1 && words[0] === 'text' && values.length > 1;
      if (reading.endsWith('text') && isFixed && (isCaption || isFiller)) continue;
      if (knownFields.some((field) => column(field.extractor).join('\n') === texts.join('\n'))) continue;
      const name = freeName(words.join('_'), (name) => fields.some(({ draft }) => draft.name === name), '_');
      fields.push({
        draft: {
          name,
          reading,
          child: child && known ? { ...reuse(known), selector: child.selector } : child,
        },
        extractor,
      });
    }
  }
  return fields;
}

/** Whether no other row has the same value. */
export function isDistinct(lens: Lens, { extractor }: Field, { element, all }: RowSet): boolean {
  const value = lens.read(element, extractor);
  return all.slice(0, ROWS_COMPARED).every((row) => row === element || lens.read(row, extractor) !== value);
}

/** The field that a caller would name a row by. */
export function keyField(lens: Lens, rows: RowSet): Field | undefined {
  const score = (field: Field): number => {
    const { name, reading, child } = field.draft;
    const values = rows.sample.map((row) => lens.read(row, field.extractor));
    const value = values[0]!;
    if (!value || field.extractor.kind === 'exists' || /^(true|false)$/.test(value)) return -Infinity;
    return (
      (new Set(values.filter(Boolean)).size / values.length) * 10 +
      (isDistinct(lens, field, rows) ? 10 : 0) +
      (/(^|_)(title|name|label|subject|id|number|sku|code|email)$/.test(name) ? 4 : 0) +
      (/\p{L}{2}/u.test(value) ? 2 : 0) +
      (reading ? 0 : 1) -
      (child?.unstable ? 0.5 : 0) -
      (value.length > 80 ? 4 : 0) -
      (reading === 'href' || field.extractor.kind === 'state' ? 8 : 0)
    );
  };
  const scored = fieldsOf(lens, rows).map((field) => ({ field, score: score(field) }));
  return scored.filter(({ score }) => score > -Infinity).sort((a, b) => b.score - a.score)[0]?.field;
}
