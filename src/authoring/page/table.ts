/** Finds the rows of a table, and a selector for those and no others. */
import { closest, isRendered, matches, ownText, parentOf, rawTextOf } from '../../engine/dom';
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
const RECORD = `:not(tfoot > *)${NO_FILLER}`;
const ROWS_JUDGED = 20;

export const hasShownHeaders = ({ headers }: Grid): boolean =>
  headers.some((line) => line.some((header) => header && isRendered(header)));

function recordsOf({ body }: Grid): Element[] {
  const isRecord = (row: Element): boolean =>
    row.firstElementChild !== null &&
    matches(row, RECORD) &&
    ((row as HTMLElement).offsetHeight > 0 || isRendered(row));
  // Of a row that is drawn in parts, the first stands for all.
  const firsts = new Map<unknown, Element>();
  for (const [row, line] of body) if (!firsts.has(line) && isRecord(row)) firsts.set(line, row);
  return [...firsts.values()];
}

/** With no headers to go by, a cell that holds several named values is only layout. */
function isLayout(lens: Lens, { grid, rows }: Table): boolean {
  const isNamedValue = (part: Element): unknown => identifiersOf(part).length && rawTextOf(part).trim();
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
  // Each selector of an anchor finds that alone, so the rows are searched for with only one of them.
  const from = (anchor: Element, path: string): { choices: SelectorChoice[]; isExact: boolean } => {
    const anchors = selectorsFor(lens, anchor, { scope, limit: 3 });
    const find = (rest: string): Element[] => lens.select(`${anchors[0]!.selector} ${rest}`, scope);
    const unwanted = find(path).filter((one) => !wanted.has(one));
    const rest = unwanted.length ? path + exclusionOf(unwanted, rows) : path;
    const found = find(rest);
    return {
      choices: anchors.map((one) => ({ ...one, selector: `${one.selector} ${rest}`, matches: found.length })),
      isExact: found.length === rows.length && found.every((one) => wanted.has(one)),
    };
  };
  const whole = from(element, isHtml ? `> ${element.querySelector('tbody') ? 'tbody > ' : ''}${row}` : row);
  const part = whole.isExact || !rows.length ? whole : from(parentOf(rows[0]!)!, `> ${row}`);
  return (part.isExact ? part : whole).choices;
}
