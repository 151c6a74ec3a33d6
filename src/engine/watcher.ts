import { contains } from './dom';
import type { Root } from './tree';

const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };
const MAX_REMEMBERED = 500;

/** Hears the page change, for as long as one run lasts. */
export class Watcher {
  #observer?: MutationObserver;
  #observed = new WeakSet<Root>();
  #hasChanged = false;
  #placements: MutationRecord[] = [];
  #wake?: () => void;

  observe(roots: Iterable<Root> = []): void {
    this.#observer ??= new MutationObserver((records) => this.#note(records));
    for (const root of [document, ...roots]) {
      if (!this.#observed.has(root)) this.#observer.observe(root, EVERYTHING);
      this.#observed.add(root);
    }
  }

  #note(records = this.#observer?.takeRecords() ?? []): void {
    if (!records.length) return;
    this.#hasChanged = true;
    for (const record of records) {
      const isPlacement = record.type === 'childList' || record.attributeName === 'style';
      if (isPlacement && this.#placements.length < MAX_REMEMBERED) this.#placements.push(record);
    }
    this.wake();
  }

  /** Forgets the changes so far. */
  mark(): void {
    this.#observer?.takeRecords();
    this.#hasChanged = false;
    this.#placements = [];
  }

  /** Whether anything changed since the mark. */
  get hasChanged(): boolean {
    this.#note();
    return this.#hasChanged;
  }

  /** Whether the element may have been put into the page, or moved by a script, since the mark. */
  isFresh(element: Element): boolean {
    this.#note();
    return (
      this.#placements.length === MAX_REMEMBERED ||
      this.#placements.some(({ addedNodes, attributeName, target }) =>
        (attributeName ? [target] : [...addedNodes]).some((node) => contains(node as Element, element)),
      )
    );
  }

  /** Resolves at the next change, at `wake`, or after `ms`. */
  nextChange(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  /** Stops listening for a while, so that a busy page does not pay for records that nobody reads. */
  async rest(ms: number): Promise<void> {
    this.stop();
    this.#hasChanged = true;
    await this.nextChange(ms);
  }

  wake(): void {
    this.#wake?.();
    this.#wake = undefined;
  }

  stop(): void {
    this.#observer?.disconnect();
    this.#observed = new WeakSet();
  }
}
