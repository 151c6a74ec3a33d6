/** What a query matches. */
import { splitSelectorList } from '../../ir/selector';
import type { Args, Extractor, Part, Query } from '../../ir/types';
import { contains } from '../dom';
import { rowsLacking } from './columns';
import { extract, type ReadablePage } from './extract';
import { prefilterOf, sieveOf, testsOf, type Test } from './predicate';
import { selectAll } from './select';
import { isPlain, nameOf } from './text';
import type { Scope } from './tree';

const SIEVE_FROM = 20;

/** What a part's selectors match, with `suffix` added to each. */
export function candidatesOf(
  { tree }: ReadablePage,
  scopes: Scope[],
  { locators }: Part,
  suffix = '',
): Element[] {
  const list = (suffix ? locators.flatMap(splitSelectorList) : locators).join(`${suffix},`) + suffix;
  if (scopes.length === 1) return selectAll(tree, scopes[0]!, list);
  let outer: Element | undefined;
  return (scopes as Element[]).flatMap((scope) =>
    // A scope inside the one before it has been searched already.
    outer && contains(outer, scope) ? [] : selectAll(tree, (outer = scope), list),
  );
}

/** The page as it would read if its code editors drew all of their lines. Nothing, if it has no such editor. */
function withWholeEditors(page: ReadablePage): ReadablePage | undefined {
  const wholeText = page.wholeTextsIn?.({
    selectAll: (list) => selectAll(page.tree, page.tree.document, list),
  });
  return (
    wholeText && {
      ...page,
      readOwn(element, { kind }) {
        const isContent = isPlain(page, element) && !(kind === 'text' && nameOf(page, element));
        const text = isContent ? wholeText(element) : undefined;
        if (text === null) page.unseen!.hasEditor = true;
        return text ?? undefined;
      },
    }
  );
}

export function noteUndrawnColumns(page: ReadablePage, elements: Element[], extractor: Extractor): void {
  const rows = rowsLacking(elements, extractor, (row) => extract(page, row, extractor));
  if (rows.some((row) => page.learnt?.recall?.(row, extractor) === undefined))
    page.unseen?.columns.set(extractor, rows);
}

/** Those of `kept` that pass a test. Unless `every`, an exact match among the candidates wins. */
export function keep(
  page: ReadablePage,
  kept: Element[],
  candidates: Element[],
  test: Test,
  every?: boolean,
): Element[] {
  const { extractor } = test;
  // Most of the cost of reading text is in asking for its style.
  const sieve = kept.length > SIEVE_FROM && sieveOf(test);
  const roughly = { ...page, ignoresCase: true };
  const gradeDrawn = (element: Element): number =>
    sieve && !sieve(extract(roughly, element, extractor)) ? 0 : test.grade(extract(page, element, extractor));
  noteUndrawnColumns(page, candidates, extractor);
  // Looking for editors would slow the search of every plain button.
  const mayHoldEditor = kept.some(({ firstElementChild }) => firstElementChild);
  const whole = mayHoldEditor && /text/.test((extractor.each ?? extractor).kind) && withWholeEditors(page);
  const grade = whole
    ? (element: Element): number =>
        (test.op === '*=' && gradeDrawn(element)) || test.grade(extract(whole, element, extractor))
    : gradeDrawn;
  if (every || test.op === '=') return kept.filter(grade);
  const grades = candidates.map(grade);
  const best = grades.includes(2) ? 2 : 1;
  const passed = new Set(candidates.filter((_, i) => grades[i] === best));
  return kept.filter((element) => passed.has(element));
}

/** Every match, whatever the query's index. */
export function matchAll(
  page: ReadablePage,
  { parts }: Query,
  args: Args,
  every?: boolean,
  scope: Scope = page.tree.document,
): Element[] {
  let scopes = [scope];
  for (const part of parts) {
    const tests = testsOf(part, args);
    // An exact match wins among all of a part's elements, so other tests may not thin them out first.
    const mayPrefilter = every || tests.length === 1 || tests.every(({ op }) => op === '=');
    const candidates = candidatesOf(page, scopes, part, mayPrefilter ? tests.map(prefilterOf).join('') : '');
    scopes = tests.reduce((kept, test) => keep(page, kept, candidates, test, every), candidates);
  }
  return scopes as Element[];
}
