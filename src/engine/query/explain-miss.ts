import { some } from '../../ir/some';
import { excerpt } from '../../ir/excerpt';
import type { Args, Query } from '../../ir/types';
import { extract, type ReadablePage } from './extract';
import { candidatesOf, keep } from './match';
import { testsOf } from './predicate';
import type { Scope } from './tree';

/** Says which part or predicate of a query lost the last candidates, with excerpts. `text` is the query as written. */
export function explainMiss(
  page: ReadablePage,
  { parts, index }: Query,
  args: Args,
  text: string,
  every?: boolean,
): string {
  const names = text
    .replace(/"(\\.|[^"\\])*"/g, '')
    .replace(/\[[^\]]*\]|#\d+/g, ' ')
    .match(/\S+/g);
  const nameOf = (at: number): string =>
    names?.length === parts.length ? names[at]! : `'${parts[at]!.locators.join(', ')}'`;
  let scopes: Scope[] = [page.tree.document];
  for (const [at, part] of parts.entries()) {
    const candidates = candidatesOf(page, scopes, part);
    if (!candidates.length) {
      const place = at ? `inside ${nameOf(at - 1)}` : 'on the page';
      return `no element ${place} matches ${names ? `${nameOf(at)} ` : ''}(${part.locators.join(', ')})`;
    }
    let kept = candidates;
    for (const test of testsOf(part, args)) {
      const next = keep(page, kept, candidates, test, every);
      const { property = 'value', op, value, extractor } = test;
      if (!next.length) {
        const values = [...new Set(kept.map((element) => extract(page, element, extractor)))];
        const found = some(values, (one) => JSON.stringify(excerpt(one)), 8);
        return `no ${nameOf(at)} has ${property}${op}${JSON.stringify(value)} (${kept.length} checked; found ${found})`;
      }
      kept = next;
    }
    scopes = kept;
  }
  return `#${index} is past the last match (there are ${scopes.length})`;
}
