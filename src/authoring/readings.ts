import type { Extractor } from '../ir/types';
import type { Reading } from './types';

/** Each way to read an element: as the corpus writes it, and as it compiles. */
export const READINGS: Record<Reading, { extract: { from: string; path?: string }; extractor: Extractor }> = {
  text: { extract: { from: 'dom.text' }, extractor: { kind: 'text' } },
  raw_text: { extract: { from: 'dom.raw_text' }, extractor: { kind: 'raw_text' } },
  checked: {
    extract: { from: 'dom.state', path: 'checked' },
    extractor: { kind: 'state', state: 'checked' },
  },
  value: { extract: { from: 'dom.state', path: 'value' }, extractor: { kind: 'state', state: 'value' } },
  href: { extract: { from: 'dom.attr', path: 'href' }, extractor: { kind: 'attr', attr: 'href' } },
  value_attribute: {
    extract: { from: 'dom.attr', path: 'value' },
    extractor: { kind: 'attr', attr: 'value' },
  },
};
