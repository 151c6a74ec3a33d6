import { childrenOf, collapse, member, renderedAmong } from '../../engine/dom';
import { extract, type ReadablePage } from '../../engine/query/extract';
import { gridOf, type Grid } from '../../engine/query/grid';
import { matchAll } from '../../engine/query/match';
import { Privacy, privacyRules, type PrivacyLevel } from '../../engine/query/privacy';
import { selectAll, selectFirst } from '../../engine/query/select';
import { nameOf } from '../../engine/query/text';
import { Tree, type Root, type Scope, type ShadowAccess } from '../../engine/query/tree';
import { pageMaskerOf } from '../../ir/earlier-secrets';
import type { Args, Extractor, Query } from '../../ir/types';
import { extractorOf } from '../readings';
import type { KnownComponent, KnownCorpus, Reading } from '../types';
import { viewAt } from '../views';
import { holdsProse } from './features';

/** The page at one moment, seen as the engine sees it. Searches are remembered, so do not keep it. */
export class Lens {
  /** The components that a tool on this view could name. */
  readonly known: KnownComponent[];
  readonly #page: ReadablePage;
  readonly #found = new Map<Scope, Map<string, unknown>>();

  constructor(
    corpus: KnownCorpus,
    shadows: ShadowAccess,
    /** The secrets that have been typed, which the page may show back. */
    private readonly secrets: () => string[] = () => [],
  ) {
    const tree = new Tree(document, shadows, new Tree(document, shadows));
    const rules = privacyRules(corpus, location);
    this.#page = { tree, privacy: rules.length ? new Privacy(tree, rules) : undefined };
    const view = viewAt(corpus.views, location.href);
    this.known = corpus.components.filter((component) => [undefined, view?.name].includes(component.view));
  }

  /** Works something out once for each look. */
  remember<Result>(scope: Scope, key: string, work: () => Result): Result {
    if (!this.#found.has(scope)) this.#found.set(scope, new Map());
    const found = this.#found.get(scope)!;
    if (!found.has(key)) found.set(key, work());
    return found.get(key) as Result;
  }

  select(selector: string, scope: Scope = document): Element[] {
    return this.remember(scope, `select ${selector}`, () => this.#search(selector, scope));
  }

  #search(selector: string, scope: Scope): Element[] {
    try {
      return selectAll(this.#page.tree, scope, selector);
    } catch {
      // The corpus may hold a selector that this browser does not accept.
      return [];
    }
  }

  /** Whether the element is the first match, which is known without collecting the others. */
  isFirst(element: Element, selector: string, scope: Scope = document): boolean {
    // Across shadow roots and frames, all of them are collected in any case.
    const { tree } = this.#page;
    return (
      (tree.roots.size ? this.select(selector, scope)[0] : selectFirst(tree, scope, selector)) === element
    );
  }

  shown(selector: string, scope?: Scope): Element[] {
    return renderedAmong(this.select(selector, scope));
  }

  matchesOf(component: KnownComponent, scope?: Scope): Element[] {
    return this.select(component.locators.join(','), scope);
  }

  /** The shown matches of a query, as a step would find them. */
  find(query: Query, args: Args): Element[] {
    return renderedAmong(matchAll(this.#page, query, args));
  }

  gridOf(table: Element): Grid {
    return gridOf(this.#page.tree, table)!;
  }

  /** The nodes that are laid out in an element. */
  nodesIn(element: Element): Node[] {
    return childrenOf(element, this.#page.tree.roots.get(element));
  }

  /** Its own children, then those of its shadow root or frame. */
  children(element: Element): Element[] {
    return [...member(element, 'children'), ...(this.#page.tree.roots.get(element)?.children ?? [])];
  }

  read(element: Element, how: Reading | Extractor = 'text'): string {
    const extractor = typeof how === 'string' ? extractorOf({ reading: how }) : how;
    return this.mask(collapse(extract(this.#page, element, extractor)));
  }

  mask(text: string): string {
    return pageMaskerOf(this.secrets())(text);
  }

  /** `#password` is the author's word, whatever the password is. */
  quotesSecret(selector: string): boolean {
    return holdsProse(selector) && this.mask(selector) !== selector;
  }

  /** The document, its shadow roots and the documents of its frames. */
  roots(): Root[] {
    return [document, ...this.#page.tree.roots.values()];
  }

  labelsOf(control: Element): Element[] {
    return this.#page.tree.labelsOf(control);
  }

  /** The name that markup gives an element, without private content. It is not masked yet. */
  nameOf(element: Element): string {
    return nameOf(this.#page, element);
  }

  privacyOf(element: Element): PrivacyLevel {
    return this.#page.privacy?.levelOf(element) ?? 'unmask';
  }

  isPrivate(element: Element): boolean {
    const { privacy } = this.#page;
    return Boolean(privacy && (privacy.levelOf(element) !== 'unmask' || privacy.holdsPrivate(element)));
  }
}
