/** Runs in the page's own world, from the start of the document, and answers the engine's questions about work. */
import { matches } from '../../dom';
import { wrap } from '../../wrap';
import { now } from '../clock';
import { tracker } from '../work';
import { trackChannels } from './channels';
import { BACKGROUND, Ledger, type View } from './ledger';
import { framesOf, trackFrameNavigation, trackLoading } from './loading';
import { trackFailedModules } from './modules';
import { trackRequests } from './requests';
import { trackTimers } from './timers';

const TURN_EVENTS = ['pointerdown', 'keydown'];
const POINTER_EVENTS = ['pointerdown', 'pointerup', 'click'];
const TYPING_EVENTS = ['keydown', 'keyup', 'beforeinput', 'input', 'paste', 'change'];

/** Answers to an action that change no element. */
const EFFECTS: Record<string, string[]> = {
  Storage: ['setItem', 'removeItem', 'clear'],
  Clipboard: ['write', 'writeText'],
  Element: ['animate', 'requestFullscreen'],
  CSSStyleSheet: ['insertRule', 'deleteRule', 'replaceSync'],
  Document: ['execCommand'],
  Navigator: ['sendBeacon', 'share'],
  HTMLElement: ['click'],
  HTMLMediaElement: ['play', 'pause'],
  BroadcastChannel: ['postMessage'],
};

function trackEffects(view: View, ledger: Ledger): void {
  const noting = (proceed: () => unknown): unknown => (ledger.noteEffect(), proceed());
  for (const [owner, names] of Object.entries(EFFECTS)) {
    const prototype = (view as unknown as Record<string, { prototype: object } | undefined>)[owner]
      ?.prototype;
    if (prototype) for (const name of names) wrap(prototype, name, noting);
  }
  for (const name of ['open', 'close', 'print']) wrap(view, name, noting);
}

/** Outside a field, Enter presses something, as a click does. */
function isPress(event: Event): boolean {
  if ((event as KeyboardEvent).key !== 'Enter') return false;
  const target = event.composedPath()[0] as Partial<Element> & { editContext?: unknown };
  return !target.editContext && !(target.nodeType === 1 && matches(target as Element, 'input,:read-write'));
}

function trackInput(view: View, ledger: Ledger): void {
  const onInput = (event: Event): void => {
    if (event.isTrusted && TURN_EVENTS.includes(event.type)) ledger.beginTurn();
    ledger.enterInput(event, TYPING_EVENTS.includes(event.type) && !isPress(event));
  };
  for (const type of [...POINTER_EVENTS, ...TYPING_EVENTS])
    view.addEventListener(type, onInput, { capture: true, passive: true });
}

export function serveTracker({ missesImports = false } = {}): void {
  let isAsked = false;
  const ledger = new Ledger({
    now,
    onWorkEnded() {
      if (!isAsked) return;
      isAsked = false;
      tracker.send('workEnded', null);
    },
  });

  // A frame's window outlasts its documents, and each of those has built-ins of its own.
  const [tracked, acted] = [new WeakSet<object>(), new WeakSet<object>()];
  function track(view: View): void {
    if (tracked.has(view.EventTarget)) return;
    tracked.add(view.EventTarget);
    for (const source of [trackInput, trackTimers, trackRequests, trackChannels]) source(view, ledger);
    if (view === window) return;
    trackFrameNavigation(view, ledger);
    view.addEventListener('pagehide', () => ledger.forget(view));
  }
  const trackAll = (): void => [window, ...framesOf(window)].forEach(track);
  trackAll();
  // A frame may be sent on to its next page between two calls.
  document.addEventListener(
    'load',
    ({ target }) => (target as HTMLIFrameElement).contentWindow && trackAll(),
    true,
  );
  const loading = trackLoading(ledger, missesImports);
  const noteFailedModules = trackFailedModules(ledger);

  tracker.on('beginTurn', () => {
    for (const view of [window, ...framesOf(window)]) {
      track(view);
      if (!acted.has(view.EventTarget)) trackEffects(view, ledger);
      acted.add(view.EventTarget);
    }
    return ledger.beginTurn();
  });
  tracker.on('reportWork', () => {
    isAsked = true;
    const report = ledger.report();
    return JSON.stringify({ ...report, pending: [...loading(), ...report.pending] });
  });
  tracker.on('reportExchanges', () => {
    noteFailedModules();
    return JSON.stringify(ledger.exchanges());
  });
  tracker.on('enterBackground', () => ledger.enter(BACKGROUND));
  tracker.on('heedIntervals', () => ledger.heedIntervals(window));
  tracker.on('turnOfCause', () => ledger.cause.turn);
  tracker.on('isBackground', () => ledger.cause === BACKGROUND);
}
