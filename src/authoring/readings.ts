import type { Extractor } from '../ir/types';
import type { FieldDraft, Reading } from './types';

type Extract = string | { from: string; path?: string };
type Form = { extract: Extract; extractor: Extractor };

const attribute = (attr: string): Form => ({
  extract: { from: 'dom.attr', path: attr },
  extractor: { kind: 'attr', attr },
});

const state = (state: 'checked' | 'value'): Form => ({
  extract: { from: 'dom.state', path: state },
  extractor: { kind: 'state', state },
});

/** Each way to read an element: as the corpus writes it, and as it compiles. */
const READINGS: Record<Reading, (column?: string) => Form> = {
  text: () => ({ extract: { from: 'dom.text' }, extractor: { kind: 'text' } }),
  raw_text: () => ({ extract: { from: 'dom.raw_text' }, extractor: { kind: 'raw_text' } }),
  inner_text: () => ({ extract: 'inner_text', extractor: { kind: 'inner_text' } }),
  cell: (column) => ({ extract: { from: 'dom.cell', path: column }, extractor: { kind: 'cell', column } }),
  checked: () => state('checked'),
  value: () => state('value'),
  href: () => attribute('href'),
  title: () => attribute('title'),
  value_attribute: () => attribute('value'),
};

type NewField = Omit<FieldDraft, 'name'>;

/** How the corpus says to read an element itself. */
export const extractOf = ({ reading, column }: NewField): Extract => READINGS[reading!](column).extract;

/** What a field that the corpus lacks will compile to. */
export function extractorOf({ reading, column, child }: NewField): Extractor {
  return { ...READINGS[reading!](column).extractor, ...(child && { within: child.selector }) };
}
