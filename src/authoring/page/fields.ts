/** The values that a row shows, as properties, and the one that tells it from the other rows. */
import { closest, isRendered, matches, ownText } from '../../engine/dom';
import { isSecretField } from '../../engine/query/secret-field';

import type { Extractor } from '../../ir/types';
import { extractorOf } from '../readings';
import type { Reading } from '../types';
import { freeName, pascalCase, snakeCase } from '../words';
import { columnsOf } from './columns';
import { attributeSelector, identifiersOf } from './features';
import { partField, searchInRow, type Field } from './field';
import { fieldWords } from './field-names';
import { BUTTON, CELL, CHECKBOX, CONTROL, FIELD, REAL_LINK } from './kinds';
import { propertiesOf } from './known';
import type { Lens } from './lens';
import type { RowSet } from './rows';
import type { Search } from './selectors';

/** What a search has found in a sentence is a part of that sentence. */
const HIGHLIGHT = 'mark,[class*=highlight i],:is(b,strong,em):is([class*=hit i],[class*=match i])';
const MAX_FIELDS = 16;
const ROWS_SEARCHED = 5;
const ROWS_COMPARED = 200;

/** `[aria-label^="Delete"]` for a control labelled "Delete Buy milk". */
export function labelStem(element: Element, data: string): string | undefined {
  const label = element.getAttribute('aria-label') ?? '';
  const stem = data && label.includes(data) ? label.slice(0, label.indexOf(data)).trim() : '';
  return /\p{L}/u.test(stem) ? attributeSelector('aria-label', stem, '^=') : undefined;
}

interface Value {
  element: Element;
  reading: Reading;
}

/** The elements under this one that hold a value, in document order. */
function valuesIn(lens: Lens, element: Element): Value[] {
  const as = (reading: Reading): Value[] => [{ element, reading }];
  if (matches(element, CHECKBOX)) return as('checked');
  if (matches(element, 'svg') || !(element.checkVisibility() || isRendered(element))) return [];
  if (matches(element, FIELD)) return isSecretField(element) ? [] : as('value');
  const link = matches(element, REAL_LINK) ? as('href') : [];
  const below = (): Value[] => lens.children(element).flatMap((child) => valuesIn(lens, child));
  const parts = lens.select('*', element);
  if (!/[\p{L}\p{N}]/u.test(ownText(element))) {
    // An empty cell is a column all the same.
    return matches(element, CELL) && !parts.length ? as('text') : [...below(), ...link];
  }
  const isMixed =
    matches(element, '[aria-label],[aria-labelledby]') ||
    parts.some((part) => matches(part, CONTROL) || (identifiersOf(part).length && !matches(part, HIGHLIGHT)));
  return [...(isMixed ? [...as('raw_text'), ...below()] : as('text')), ...link];
}

const isText = (reading?: Reading): boolean => reading === 'text' || reading === 'raw_text';

function newField(lens: Lens, { element, reading }: Value, rows: RowSet, search: Search): Field {
  const words = fieldWords(lens, element, reading, rows);
  const field = { name: words.join('_'), reading };
  if (element === rows.element) return { draft: field, extractor: extractorOf(field) };
  const name = pascalCase(reading === 'href' ? ['link'] : field.name === 'checked' ? ['checkbox'] : words);
  return partField(lens, field, element, name, rows, search);
}

/** The corpus's own properties of the row, then whatever else its first rows show. */
function partsOf(lens: Lens, rows: RowSet): Field[] {
  const known = propertiesOf(lens, rows.component);
  const fields: Field[] = known.map(({ name, extractor }) => ({ draft: { name }, extractor }));
  const column = (extractor: Extractor): string[] => rows.sample.map((row) => lens.read(row, extractor));
  const knownColumns = known.map(({ extractor }) => column(extractor).join('\n'));
  for (const row of rows.sample.slice(0, ROWS_SEARCHED)) {
    const values = valuesIn(lens, row).slice(0, MAX_FIELDS * 2);
    const here = { ...rows, element: row };
    const data = values.map(({ element, reading }) => lens.read(element, reading));
    const search = searchInRow(lens, here, data);
    for (const value of values) {
      const readsIt = ({ draft: { reading }, extractor: { within } }: Field): boolean =>
        (reading === value.reading || (isText(reading) && isText(value.reading))) &&
        (within ? lens.select(within, row)[0] : row) === value.element;
      if (fields.length >= MAX_FIELDS || fields.some(readsIt)) continue;
      const field = newField(lens, value, here, search);
      const texts = column(field.extractor);
      // The caption of a button, and the "from" before each price, are the same in every row.
      const isFixed = isText(value.reading) && new Set(texts.filter(Boolean)).size < 2;
      const button = closest(value.element, (one) => one === row || matches(one, BUTTON))!;
      const isCaption = button !== row && button.textContent.trim() === value.element.textContent.trim();
      const isTaken = (name: string): boolean => fields.some(({ draft }) => draft.name === name);
      const isPartsName = (part: Value): boolean =>
        part.element !== value.element &&
        value.element.contains(part.element) &&
        fieldWords(lens, part.element, part.reading, here).join('_') === field.draft.name;
      const isNameless = field.draft.name === 'text' || isTaken(field.draft.name) || values.some(isPartsName);
      const isFiller = rows.sample.length > 1 && values.length > 1 && isNameless;
      if ((isFixed && (isCaption || isFiller)) || knownColumns.includes(texts.join('\n'))) continue;
      field.draft.name = freeName(field.draft.name, isTaken, '_');
      fields.push(field);
    }
  }
  return fields;
}

export function fieldsOf(lens: Lens, rows: RowSet): Field[] {
  return lens.remember(rows.element, `fields ${rows.component.selector}`, () =>
    rows.table ? columnsOf(lens, rows) : partsOf(lens, rows),
  );
}

/** Whether no other row has the same value. */
export function isDistinct(lens: Lens, { extractor }: Field, { element, all }: RowSet): boolean {
  const value = lens.read(element, extractor);
  return all.slice(0, ROWS_COMPARED).every((row) => row === element || lens.read(row, extractor) !== value);
}

/** The field that a caller would name a row by. */
export function keyField(lens: Lens, rows: RowSet): Field | undefined {
  const counts = (field: Field): boolean =>
    rows.all.slice(0, ROWS_COMPARED).every((row, at) => parseInt(lens.read(row, field.extractor)) === at + 1);
  const score = (field: Field, at: number): number => {
    const { name, reading, child } = field.draft;
    // A table leads with what its rows are known by, unless that only numbers them.
    const leads = rows.table && (at === 0 || name === snakeCase(rows.component.name)) && !counts(field);
    const values = rows.sample.map((row) => lens.read(row, field.extractor));
    const value = values[0]!;
    if (!value || field.extractor.kind === 'exists' || /^(true|false)$/.test(value)) return -Infinity;
    return (
      (new Set(values.filter(Boolean)).size / values.length) * 10 +
      (isDistinct(lens, field, rows) ? 10 : 0) +
      (/(^|_)(title|name|label|subject|id|number|sku|code|email)$/.test(name) ? 4 : 0) +
      (/\p{L}{2}/u.test(value) ? 2 : 0) +
      (leads ? 3 : 0) +
      (reading ? 0 : 1) -
      (child?.unstable ? 0.5 : 0) -
      (value.length > 80 ? 4 : 0) -
      (reading === 'href' || field.extractor.kind === 'state' ? 8 : 0)
    );
  };
  const scored = fieldsOf(lens, rows).map((field, at) => ({ field, score: score(field, at) }));
  return scored.filter(({ score }) => score > -Infinity).sort((a, b) => b.score - a.score)[0]?.field;
}
