import type { Args, Extractor, PrivacyRule, Query, Return } from '../../ir/types';
import { openShadowOf } from '../dom';
import { UNDRAWN_COLUMNS, type Learnt } from './columns';
import { explainMiss } from './explain-miss';
import { extract, type ReadablePage } from './extract';
import { matchAll, noteUndrawnColumns } from './match';
import { inShownOrder } from './order';
import { Privacy, type PrivacyLevel } from './privacy';
import { isTextAsWritten } from './restyling';
import { isPlain } from './text';
import { Tree, type Root, type ShadowAccess } from './tree';

export interface ReaderOptions {
  document: Document;
  /** See `privacyRules`. Asked at each `find`, since a route change brings other rules. */
  privacy?(): PrivacyRule[];
  /** By default only open roots are entered, and each `find` searches for them. See `watchedShadows`. */
  shadows?: ShadowAccess;
  readOwn?: ReadablePage['readOwn'];
  editorValue?: ReadablePage['editorValue'];
  wholeTextsIn?: ReadablePage['wholeTextsIn'];
}

export interface FindOptions {
  /** Keep partial matches beside exact ones, as a list does. */
  every?: boolean;
  /** Look only inside this element. */
  within?: Element;
  /** See the page as the last `find` did, which saves finding its roots and private parts again. */
  isSameLook?: boolean;
}

/** Finds and reads elements. Each `find` looks at the page afresh; reads see it as that `find` did. */
export interface Reader {
  shadowOf(element: Element): ShadowRoot | null;
  /** The matches of a CSS selector, through shadow roots and frames. */
  selectAll(selector: string): Element[];
  /** The shadow roots and frame documents that the last `find` searched. */
  roots(): Iterable<Root>;
  /** The matches of a query, hidden ones included, in order (see `inShownOrder`). Throws on invalid CSS. */
  find(query: Query, args?: Args, options?: FindOptions): Element[];
  /** Why a query has no match. `text` is the query as written. */
  explainMiss(query: Query, args: Args | undefined, text?: string, options?: FindOptions): string;
  /** Why the last `find` may have missed a match. */
  doubt(): string | undefined;
  /** The rows whose undrawn columns the last `find` needed, or that a read of `found` would. */
  undrawnColumns(found: Element[], read?: Extractor): Map<Extractor, Element[]>;
  readonly learnt: Learnt;
  /** Reads the text, unless told otherwise. */
  read(element: Element, extractor?: Extractor): string;
  /** One object for each row. */
  readList(rows: Element[], fields?: Return['fields']): Record<string, string>[];
  /** A control's `labels`, at a cost that many controls share. */
  labelsOf(control: Element): Element[];
  /** Whether the corpus withholds the element, or anything in it. */
  withholds(element: Element): boolean;
  privacyOf(element: Element): PrivacyLevel;
}

export function createReader({
  document,
  privacy,
  readOwn,
  editorValue,
  wholeTextsIn,
  shadows = { open: openShadowOf },
}: ReaderOptions): Reader {
  const learnt: Learnt = {};
  let current: ReadablePage | undefined;
  const page = (): ReadablePage => current ?? look();

  function look(): ReadablePage {
    const tree = new Tree(document, shadows);
    const rules = privacy?.();
    return (current = {
      tree,
      learnt,
      unseen: { columns: new Map() },
      readOwn,
      editorValue,
      wholeTextsIn,
      privacy: rules?.length ? new Privacy(new Tree(document, shadows, tree), rules) : undefined,
    });
  }

  function find(query: Query, args: Args = {}, { every, within, isSameLook }: FindOptions = {}): Element[] {
    const page = (isSameLook && current) || look();
    const { tree } = page;
    let found = matchAll(page, query, args, every, within);
    if (!found.length && !isSameLook) {
      page.tree = new Tree(document, shadows, tree);
      if (page.tree.roots.size > tree.roots.size) found = matchAll(page, query, args, every);
    }
    found = inShownOrder(found);
    return query.index === undefined ? found : found.slice(query.index, query.index + 1);
  }

  function doubt(): string | undefined {
    const { columns, hasEditor } = page().unseen!;
    if (hasEditor) return "an editor's whole text cannot be read";
    return columns.size ? UNDRAWN_COLUMNS : undefined;
  }

  return {
    learnt,
    doubt,
    undrawnColumns(found, read) {
      if (read) noteUndrawnColumns(page(), found, read);
      return page().unseen!.columns;
    },
    shadowOf: (element) => shadows.open(element),
    selectAll: (selector) => find({ parts: [{ locators: [selector] }] }),
    roots: () => current?.tree.roots.values() ?? [],
    find,
    explainMiss(query, args = {}, text = '', options) {
      find(query, args, options);
      const reason = doubt();
      if (reason) return `cannot tell what matches, because ${reason}`;
      return explainMiss(page(), query, args, text, options?.every);
    },
    read: (element, extractor = { kind: 'text' }) => extract(page(), element, extractor),
    readList(rows, fields = {}) {
      const columns = Object.entries(fields);
      // Copying a blank row gives each the same shape, and lets a field be called `__proto__`.
      const blank = Object.fromEntries(columns.map(([name]) => [name, '']));
      const isAsWritten = isTextAsWritten(page().tree, rows, rows.length * columns.length);
      const listPage = { ...page(), isAsWritten };
      return rows.map((row) => {
        const item = { ...blank };
        for (const [name, { extractor }] of columns) item[name] = extract(listPage, row, extractor!);
        return item;
      });
    },
    labelsOf: (control) => page().tree.labelsOf(control),
    withholds: (element) => !isPlain(page(), element),
    privacyOf: (element) => page().privacy?.levelOf(element) ?? 'unmask',
  };
}
