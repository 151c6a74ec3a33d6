/** What a run that pages through a list carries to the next document. It is plain data. */
import { rawTextOf } from '../dom';
import type { Row } from '../../ir/types';

/** A result so far. */
export interface Gathered {
  data: Row;
  /** How many of its lists are whole. */
  finished: number;
  /** For `message`, one for each topic. */
  remarks: Record<string, string>;
  isTruncated?: boolean;
}

/** A row's text as a digest, and its fields unless a predicate leaves it out. */
export type Entry = [key: number, item: Row | null];

/** How far one list has been paged. Page text may be private, so only digests of it are kept. */
export interface Paging {
  turns: number;
  /** The control has been clicked, and the page has yet to be seen. */
  isTurning?: boolean;
  /** The address of the first page, once the list is there. */
  home?: string;
  isOffFirstPage?: boolean;
  hasGoneHome?: boolean;
  /** Whether a click has ever changed the rows. */
  hasWorked?: boolean;
  /** Whether a page with no rows has come before one with some. */
  hasGap?: boolean;
  first?: number;
  last?: { content: number; place: number };
  /** The clicks in a row that have brought nothing new. */
  idle: number;
  /** Those of them that may have brought a page just like the last. */
  alike: number;
  mode?: 'grows' | 'replaces';
  /** The rows of the pages before this one, and this one's. */
  earlier: Row[];
  page: Entry[];
}

export const newPaging = (): Paging => ({ turns: 0, idle: 0, alike: 0, earlier: [], page: [] });

/** FNV-1a. */
export function digestOf(value: unknown): number {
  let digest = 0x811c9dc5;
  for (const character of JSON.stringify(value))
    digest = Math.imul(digest ^ character.codePointAt(0)!, 0x1000193);
  return digest;
}

/** Enough of a long list to tell it from another, at a cost that does not grow with it. */
export const endsOf = <Item>(list: Item[]): Item[] =>
  list.length > 100 ? [...list.slice(0, 50), ...list.slice(-50)] : list;

export const textOf = (row: Element): string => rawTextOf(row).trim() || row.outerHTML;

export const textsOf = (rows: Element[]): unknown[] => [rows.length, endsOf(rows).map(textOf)];

export const itemsOf = (page: Entry[]): Row[] => page.map(([, item]) => item!).filter(Boolean);

/** Sets the last page aside, with the copies of it that turned out to be pages too. */
export function closePage(paging: Paging, copies: number): void {
  const items = itemsOf(paging.page);
  for (let copy = 0; copy <= copies; copy++) for (const item of items) paging.earlier.push(item);
  paging.page = [];
}

/** A longer list that still has most of the last one's rows has grown. Any other is the next page. */
export function addPage(paging: Paging, page: Entry[]): void {
  const sample = endsOf(paging.page);
  if (sample.length) {
    const keys = new Set(page.map(([key]) => key));
    const hasGrown =
      page.length > paging.page.length && sample.filter(([key]) => keys.has(key)).length * 2 > sample.length;
    if (!hasGrown) closePage(paging, paging.alike);
    paging.mode = hasGrown ? 'grows' : 'replaces';
  }
  paging.page = page;
  paging.idle = paging.alike = 0;
}
