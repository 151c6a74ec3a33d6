import { Blocked } from './outcomes';
import { hooks } from './page-hooks';
import { now } from './timing';

/** How long a page may take to begin its answer, as a search box that waits for a pause in typing does. */
const BEGIN_MS = 500;
/** How long it may take to draw a response, or to follow it with another request. */
const DRAW_MS = 150;

const textOf = (elements: Element[]): string => elements.map(({ textContent }) => textContent).join('\n');

/** What met a wait even before the action that it follows, such as the results of an earlier search. */
export class OldMatches {
  readonly #text: string;
  readonly #requests = new Set<number>();
  readonly #listening = new AbortController();
  #quietAt = now() + BEGIN_MS;

  constructor(private readonly elements: Element[]) {
    this.#text = textOf(elements);
    const { signal } = this.#listening;
    hooks.send('watchRequests', null);
    hooks.on('requestBegan', (id) => void (now() < this.#quietAt && this.#requests.add(id)), signal);
    const onEnd = (id: number): void => {
      if (this.#requests.delete(id)) this.#quietAt = Math.max(this.#quietAt, now() + DRAW_MS);
    };
    hooks.on('requestEnded', onEnd, signal);
  }

  /** Blocked until the matches are new, or the page has had its chance and has left them as they were. */
  check(found: Element[], isLastLook: boolean): true | Blocked {
    if (textOf(found) !== this.#text) return true;
    const isRedrawn = found.some((element, at) => element !== this.elements[at]);
    return (
      (!this.#requests.size && (isRedrawn || isLastLook || now() > this.#quietAt)) ||
      new Blocked(() => 'as it was before the action, with a request unanswered,')
    );
  }

  forget(): void {
    this.#listening.abort();
  }
}
