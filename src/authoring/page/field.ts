/** One value of a row, and how to find it in every row. */
import type { Extractor } from '../../ir/types';
import { extractorOf } from '../readings';
import type { FieldDraft } from '../types';
import { wordsOf } from '../words';
import type { Feature } from './features';
import { draft, knownFor, reuse } from './known';
import type { Lens } from './lens';
import type { RowSet } from './rows';
import { selectorsFor, type Search } from './selectors';

export interface Field {
  draft: FieldDraft;
  extractor: Extractor;
  /** For a column of a table: what a person sees there. */
  shows?(row: Element): string;
}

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

/** A field that is read from one element inside the row. */
export function partField(
  lens: Lens,
  field: FieldDraft,
  element: Element,
  name: string,
  rows: RowSet,
  search: Search,
): Field {
  const [choice] = selectorsFor(lens, element, search);
  const known = knownFor(lens, element, (found) => found.length === 1, rows);
  const child = known ? reuse(known) : draft(name, choice!);
  return { draft: { ...field, child }, extractor: extractorOf({ ...field, child }) };
}
