/** Whether an element is still the one that was meant. A list that is drawn again may give it to another row. */
import { isRendered } from '../dom';
import type { StepContext } from './context';

export interface Identity {
  element: Element;
  /** What the step's query matches now. It searches again only after the page has changed. */
  matchesNow(): Element[];
  /** Whether the query chose it by a predicate, which says which row it is and not what state it is in. */
  isRow: boolean;
}

export function identify({ step, args, reader, pace: { watcher } }: StepContext, element: Element): Identity {
  const query = step.query!;
  watcher.watch(reader.roots());
  let [version, found] = [watcher.version(), [element]];
  return {
    element,
    matchesNow() {
      if (version < watcher.version()) [version, found] = [watcher.version(), reader.find(query, args)];
      return found;
    },
    isRow: query.parts.some(({ preds }) => preds),
  };
}

export const isStale = ({ element, matchesNow }: Identity): boolean => !matchesNow().includes(element);

/** The pointer or the focus may change a target so that it no longer matches. It is wrong only if another does. */
export const isSuperseded = (target: Identity): boolean =>
  isStale(target) && target.matchesNow().some(isRendered);

/** For after a field has been saved or a box ticked, which may take a row out of its list altogether. */
export const hasLostRow = (target: Identity): boolean => (target.isRow ? isStale : isSuperseded)(target);
