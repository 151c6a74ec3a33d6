/** Tracks the load of the document, and of its scripts, style sheets and frames. */
import { navigationEntry, now, parsedAt } from '../clock';
import { TIMINGS } from '../timings';
import { isSameSite, LOAD_TURN, type Work } from '../work';
import type { Ledger, View } from './ledger';

const SCRIPT = 'script[src]:not([nomodule]):is(:not([type]),[type=""],[type=module],[type*=javascript i])';
const RESOURCE = `${SCRIPT},link[href]:is([rel=stylesheet]:not([disabled]),[rel=modulepreload])`;

function describe(element: Element, ownLimitMs?: number): Pick<Work, 'kind' | 'label' | 'limitMs'> {
  const url = (element as HTMLScriptElement).src ?? (element as HTMLLinkElement).href;
  const limitMs = isSameSite(url, location.href) ? ownLimitMs : TIMINGS.openRequest;
  // What follows the comma of a `data:` URL is the whole script.
  return { kind: 'task', label: `GET ${URL.parse(url)?.pathname.split(',')[0]}`, limitMs };
}

/** Loaders put what they fetch straight into the head or the body, so the rest of the tree goes unobserved. */
function trackAddedResources(ledger: Ledger, loaded: WeakSet<object>): void {
  const observer = new MutationObserver((records) => {
    for (const node of records.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (node === document.body) observe();
      if (!/^(SCRIPT|LINK)$/.test(node.nodeName) || loaded.has(node) || !(node as Element).matches(RESOURCE))
        continue;
      const end = ledger.begin(window, ledger.cause, describe(node as Element, TIMINGS.resource));
      for (const type of ['load', 'error']) node.addEventListener(type, end);
    }
  });
  const observe = (): void => {
    for (const parent of [document.documentElement, document.head, document.body])
      if (parent) observer.observe(parent, { childList: true });
  };
  observe();
}

/** Same-origin frames, at any depth. A cross-origin window hides its prototype. */
export function framesOf(view: Window): View[] {
  const frames = Array.from({ length: view.length }, (_, at) => view[at] as View | undefined);
  return frames.flatMap((frame) =>
    frame && Object.getPrototypeOf(frame) ? [frame, ...framesOf(frame)] : [],
  );
}

/** `readyState` is `complete` a task or more before the `load` event. An empty frame has no entry. */
function hasLoaded(view: Window): boolean {
  const isBlank = view.document.URL === 'about:blank';
  return view.document.readyState === 'complete' && (isBlank || navigationEntry(view)?.loadEventEnd !== 0);
}

function isLoading(frame: View): boolean {
  const { document, frameElement } = frame;
  const awaitsFirstPage =
    document.URL === 'about:blank' &&
    frameElement?.matches('[src]:not([src=""],[src^="about:"],[src^="javascript:"],[loading=lazy])') &&
    isSameSite((frameElement as HTMLIFrameElement).src, location.href);
  return Boolean(awaitsFirstPage) || !hasLoaded(frame);
}

/** A frame that is sent to another page shows its old one until that arrives. */
export function trackFrameNavigation(frame: View, ledger: Ledger): void {
  frame.navigation.addEventListener('navigate', ({ destination }) => {
    if (destination.sameDocument) return;
    const label = `the frame at ${URL.parse(destination.url)?.pathname}`;
    const end = ledger.begin(window, ledger.cause, { kind: 'task', label, limitMs: TIMINGS.resource });
    ledger.noteEffect();
    frame.frameElement?.addEventListener('load', end, { once: true });
    frame.navigation.addEventListener('currententrychange', end, { once: true });
  });
}

/** Returns the function that lists what is still loading. `missesImports` if nobody else follows `import()`. */
export function trackLoading(ledger: Ledger, missesImports?: boolean): () => Work[] {
  const isLate =
    document.readyState !== 'loading' || document.scripts.length > Number(Boolean(document.currentScript));
  const loaded = new WeakSet<object>(document.scripts);
  const frameSeenAt = new WeakMap<Document, number>();
  const onResource = ({ target }: Event): void => {
    if (!/^(SCRIPT|LINK|I?FRAME)$/.test((target as Element).nodeName)) return;
    loaded.add(target!);
    ledger.stir();
  };
  for (const type of ['load', 'error']) document.addEventListener(type, onResource, true);
  addEventListener('load', () => ledger.stir());
  if (document.readyState !== 'loading') trackAddedResources(ledger, loaded);
  else
    document.addEventListener('readystatechange', () => trackAddedResources(ledger, loaded), { once: true });

  const ofLoad = (beganAt: number, details: Omit<Work, 'turn' | 'beganAt'>): Work => ({
    ...details,
    turn: LOAD_TURN,
    beganAt,
  });

  return () => {
    const work = framesOf(window)
      .filter(isLoading)
      .map(({ document }) => {
        if (!frameSeenAt.has(document)) frameSeenAt.set(document, now());
        return ofLoad(frameSeenAt.get(document)!, {
          kind: 'task',
          label: 'a frame',
          limitMs: TIMINGS.openRequest,
        });
      });
    const isComplete = hasLoaded(window);
    const mayMissWork = isLate || (missesImports && document.querySelector('script[type=module]'));
    if (isComplete && !mayMissWork) return work;
    const at = parsedAt();
    // Such work is unknown, so an empty answer allows it the time of a late timer.
    const { lateTimer } = TIMINGS;
    const label = 'the first scripts';
    if (mayMissWork) work.push(ofLoad(at, { kind: 'timer', label, delayMs: lateTimer, limitMs: lateTimer }));
    if (isComplete) return work;
    work.push(ofLoad(at, { kind: 'task', label: 'the load', limitMs: TIMINGS.openRequest }));
    for (const script of at ? document.querySelectorAll(SCRIPT) : [])
      if (!loaded.has(script)) work.push(ofLoad(at, describe(script)));
    return work;
  };
}
