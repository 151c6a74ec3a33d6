/** A grid may draw only the columns in view. This keeps what a run has seen of the others. */
import type { Extractor } from '../../ir/types';
import { matches, nearest } from '../dom';
import { columnTrackOf } from './virtual';

export const IN_COLUMN = '[aria-colindex]';

export const UNDRAWN_COLUMNS = 'the grid has columns that are not drawn';

export const columnOf = (element: Element): unknown => nearest(element, IN_COLUMN)?.ariaColIndex;

/** What a run has seen of a row with every column drawn. */
export interface Learnt {
  recall?(row: Element, extractor: Extractor): string | undefined;
}

/** Whether it reads all the text of a row, and so of every column. */
export const readsWholeRow = ({ kind, within }: Extractor): boolean => !within && /text|html/.test(kind);

export const isMissing = (value: string, { kind }: Extractor): boolean =>
  value === (kind === 'exists' ? 'false' : '');

/** Those of `elements` that are rows whose value may be in a column that is not drawn. */
export function rowsLacking(
  elements: Element[],
  extractor: Extractor,
  read: (row: Element) => string,
): Element[] {
  const { kind, within } = extractor;
  const looksInside = within || kind === 'cell' || readsWholeRow(extractor);
  if (!looksInside || !columnTrackOf(elements.at(-1))) return [];
  const rows = elements.filter((one) => !matches(one, IN_COLUMN) && one.querySelector(IN_COLUMN));
  return readsWholeRow(extractor) || rows.every((row) => isMissing(read(row), extractor)) ? rows : [];
}
