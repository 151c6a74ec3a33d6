import { contains } from '../dom';
import type { Root } from '../query/tree';

const MAX_REMEMBERED = 500;

/** Hears the page change, for as long as one run lasts. */
export interface Watcher {
  watch(roots: Iterable<Root>): void;
  unwatch(): void;
  /** Forgets the changes so far. */
  mark(): void;
  /** A count that rises with each change. */
  version(): number;
  /** Whether anything changed since the mark. */
  hasChanged(): boolean;
  /** Whether the element may have been put into the page, or moved by a script, since the mark. */
  isFresh(element: Element): boolean;
  /** Resolves at the next change, at `wake`, or after `ms`. */
  nextChange(ms: number): Promise<void>;
  /** Stops listening for a while, so that a busy page does not pay for records that nobody reads. */
  rest(ms: number): Promise<void>;
  wake(): void;
}

export function createWatcher(): Watcher {
  let version = 0;
  let markedAt = 0;
  let placements: MutationRecord[] = [];
  let wake: (() => void) | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const note = (records = observer.takeRecords()): void => {
    for (const record of records) {
      const isPlacement = record.type === 'childList' || record.attributeName === 'style';
      if (isPlacement && placements.length < MAX_REMEMBERED) placements.push(record);
    }
    if (!records.length) return;
    version++;
    watcher.wake();
  };
  const observer: MutationObserver = new MutationObserver(note);

  const watcher: Watcher = {
    watch(roots) {
      for (const root of [document, ...roots])
        observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    },
    unwatch: () => observer.disconnect(),
    mark() {
      markedAt = watcher.version();
      placements = [];
    },
    version() {
      note();
      return version;
    },
    hasChanged: () => watcher.version() > markedAt,
    isFresh(element) {
      note();
      return (
        placements.length === MAX_REMEMBERED ||
        placements.some(({ addedNodes, attributeName, target }) =>
          (attributeName ? [target] : [...addedNodes]).some((node) => contains(node as Element, element)),
        )
      );
    },
    nextChange: (ms) => new Promise((resolve) => (timer = setTimeout((wake = resolve), ms))),
    rest(ms) {
      observer.disconnect();
      version++;
      return watcher.nextChange(ms);
    },
    wake() {
      clearTimeout(timer);
      wake?.();
    },
  };
  return watcher;
}
