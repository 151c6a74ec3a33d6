/** A table as a grid: each row's cells by column, with a cell that spans in every place that it covers. */
import { closest, matches, member, nearest, ownText, parentOf } from '../dom';
import { selectAll } from './select';
import type { Tree } from './tree';

export const TABLE = 'table,[role=table],[role=grid],[role=treegrid]';
const ROW = 'tr,[role=row]';
const CELL = '[role=cell],[role=gridcell],[role=rowheader],[role=columnheader]';
const NO_CELL = 'script,template,input,form';
const PLACED = '[rowspan],[colspan],[aria-rowspan],[aria-colspan],[aria-colindex]';
/** The limit that HTML sets. */
const MAX_COLUMNS = 1000;
/** Between the headers of a column, outermost first. */
export const HEADER_SEPARATOR = ' > ';

type Line = (Element | undefined)[];

export interface Grid {
  headers: Line[];
  /** By row. The parts of a row that is split for pinned columns share one line. */
  body: Map<Element, Line>;
  /** The columns that have been looked up. */
  columns: Map<string, number>;
}

export const tableOf = (element: Element | null): Element | null =>
  // The browser's own search is quicker, but stops at a shadow root.
  (element && nearest(element, TABLE)) ?? closest(element, (one) => matches(one, TABLE));

const spanOf = (cell: Element, name: string): number =>
  Number(cell.getAttribute(name) ?? cell.getAttribute(`aria-${name}`) ?? 1) || 0;

/** Several times faster than `children`, whose iterator and live list cost more than the cells. */
function childElementsOf(row: Element): Element[] {
  const cells: Element[] = [];
  for (let cell = row.firstElementChild; cell; cell = member(cell, 'nextElementSibling')) cells.push(cell);
  return cells;
}

function layOut(tree: Tree, table: Element): Grid {
  const grid: Grid = { headers: [], body: new Map(), columns: new Map() };
  const lines = new Map<unknown, Line>();
  // One search spares asking each of thousands of cells.
  const unusual = new Set(selectAll(tree, table, `${NO_CELL},${PLACED}`));
  let hanging: { cell: Element; at: number; left: number }[] = [];
  for (const row of selectAll(tree, table, ROW).filter((one) => tableOf(one) === table)) {
    const place = row.getAttribute('aria-rowindex') ?? row;
    const line = lines.get(place) ?? [];
    lines.set(place, line);
    // A span ends with its group of rows.
    hanging = hanging.filter((span) => --span.left && parentOf(row)!.contains(span.cell));
    for (const { cell, at } of hanging) line[at] = cell;
    const cells = matches(row, 'tr') ? childElementsOf(row) : selectAll(tree, row, CELL);
    let at = 0;
    for (const cell of cells) {
      while (line[at]) at++;
      if (!unusual.has(cell)) {
        line[at++] = cell;
        continue;
      }
      if (matches(cell, NO_CELL)) continue;
      at = Number(cell.getAttribute('aria-colindex') ?? at + 1) - 1;
      const left = spanOf(cell, 'rowspan');
      for (const end = Math.min(at + (spanOf(cell, 'colspan') || 1), MAX_COLUMNS); at < end; at++) {
        line[at] = cell;
        if (left !== 1) hanging.push({ cell, at, left });
      }
    }
    const isHeader = (cell: Element): boolean => matches(cell, 'th:not([scope=row]),[role=columnheader]');
    const heads =
      !grid.body.size &&
      cells.some(isHeader) &&
      cells.every((cell) => isHeader(cell) || !cell.textContent.trim());
    if (!matches(row, 'thead > *') && !heads) grid.body.set(row, line);
    else if (!grid.headers.includes(line)) grid.headers.push(line);
  }
  return grid;
}

/** A header that stays put while the rows scroll is a table of its own, just before theirs. */
function headersBefore(tree: Tree, table: Element): Line[] {
  let box = parentOf(table);
  for (let level = 0; box && level < 4; level++, box = parentOf(box)) {
    const tables = selectAll(tree, box, TABLE);
    const before = tables[tables.indexOf(table) - 1];
    const grid = before && layOut(tree, before);
    if (grid) return grid.body.size ? [] : grid.headers;
  }
  return [];
}

const grids = new WeakMap<Tree, Map<Element, Grid>>();

/** The grid of the table that a row is in. It is laid out once for each look at the page. */
export function gridOf(tree: Tree, row: Element): Grid | undefined {
  const table = tableOf(row);
  if (!table) return undefined;
  if (!grids.has(tree)) grids.set(tree, new Map());
  let grid = grids.get(tree)!.get(table);
  if (!grid) {
    grids.get(tree)!.set(table, (grid = layOut(tree, table)));
    if (!grid.headers.length) grid.headers = headersBefore(tree, table);
  }
  return grid;
}

/** Without the arrows that come and go as a table is sorted. */
export const headerText = (text: string): string => text.replace(/[\s\p{So}\u2190-\u21ff]+/gu, ' ').trim();

/** The one column that a path names: `Units`, `Sales > Units`, or by its place, `#3`. Otherwise -1. */
export function findColumn({ headers }: Grid, path: string): number {
  if (/^#\d+$/.test(path)) return Number(path.slice(1)) - 1;
  const names = path.split(HEADER_SEPARATOR).map(headerText);
  const says = (header: Element | undefined, name: string): unknown =>
    header &&
    [header, ...header.querySelectorAll('*')].some((part) =>
      [part.textContent, ownText(part)].some((text) => headerText(text) === name),
    );
  const found = Array.from(headers.at(-1) ?? [], (_, at) => at).filter((at) =>
    names.every((name) => headers.some((line) => says(line[at], name))),
  );
  return found.length === 1 ? found[0]! : -1;
}

/** A row's cell in a column. One that spans columns belongs to the first of them. */
export function cellOf(tree: Tree, row: Element, path: string): Element | undefined {
  const grid = gridOf(tree, row);
  const line = grid?.body.get(row);
  if (!line) return undefined;
  const { columns } = grid!;
  if (!columns.has(path)) columns.set(path, findColumn(grid!, path));
  const at = columns.get(path)!;
  return line[at] === line[at - 1] ? undefined : line[at];
}

/** A cell's text less what is there only for screen readers, unless that is all that it says. */
export function withoutUnseen(cell: Element, text: string): string {
  const parts = cell.firstElementChild ? [...cell.querySelectorAll<HTMLElement>('*')] : [];
  const unseen = parts.filter(({ offsetWidth, offsetHeight }) => offsetWidth === 1 && offsetHeight === 1);
  return unseen.reduce((rest, { innerText }) => rest.replace(innerText, ''), text).trim() || text;
}
