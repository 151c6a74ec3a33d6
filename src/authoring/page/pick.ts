/** What the picker makes of an element. */
import { closest, contains, matches, nearest } from '../../engine/dom';
import { inShownOrder } from '../../engine/query/order';
import { isSecretField } from '../../engine/query/secret-field';
import type { Picked, PickedList, Reading, RepairRequest, SelectorChoice } from '../types';
import { testList, testValue } from './differences';
import { componentFor } from './control';
import { fieldsOf, keyField } from './fields';
import { CHECKBOX, CONTROL, FIELD } from './kinds';
import { draft, knownFor, ownField, reuse } from './known';
import type { Lens } from './lens';
import { refusalAt } from './messages';
import { componentName } from './names';
import { pagerOf } from './pager';
import { placeOf } from './place';
import { describeRows, findRow, tableRow, withTwins, type Row } from './rows';
import { gist, seenText } from './seen';
import { selectorsFor } from './selectors';
import { hasShownHeaders, tableAround } from './table';
import { rowAround } from './target';

const ALTERNATIVES = 4;
const PREVIEW_ROWS = 50;
/** A link with more in it than this is a card, whose parts can be picked. */
const MAX_CONTROL_PARTS = 5;

/** A click on an icon or a caption means its control. */
export function pickable(hit: Element): Element {
  const control = closest(hit, (one) => matches(one, CONTROL));
  if (control && control.querySelectorAll('*').length <= MAX_CONTROL_PARTS) return control;
  return nearest(hit, 'svg') ?? hit;
}

/** The name that the corpus has for an element, or else the one that it would get. */
export function captionFor(lens: Lens, element: Element): { text: string; isKnown: boolean } {
  const known = knownFor(lens, element, () => true);
  const text = known ? [...known.ancestors, known.name].join(' ') : `+ ${componentName(lens, element)}`;
  return { text, isKnown: Boolean(known) };
}

/** The rows of a list that was itself picked, or of a table whose header or empty body was. */
function rowsIn(lens: Lens, list: Element): Row | undefined {
  const table = tableAround(lens, list);
  if (table && hasShownHeaders(table.grid)) return tableRow(table, table.rows[0] ?? list);
  const [first] = matches(list, 'table') ? lens.select('tr:has(td)', list) : lens.children(list);
  const row = first && findRow(lens, first);
  return row && row.element === first && row.sample.length > 1 ? row : undefined;
}

function listAt(lens: Lens, element: Element): PickedList | undefined {
  const row = rowAround(lens, element) ?? rowsIn(lens, element);
  if (!row) return undefined;
  const rows = describeRows(lens, row);
  const fields = fieldsOf(lens, rows);
  if (!fields.length) return undefined;
  const isControl = element !== row.element && contains(row.element, element) && matches(element, CONTROL);
  const key = isControl && keyField(lens, rows);
  return {
    component: rows.component,
    choices: rows.choices,
    fields: fields.map(({ draft }) => draft),
    count: rows.all.length,
    preview: inShownOrder(rows.all)
      .slice(0, PREVIEW_ROWS)
      .map((one) => fields.map(({ extractor }) => lens.read(one, extractor))),
    differences: testList(lens, rows, fields),
    pager: pagerOf(lens, rows),
    control: isControl
      ? componentFor(lens, element, rows, key ? lens.read(row.element, key.extractor) : '')
      : undefined,
  };
}

/** The way to read an element that gives what it shows. */
function readingOf(lens: Lens, element: Element): Reading {
  if (matches(element, CHECKBOX)) return 'checked';
  if (matches(element, FIELD)) return 'value';
  const readings: Reading[] = ['text', 'inner_text', 'raw_text', 'title'];
  const seen = gist(seenText(lens, element));
  return readings.find((reading) => gist(lens.read(element, reading)) === seen) ?? 'text';
}

export function pick(lens: Lens, element: Element): Picked {
  // A title that repeats a value changes with it.
  const shown = matches(element, CONTROL) ? '' : lens.read(element);
  const choices = selectorsFor(lens, element, { limit: ALTERNATIVES, allows: ({ text }) => text !== shown });
  const known = knownFor(lens, element, (found) => found.length === 1);
  const component = known ? reuse(known) : draft(componentName(lens, element), choices[0]!);
  const reading = readingOf(lens, element);
  const isSecret = matches(element, FIELD) && isSecretField(element);
  const value = isSecret ? '' : lens.read(element, reading);
  return {
    ...placeOf(lens),
    component,
    choices,
    field: ownField(lens, component, reading.endsWith('text') ? 'text' : reading, reading),
    value,
    differences: isSecret ? [] : testValue(lens, element, value),
    refusal: refusalAt(lens, element),
    list: listAt(lens, element),
  };
}

/** What was meant by a click in a component whose children may have been renamed too. A control holds none. */
function holderOf(lens: Lens, element: Element, childSelectors: string[], scope?: Element): Element {
  const nearest = (test: (one: Element) => boolean): Element | undefined => {
    const isOutside = (one: Element): boolean => one === scope || one.localName === 'body';
    const found = closest(element, (one) => isOutside(one) || test(one));
    return found && !isOutside(found) ? found : undefined;
  };
  const held = (one: Element): number =>
    childSelectors.filter((selector) => lens.select(selector, one).length).length;
  const holder =
    nearest((one) => held(one) * 2 >= childSelectors.length) ??
    (matches(element, `${CONTROL},${FIELD}`)
      ? nearest((one) => held(one) > 0 || matches(one, 'form,fieldset,dialog'))
      : element);
  if (!holder) throw new Error('This component holds others. Click the element around them.');
  return holder;
}

/** New selectors for a component, from a click on it or, if it has children, on anything in it. */
export function repick(lens: Lens, element: Element, request: RepairRequest): SelectorChoice[] {
  const { parentLocators, childSelectors, repeated } = request;
  const parents = parentLocators.length ? lens.select(parentLocators.join()) : [];
  const scope = closest(element, (one) => one !== element && parents.includes(one)) ?? undefined;
  if (parentLocators.length && !scope) throw new Error('That element is not inside the parent component.');
  const isWhole = !childSelectors.length && matches(element, CONTROL);
  const row = repeated && (isWhole ? withTwins(element) : findRow(lens, element));
  if (row && row.element !== scope && (!scope || closest(row.element, (one) => one === scope))) {
    return describeRows(lens, row, scope && { element: scope, component: { name: '', selector: '' } })
      .choices;
  }
  const owner = childSelectors.length ? holderOf(lens, element, childSelectors, scope) : element;
  const missesOf = (selector: string): number =>
    parents.filter((one) => !lens.select(selector, one).length).length;
  return selectorsFor(lens, owner, {
    scope,
    limit: ALTERNATIVES,
    penalty: scope && ((selector) => (missesOf(selector) / parents.length) * 20),
  });
}
