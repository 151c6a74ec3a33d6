import { splitSelectorList } from '../ir/selector';
import type { Args, Extractor, Part, PrivacyRule, Query, Return } from '../ir/types';
import { clip, contains, member, some } from './dom';
import { extract, type ReadablePage } from './extract';
import { prefilterOf, sieveOf, testsOf, type Test } from './predicate';
import { Privacy, type PrivacyLevel } from './privacy';
import { selectAll } from './select';
import { isPlain } from './text';
import { Tree, type Root, type Scope, type ShadowAccess } from './tree';

export interface ReaderOptions {
  document: Document;
  /** See `privacyRules`. A function is asked at each `find`, since a route change brings other rules. */
  privacy?: PrivacyRule[] | (() => PrivacyRule[]);
  /** By default only open roots are entered, and each `find` searches for them. See `watchedShadows`. */
  shadows?: ShadowAccess;
  readOwn?: ReadablePage['readOwn'];
}

export interface FindOptions {
  /** Keep partial matches beside exact ones, as a list does. */
  every?: boolean;
}

const SIEVE_FROM = 20;

/** Finds and reads elements. Each `find` looks at the page afresh; reads see it as that `find` did. */
export class Reader {
  readonly #options: ReaderOptions;
  readonly shadows: ShadowAccess;
  #current?: ReadablePage;

  constructor(options: ReaderOptions) {
    this.#options = options;
    this.shadows = options.shadows ?? {
      open: (element) => member(element, 'shadowRoot'),
    };
  }

  #look(): ReadablePage {
    const { document, privacy, readOwn } = this.#options;
    const tree = new Tree(document, this.shadows);
    const rules = typeof privacy === 'function' ? privacy() : privacy;
    return (this.#current = {
      tree,
      readOwn,
      privacy: rules?.length ? new Privacy(this.#withFrames(tree), rules) : undefined,
    });
  }

  #withFrames(tree: Tree): Tree {
    return new Tree(tree.document, this.shadows, tree);
  }

  get #page(): ReadablePage {
    return this.#current ?? this.#look();
  }

  /** The shadow roots and frame documents that the last `find` searched. */
  roots(): Iterable<Root> {
    return this.#current?.tree.roots.values() ?? [];
  }

  /** The matches of a query, hidden ones included, in document order. Throws on invalid CSS. */
  find(query: Query, args: Args = {}, { every = false }: FindOptions = {}): Element[] {
    const page = this.#look();
    const resolve = (): Element[] =>
      query.parts.reduce<Scope[]>(
        (scopes, part) => this.#match(scopes, part, args, every),
        [page.tree.document],
      ) as Element[];
    let found = resolve();
    if (!found.length) {
      const rootCount = page.tree.roots.size;
      page.tree = this.#withFrames(page.tree);
      if (page.tree.roots.size > rootCount) found = resolve();
    }
    return query.index === undefined ? found : found.slice(query.index, query.index + 1);
  }

  #match(scopes: Scope[], part: Part, args: Args, every: boolean): Element[] {
    const tests = testsOf(part, args);
    // An exact match wins among all of a part's elements, so other tests may not thin them out first.
    const mayPrefilter = every || tests.length === 1 || tests.every((test) => test.op === '=');
    const prefilter = mayPrefilter ? tests.map(prefilterOf).join('') : '';
    const candidates = this.#select(scopes, part, prefilter);
    return tests.reduce((kept, test) => this.#keep(kept, candidates, test, every), candidates);
  }

  #select(scopes: Scope[], { locators }: Part, suffix = ''): Element[] {
    const list = (suffix ? locators.flatMap(splitSelectorList) : locators).join(`${suffix},`) + suffix;
    const { tree } = this.#page;
    if (scopes.length === 1) return selectAll(tree, scopes[0]!, list);
    let outer: Element | undefined;
    return (scopes as Element[]).flatMap((scope) =>
      // A scope inside the one before it has been searched already.
      outer && contains(outer, scope) ? [] : selectAll(tree, (outer = scope), list),
    );
  }

  #keep(kept: Element[], candidates: Element[], test: Test, every: boolean): Element[] {
    const { extractor } = test;
    // Most of the cost of reading text is in asking for its style.
    const sieve = kept.length > SIEVE_FROM && sieveOf(test);
    const roughly = { ...this.#page, ignoresCase: true };
    const grade = (element: Element): number =>
      sieve && !sieve(extract(roughly, element, extractor)) ? 0 : test.grade(this.read(element, extractor));
    if (every || test.op === '=') return kept.filter(grade);
    const grades = candidates.map(grade);
    const best = grades.includes(2) ? 2 : 1;
    const passed = new Set(candidates.filter((_, i) => grades[i] === best));
    return kept.filter((element) => passed.has(element));
  }

  read(element: Element, extractor: Extractor = { kind: 'text' }): string {
    return extract(this.#page, element, extractor);
  }

  /** One object for each row. */
  readList(rows: Element[], fields: Return['fields'] = {}): Record<string, string>[] {
    const page = this.#page;
    const columns = Object.entries(fields);
    // Copying a blank row gives each the same shape, and lets a field be called `__proto__`.
    const blank = Object.fromEntries(columns.map(([name]) => [name, '']));
    return rows.map((row) => {
      const item = { ...blank };
      for (const [name, { extractor }] of columns) item[name] = extract(page, row, extractor);
      return item;
    });
  }

  /** A control's `labels`, at a cost that many controls share. */
  labelsOf(control: Element): Element[] {
    return this.#page.tree.labelsOf(control);
  }

  /** Whether the corpus withholds the element, or anything in it. */
  withholds(element: Element): boolean {
    return !isPlain(this.#page, element);
  }

  privacyOf(element: Element): PrivacyLevel {
    return this.#page.privacy?.levelOf(element) ?? 'unmask';
  }

  /** Says which part or predicate of a query lost the last candidates. `text` is the query as written. */
  explainMiss(query: Query, args: Args = {}, text = '', { every = false }: FindOptions = {}): string {
    this.find(query, args, { every });
    const names = text
      .replace(/"(\\.|[^"\\])*"/g, '')
      .replace(/\[[^\]]*\]|#\d+/g, ' ')
      .match(/\S+/g);
    const nameOf = (at: number): string =>
      names?.length === query.parts.length ? names[at]! : `'${query.parts[at]!.locators.join(', ')}'`;
    let scopes: Scope[] = [this.#page.tree.document];
    for (const [at, part] of query.parts.entries()) {
      const candidates = this.#select(scopes, part);
      if (!candidates.length) {
        const place = at ? `inside ${nameOf(at - 1)}` : 'on the page';
        return `no element ${place} matches ${names ? `${nameOf(at)} ` : ''}(${part.locators.join(', ')})`;
      }
      let kept = candidates;
      for (const test of testsOf(part, args)) {
        const next = this.#keep(kept, candidates, test, every);
        const { property = 'value', op, extractor } = test;
        if (!next.length) {
          const values = [...new Set(kept.map((element) => this.read(element, extractor)))];
          const found = some(values, (value) => JSON.stringify(clip(value, 200)), 8);
          return `no ${nameOf(at)} has ${property}${op}${JSON.stringify(test.value)} (${kept.length} checked; found ${found})`;
        }
        kept = next;
      }
      scopes = kept;
    }
    return `#${query.index} is past the last match (there are ${scopes.length})`;
  }
}

export const createReader = (options: ReaderOptions): Reader => new Reader(options);
