import type { Args, Tool } from '../../ir/types';
import { isRendered } from '../dom';
import { Failure } from '../outcomes';
import type { Reader } from '../query/reader';

/** Ends a run in the page's own words. */
export class PageError extends Failure {}

/** Watches a tool's `fail_on` query. An error that was showing before the action is not its answer. */
export interface ErrorWatch {
  beforeAction(): void;
  /** Throws if an error has appeared, or has been written again, since the last action began. */
  throwIfNew(): void;
  /** Tells of an error that stood before the action and still does. */
  remark(): string;
}

type Showing = Map<Element, [text: string, content: Node | null]>;

/** In a document that an action led to, every match is new. */
export function watchErrors(
  { query, extractor, target = 'fail_on' }: NonNullable<Tool['failOn']>,
  reader: Reader,
  args: Args,
  isAfterAction: boolean,
): ErrorWatch {
  let standing: Showing | false = isAfterAction && new Map();
  const showing = (): Showing =>
    new Map(
      reader
        .find(query, args, { every: true })
        .filter(isRendered)
        .map((element) => [element, [reader.read(element, extractor), element.firstChild]]),
    );

  return {
    beforeAction: () => (standing = showing()),
    throwIfNew() {
      if (!standing) return;
      const shown = showing();
      for (const [element] of standing) if (!shown.has(element)) standing.delete(element);
      for (const [element, [text, content]] of shown) {
        const before = standing.get(element);
        if (!before || (text && (before[0] !== text || before[1] !== content)))
          throw new PageError(text || `the page shows an error ('${target}')`);
      }
    },
    remark() {
      const text = [...(standing || [])].map(([, [text]]) => text).find(Boolean);
      return text ? `, while the page still says "${text}"` : '';
    },
  };
}
