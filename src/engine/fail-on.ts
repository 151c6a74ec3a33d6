import type { Args, Tool } from '../ir/types';
import { isRendered } from './dom';
import { Failure } from './outcomes';
import type { Reader } from './reader';

/** Ends a run in the page's own words. */
export class PageError extends Failure {}

/** Watches a tool's `fail_on` query. An error that was showing before the action is not its answer. */
export class ErrorWatch {
  #standing?: Map<Element, { text: string; content: Node | null }>;

  constructor(
    private readonly failOn: NonNullable<Tool['failOn']>,
    private readonly reader: Reader,
    private readonly args: Args,
  ) {}

  #showing(): [Element, string][] {
    const { query, extractor } = this.failOn;
    return this.reader
      .find(query, this.args, { every: true })
      .filter(isRendered)
      .map((element) => [element, this.reader.read(element, extractor ?? { kind: 'text' })]);
  }

  beforeAction(): void {
    this.#standing = new Map(
      this.#showing().map(([element, text]) => [element, { text, content: element.firstChild }]),
    );
  }

  /** In the document that an action led to, every match is new. */
  afterPageLoad(): void {
    this.#standing = new Map();
  }

  /** Throws if an error has appeared, or has been written again, since the last action began. */
  check(): void {
    if (!this.#standing) return;
    const showing = new Map(this.#showing());
    for (const element of this.#standing.keys()) if (!showing.has(element)) this.#standing.delete(element);
    for (const [element, text] of showing) {
      const before = this.#standing.get(element);
      if (before && (!text || (before.text === text && before.content === element.firstChild))) continue;
      throw new PageError(text || `the page shows an error ('${this.failOn.target ?? 'fail_on'}')`);
    }
  }

  /** An error that stood before the action and still does. */
  get standingText(): string | undefined {
    return [...(this.#standing?.values() ?? [])].find(({ text }) => text)?.text;
  }
}
