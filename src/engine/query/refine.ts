import { numberText } from '../../ir/number-text';
import { matcherOf, type Matcher } from '../../ir/pattern/matcher';
import type { Refinement } from '../../ir/types';
import type { TRANSFORMS } from '../../ir/vocabulary';
import { collapse } from '../dom';

const TRANSFORM: Record<(typeof TRANSFORMS)[number], (text: string) => string> = {
  first_word: (text) => text.split(' ')[0]!,
  last_word: (text) => text.split(' ').at(-1)!,
  first_number: (text) => /\d[\d,.]*/.exec(text)?.[0] ?? text,
  first_dollar: (text) => /\$[\d,.]+/.exec(text)?.[0] ?? text,
  number: numberText,
  slug: (text) =>
    text
      .toLowerCase()
      .replaceAll(' ', '-')
      .replace(/[^a-z0-9-]/g, ''),
};

const patterns = new WeakMap<Refinement, Matcher>();

export function refine(text: string, refinement: Refinement): string {
  if ('transform' in refinement) return TRANSFORM[refinement.transform](collapse(text));
  if (!patterns.has(refinement)) patterns.set(refinement, matcherOf(refinement.pattern, refinement.flags));
  return patterns.get(refinement)!(text) ?? (refinement.keep ? text : '');
}
