import { hooks } from '../page-hooks';
import { after, now } from './clock';
import { TIMINGS } from './timings';

/** Who is taking the tab to another document. */
export type Leaver = 'page' | 'user-input' | 'browser';

export interface NavigationListener {
  routeChanged(): void;
  /** The document may be replaced at any moment from now. It may also stay, as after a download. */
  leaving(by: Leaver): void;
  gone(): void;
}

/**
 * Follows this document's navigations. `navigate` says who asked for one; `beforeunload` confirms it,
 * since a router may have taken it over, and is the last moment at which a caller can be answered.
 */
export interface NavigationWatch {
  isLeaving: boolean;
  /** Where the page last asked to go, if it said. */
  destination?: string;
  /** Whether the address has changed since the document loaded. */
  hasRouted: boolean;
  /** Set while a navigation has been asked for but has not begun. Nothing may be read meanwhile. */
  ahead(): Promise<void> | undefined;
  /** A `beforeunload` listener slows every navigation a little, so it is there only when needed. */
  listenForUnload(): void;
  stopListeningForUnload(): void;
  /** Called when a run begins to act, and when it has ended. */
  changeTurn(): void;
  /** Listens, for this turn, where an action's events stop short of this window: in a shadow root or a frame. */
  watchAround(element: Element, frameLoadMs: number): void;
}

function listen<Kind extends Event>(
  target: EventTarget,
  type: string,
  listener: (event: Kind) => void,
  signal?: AbortSignal,
): void {
  target.addEventListener(type, listener as EventListener, { signal, capture: true });
}

const loadsDocument = ({ destination, downloadRequest }: NavigateEvent): boolean =>
  !destination.sameDocument && downloadRequest === null;

export function watchNavigation(listener: NavigationListener, signal?: AbortSignal): NavigationWatch {
  let realInputAt = -Infinity;
  let asked: { by: Leaver; at: number } | undefined;
  let submit: SubmitEvent | undefined;
  let ahead: Promise<void> | undefined;
  let arrived: (() => void) | undefined;
  let turn: AbortController | undefined;

  function onSubmit(event: SubmitEvent): void {
    if (event.isTrusted) submit = event;
  }

  function onBeforeUnload({ isTrusted }: Event): void {
    if (!isTrusted) return;
    const by = asked && now() - asked.at < TIMINGS.navigationLead ? asked.by : 'browser';
    asked = undefined;
    watch.isLeaving = true;
    listener.leaving(by);
    arrived?.();
  }

  /** Holds runs for `ms`, or until the function that it returns is called. */
  function holdFor(ms: number): () => void {
    let release!: () => void;
    const held = (ahead = new Promise<void>((resolve) => after(ms, (release = resolve))).then(() => {
      if (ahead === held) ahead = undefined;
    }));
    return release;
  }

  function expect(ms: number = TIMINGS.navigationLead, by: Leaver = 'page'): void {
    asked = { by, at: now() };
    watch.listenForUnload();
    arrived = holdFor(ms);
  }

  /** A form that is sent to a frame or another tab needs only a moment, in which the tracker sees it go. */
  function expectFor(target: string | null): void {
    if (!target || target === window.name || /^_(self|top|parent)$/i.test(target)) expect();
    else holdFor(TIMINGS.yieldTimer);
  }

  function onNavigate(event: NavigateEvent): void {
    arrived?.();
    if (!loadsDocument(event) || !/^(https?|about|blob):/.test(event.destination.url)) return;
    watch.destination = event.destination.url;
    // The browser also credits the user with a form that a script submits by its button.
    const isUsers = event.userInitiated && now() - realInputAt < TIMINGS.navigationLead;
    // Promises settle between this event and `beforeunload`, which follows in the same task.
    expect(0, isUsers ? 'user-input' : 'page');
    // A page that redirects from its head gets no `beforeunload`.
    if (!document.body) onBeforeUnload(event);
  }

  function onEntryChange({ from }: NavigationCurrentEntryChangeEvent): void {
    if (!watch.isLeaving) asked = watch.destination = undefined;
    arrived?.();
    if (from.url === location.href) return;
    watch.hasRouted = true;
    listener.routeChanged();
  }

  function onPageShow({ persisted }: PageTransitionEvent): void {
    if (!persisted) return;
    watch.isLeaving = false;
    asked = undefined;
  }

  const watch: NavigationWatch = {
    isLeaving: false,
    hasRouted: false,
    ahead() {
      if (submit && !submit.defaultPrevented && !watch.isLeaving) {
        const { submitter, target } = submit;
        const setting = (name: string): string | null =>
          submitter?.getAttribute(`form${name}`) ?? (target as Element).getAttribute(name);
        if (setting('method') !== 'dialog') expectFor(setting('target'));
      }
      submit = undefined;
      return ahead;
    },
    listenForUnload: () => addEventListener('beforeunload', onBeforeUnload, { signal }),
    stopListeningForUnload: () => asked || removeEventListener('beforeunload', onBeforeUnload),
    changeTurn() {
      turn?.abort();
      submit = ahead = turn = undefined;
      // What the person did before the run acted is not what sends its form.
      realInputAt = -Infinity;
    },
    watchAround(element, frameLoadMs) {
      const root = element.getRootNode();
      if (root === document) return;
      const { signal } = (turn ??= new AbortController());
      listen(root, 'submit', onSubmit, signal);
      const view = element.ownerDocument.defaultView;
      const frame = view?.frameElement;
      if (!frame) return;
      const onFrameNavigate = (event: NavigateEvent): void => {
        arrived?.();
        if (!loadsDocument(event)) return;
        const release = holdFor(frameLoadMs);
        listen(frame, 'load', release, signal);
        listen(view.navigation, 'currententrychange', release, signal);
      };
      listen(view.navigation, 'navigate', onFrameNavigate, signal);
    },
  };

  listen(navigation, 'navigate', onNavigate, signal);
  listen(navigation, 'currententrychange', onEntryChange, signal);
  listen(window, 'pageshow', onPageShow, signal);
  listen(window, 'pagehide', ({ isTrusted }) => isTrusted && listener.gone(), signal);
  listen(window, 'submit', onSubmit, signal);
  for (const type of ['pointerup', 'keydown'])
    listen(window, type, ({ isTrusted }) => isTrusted && (realInputAt = now()), signal);
  hooks.on('navigationAhead', expectFor, signal);
  return watch;
}
