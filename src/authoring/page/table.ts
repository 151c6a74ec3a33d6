/** Finds the rows of a table, and a selector for those and no others. */
import { boxOf, closest, isRendered, matches, ownText, parentOf } from '../../engine/dom';
import { tableOf, type Grid } from '../../engine/query/grid';
import type { SelectorChoice } from '../types';
import { identifiersOf } from './features';
import type { Lens } from './lens';
import { selectorsFor } from './selectors';

export interface Table {
  element: Element;
  grid: Grid;
  /** The records that it shows. */
  rows: Element[];
}

/** Neither a row that a filter has hidden, nor a line across the table such as "No matching records". */
const NO_FILLER = ':not([hidden], [style*="display: none"]):not(:has(> [colspan]:only-child))';
const ROWS_JUDGED = 20;

export const hasShownHeaders = ({ headers }: Grid): boolean =>
  headers.some((line) => line.some((header) => header && isRendered(header)));

function recordsOf({ body }: Grid): Element[] {
  const isRecord = (row: Element): boolean =>
    row.childElementCount > 0 &&
    matches(row, `:not(tfoot > *)${NO_FILLER}`) &&
    (boxOf(row).height > 0 || isRendered(row));
  // Of a row that is drawn in parts, the first stands for all.
  const parts = Map.groupBy([...body.keys()].filter(isRecord), (row) => body.get(row));
  return Array.from(parts.values(), ([first]) => first!);
}

/** With no headers to go by, a cell that holds several named values is only layout. */
function isLayout(lens: Lens, { grid, rows }: Table): boolean {
  const isNamedValue = (part: Element): unknown => identifiersOf(part).length && part.textContent.trim();
  const isComposite = (cell?: Element): unknown =>
    cell && lens.select('*', cell).filter((part) => isNamedValue(part) && ownText(part)).length > 1;
  return (
    !hasShownHeaders(grid) && rows.slice(0, ROWS_JUDGED).some((row) => grid.body.get(row)!.some(isComposite))
  );
}

/** The table of data that an element is in. */
export function tableAround(lens: Lens, inner: Element): Table | undefined {
  const element = tableOf(inner);
  if (!element || matches(element, '[role=presentation],[role=none]')) return undefined;
  return lens.remember(element, 'table', () => {
    const grid = lens.gridOf(element);
    const table = { element, grid, rows: recordsOf(grid) };
    return grid.body.size && !isLayout(lens, table) ? table : undefined;
  });
}

/** The record that an element is a part of. */
export function recordAround({ rows, grid }: Table, element: Element): Element | undefined {
  const row = closest(element, (one) => grid.body.has(one));
  return row ? rows.find((one) => grid.body.get(one) === grid.body.get(row)) : undefined;
}

/** A class or a state that all of the unwanted rows have, and no record does. */
function exclusionOf(unwanted: Element[], rows: Element[]): string {
  const classes = [...unwanted[0]!.classList].map((name) => `.${CSS.escape(name)}`);
  const mark = ['[aria-hidden="true"]', ...classes].find(
    (one) => unwanted.every((row) => matches(row, one)) && !rows.some((row) => matches(row, one)),
  );
  return mark ? `:not(${mark})` : '';
}

/** Best first. Each starts from the table, or from the part of it that holds the records. */
export function rowSelectors(lens: Lens, { element, grid, rows }: Table, scope?: Element): SelectorChoice[] {
  const wanted = new Set(rows);
  const isHtml = element.localName === 'table';
  const hasHeaderInBody = grid.headers.some(([first]) => first?.closest('tbody')?.parentElement === element);
  const row = isHtml
    ? `tr${hasHeaderInBody ? ':has(> td)' : ''}${NO_FILLER}`
    : '[role="row"]:has([role$="cell"])';
  const from = (anchor: Element, path: string): SelectorChoice[] =>
    selectorsFor(lens, anchor, { scope, limit: 3 }).map((choice) => {
      let selector = `${choice.selector} ${path}`;
      const unwanted = lens.select(selector, scope).filter((one) => !wanted.has(one));
      if (unwanted.length) selector += exclusionOf(unwanted, rows);
      return { ...choice, selector, matches: lens.select(selector, scope).length };
    });
  const isExact = ({ selector, matches }: SelectorChoice): boolean =>
    matches === rows.length && lens.select(selector, scope).every((one) => wanted.has(one));
  const whole = from(element, isHtml ? `> ${element.querySelector('tbody') ? 'tbody > ' : ''}${row}` : row);
  const exact = whole.some(isExact) || !rows.length ? whole : from(parentOf(rows[0]!)!, `> ${row}`);
  return exact.some(isExact) ? exact.filter(isExact) : whole;
}
