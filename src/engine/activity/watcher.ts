import { OVERLAY_TAG } from '../../ir/vocabulary';
import { contains } from '../dom';
import { after } from './clock';
import { tracker } from './work';

const MAX_REMEMBERED = 500;

/** The panel's highlight comes and goes during a run, and is not the page's answer to anything. */
const isHighlight = ({ addedNodes, removedNodes }: MutationRecord): boolean =>
  ((addedNodes[0] ?? removedNodes[0]) as Element | undefined)?.localName === OVERLAY_TAG;

/** Hears the page change, for as long as one run lasts. */
export interface Watcher {
  watch(roots: Iterable<Node>): void;
  unwatch(): void;
  /** Forgets the changes so far. */
  mark(): void;
  /** A count that rises with each change. */
  version(): number;
  /** Whether anything changed since the mark. */
  hasChanged(): boolean;
  /** Whether anything changed since the mark that was not a clock's or a poll's doing. */
  hasReacted(): boolean;
  /** Whether the element may have been put into the page, or moved by a script, since the mark. */
  isFresh(element: Element): boolean;
  /** The text of what has been put into the page since the mark. */
  addedText(): string;
  /** Resolves at the next change, at `wake`, or after `ms`. */
  nextChange(ms: number): Promise<void>;
  /** Resolves at `wake`, or after `ms`, however the page changes. */
  rest(ms: number): Promise<void>;
  wake(): void;
}

export function createWatcher(): Watcher {
  let version = 0;
  let markedAt = 0;
  let hasReacted = true;
  let isResting = false;
  let placements: MutationRecord[] = [];
  let wake: (() => void) | undefined;
  let cancelTimer: (() => void) | undefined;

  const note = (records = observer.takeRecords()): void => {
    if (records.every(isHighlight)) return;
    for (const record of records) {
      if (placements.length === MAX_REMEMBERED) break;
      if (record.type === 'childList' || record.attributeName === 'style') placements.push(record);
    }
    version++;
    // An observer is called in the task that made the change, so the tracker still knows whose it is.
    hasReacted ||= !tracker.send('isBackground', null);
    if (!isResting) watcher.wake();
  };
  const observer: MutationObserver = new MutationObserver(note);
  const pause = (ms: number, rests: boolean): Promise<void> =>
    new Promise((resolve) => {
      isResting = rests;
      cancelTimer = after(ms, (wake = resolve));
    });

  const watcher: Watcher = {
    watch(roots) {
      for (const root of [document, ...roots])
        observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    },
    unwatch: () => observer.disconnect(),
    mark() {
      markedAt = watcher.version();
      hasReacted = false;
      placements = [];
    },
    version() {
      note();
      return version;
    },
    hasChanged: () => watcher.version() > markedAt,
    hasReacted: () => watcher.hasChanged() && hasReacted,
    isFresh(element) {
      note();
      return (
        placements.length === MAX_REMEMBERED ||
        placements.some(({ addedNodes, attributeName, target }) =>
          (attributeName ? [target] : [...addedNodes]).some((node) => contains(node as Element, element)),
        )
      );
    },
    addedText() {
      note();
      return placements
        .flatMap(({ addedNodes }) => Array.from(addedNodes, (node) => node.textContent))
        .join(' ');
    },
    nextChange: (ms) => pause(ms, false),
    rest: (ms) => pause(ms, true),
    wake() {
      cancelTimer?.();
      wake?.();
    },
  };
  return watcher;
}
