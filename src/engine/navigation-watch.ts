import { hooks } from './page-hooks';
import { now } from './timing';

/** Who is taking the tab to another document. */
export type Leaver = 'page' | 'user-input' | 'browser';

export interface NavigationListener {
  routeChanged(): void;
  /** The document may be replaced at any moment from now. It may also stay, as after a download. */
  leaving(by: Leaver): void;
  left(): void;
}

/** How long after a script or a form asks for a navigation it can take to begin. */
const LEAD_MS = 1000;

/**
 * Follows this document's navigations. `navigate` says who asked for one; `beforeunload` confirms it,
 * since a router may have taken it over, and is the last moment at which a caller can be answered.
 */
export class NavigationWatch {
  isLeaving = false;
  #routeChangedAt = 0;
  #realInputAt = -Infinity;
  #asked?: { by: Leaver; at: number };
  #submit?: SubmitEvent;
  #ahead?: Promise<void>;
  #arrived?: () => void;
  #actingRun?: AbortSignal;

  constructor(
    private readonly listener: NavigationListener,
    private readonly signal: AbortSignal,
  ) {
    const options = { signal };
    navigation.addEventListener('navigate', (event) => this.#onNavigate(event), options);
    navigation.addEventListener('currententrychange', (event) => this.#onEntryChange(event), options);
    addEventListener('pagehide', ({ isTrusted }) => isTrusted && listener.left(), options);
    addEventListener('submit', this.#onSubmit, { signal, capture: true });
    for (const type of ['pointerup', 'keydown']) {
      addEventListener(type, ({ isTrusted }) => isTrusted && (this.#realInputAt = now()), {
        signal,
        capture: true,
      });
    }
    hooks.on('navigationAhead', () => this.#expect(), signal);
  }

  /** When `DOMContentLoaded` fired, by `now()`; zero until then. */
  get loadedAt(): number {
    const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    return load?.domContentLoadedEventStart ?? 0;
  }

  /** When the document loaded or last changed route. */
  get arrivedAt(): number {
    return Math.max(this.#routeChangedAt, this.loadedAt);
  }

  /** The document is back from the back/forward cache. */
  restored(): void {
    this.isLeaving = false;
    this.#asked = undefined;
    this.#routeChangedAt = now();
  }

  #onNavigate(event: NavigateEvent): void {
    this.#arrived?.();
    const { sameDocument, url } = event.destination;
    if (sameDocument || event.downloadRequest !== null || !/^(https?|about|blob):/.test(url)) return;
    // The browser also credits the user with a form that a script submits by its button.
    const isUsers = event.userInitiated && now() - this.#realInputAt < LEAD_MS;
    // Promises settle between this event and `beforeunload`, which follows in the same task.
    this.#expect(0, isUsers ? 'user-input' : 'page');
    // A page that redirects from its head gets no `beforeunload`.
    if (!document.body) this.#onBeforeUnload(event);
  }

  #onEntryChange({ from }: NavigationCurrentEntryChangeEvent): void {
    if (!this.isLeaving) this.#asked = undefined;
    this.#arrived?.();
    if (from.url === location.href) return;
    this.#routeChangedAt = now();
    this.listener.routeChanged();
  }

  readonly #onSubmit = (event: Event): void => {
    if (event.isTrusted) this.#submit = event as SubmitEvent;
  };

  readonly #onBeforeUnload = ({ isTrusted }: Event): void => {
    if (!isTrusted) return;
    const by = this.#asked && now() - this.#asked.at < LEAD_MS ? this.#asked.by : 'browser';
    this.#asked = undefined;
    this.isLeaving = true;
    this.listener.leaving(by);
    this.#arrived?.();
  };

  /** A `beforeunload` listener slows every navigation a little, so it is there only when needed. */
  listenForUnload(): void {
    addEventListener('beforeunload', this.#onBeforeUnload, { signal: this.signal });
  }

  stopListeningForUnload(): void {
    if (!this.#asked) removeEventListener('beforeunload', this.#onBeforeUnload);
  }

  #expect(ms = LEAD_MS, by: Leaver = 'page'): void {
    this.#asked = { by, at: now() };
    this.listenForUnload();
    this.#holdUntil(ms, (arrive) => (this.#arrived = arrive));
  }

  #holdUntil(ms: number, subscribe: (arrive: () => void) => void): void {
    const ahead = new Promise<void>((resolve) => {
      subscribe(resolve);
      setTimeout(resolve, ms);
    }).then(() => {
      if (this.#ahead === ahead) this.#ahead = undefined;
    });
    this.#ahead = ahead;
  }

  /** Called with a signal when a run begins to act, and with nothing when it has ended. */
  setActingRun(ended?: AbortSignal): void {
    this.#actingRun = ended;
    this.#submit = this.#ahead = undefined;
  }

  /** Listens where an action's events stop short of this window: in a shadow root or a frame. */
  watchAround(element: Element, frameLoadMs: number): void {
    const root = element.getRootNode();
    if (root === document) return;
    const signal = this.#actingRun;
    root.addEventListener('submit', this.#onSubmit, { signal, capture: true });
    const view = element.ownerDocument.defaultView;
    if (!view?.frameElement) return;
    const frame = view.frameElement;
    const onFrameNavigate = ({ destination, downloadRequest }: NavigateEvent): void => {
      this.#arrived?.();
      if (destination.sameDocument || downloadRequest !== null) return;
      this.#holdUntil(frameLoadMs, (arrive) => {
        frame.addEventListener('load', arrive, { signal });
        view.navigation.addEventListener('currententrychange', arrive, { signal });
      });
    };
    view.navigation.addEventListener('navigate', onFrameNavigate, { signal });
  }

  /** Set while a navigation has been asked for but has not begun. Nothing may be read meanwhile. */
  get ahead(): Promise<void> | undefined {
    const submit = this.#submit;
    this.#submit = undefined;
    if (submit && !submit.defaultPrevented && !this.isLeaving) {
      const setting = (name: string): string | null =>
        submit.submitter?.getAttribute(`form${name}`) ?? (submit.target as Element).getAttribute(name);
      const staysHere = setting('method') === 'dialog' || setting('target') === '_blank';
      if (!staysHere) this.#expect();
    }
    return this.#ahead;
  }
}
