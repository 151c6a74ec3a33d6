/** What the engine must hear of but no event reports. The hooks go in when a run first needs them. */
import { bridge, type Bridge } from './bridge';
import { IN_EXTENSION } from './home';
import { serveRelay } from './input/relay';
import { wrap } from './wrap';

export type DialogAnswer = 'accept' | 'dismiss';

interface HookMessages {
  watchShadows(detail: null): boolean;
  shadowMade(mode: ShadowRootMode): void;
  watchActions(detail: null): void;
  /** With no answer, the dialog opens for the person. */
  dialogOpening(kindAndText: string): DialogAnswer;
  dialogClosed(answer: DialogAnswer): void;
  /** A script asked for a navigation that will begin in a later task. */
  navigationAhead(detail: null): void;
  /** The pop-up blocker kept a tab from opening. */
  tabRefused(detail: null): void;
  watchRequests(detail: null): void;
  requestBegan(id: number): void;
  requestEnded(id: number): void;
}

/** The standalone runtime is in the page's world already, and has one listener for each message. */
function directCalls(): Bridge<HookMessages> {
  const listeners: Record<string, (detail: never) => unknown> = {};
  return {
    send: (type, detail) => listeners[type]?.(detail as never) as never,
    on: (type, listener) => (listeners[type] = listener),
  };
}

export const hooks = IN_EXTENSION ? bridge<HookMessages>() : directCalls();

function watchShadows(): boolean {
  const reported = new Set<ShadowRootMode>();
  const reporting =
    (modeOf: (args: unknown[]) => ShadowRootMode) => (proceed: () => unknown, args: unknown[]) => {
      const result = proceed();
      const mode = modeOf(args);
      if (!reported.has(mode)) hooks.send('shadowMade', mode);
      reported.add(mode);
      return result;
    };
  // Parsed markup can declare roots of either mode.
  wrap(
    Element.prototype,
    'setHTMLUnsafe',
    reporting(() => 'closed'),
  );
  wrap(
    Document,
    'parseHTMLUnsafe',
    reporting(() => 'closed'),
  );
  return wrap(
    Element.prototype,
    'attachShadow',
    reporting(([init]) => (init as ShadowRootInit).mode),
  );
}

function watchDialogs(view: Window): void {
  for (const kind of ['alert', 'confirm', 'prompt']) {
    wrap(view, kind, (proceed, [text = '', preset = '']) => {
      const answer = hooks.send('dialogOpening', `${kind} dialog ${JSON.stringify(String(text))}`);
      if (!answer) {
        const result = proceed();
        hooks.send('dialogClosed', result === false || result === null ? 'dismiss' : 'accept');
        return result;
      }
      if (kind === 'prompt') return answer === 'accept' ? String(preset) : null;
      return kind === 'confirm' ? answer === 'accept' : undefined;
    });
  }
}

function watchNavigation(): void {
  const announce = (proceed: () => unknown): unknown => {
    hooks.send('navigationAhead', null);
    return proceed();
  };
  for (const name of ['back', 'forward', 'go']) wrap(History.prototype, name, announce);
  wrap(HTMLFormElement.prototype, 'submit', announce);
  wrap(window, 'open', (proceed, [, , features]) => {
    const tab = proceed();
    // With these features there is no tab to return, whether or not one opened.
    if (!tab && !/noopener|noreferrer/.test(String(features))) hooks.send('tabRefused', null);
    return tab;
  });
}

function watchRequests(): true {
  let count = 0;
  const begin = (): (() => void) => {
    const id = ++count;
    hooks.send('requestBegan', id);
    return () => hooks.send('requestEnded', id);
  };
  wrap(window, 'fetch', (proceed) => {
    const response = proceed() as Promise<Response> | undefined;
    return response?.finally?.(begin()) ?? response;
  });
  wrap(XMLHttpRequest.prototype, 'send', (proceed, _, self) => {
    const request = self as XMLHttpRequest;
    proceed();
    if (request.readyState !== request.DONE) request.addEventListener('loadend', begin(), { once: true });
  });
  return true;
}

/** Runs in the page's own world. */
export function servePageHooks(): void {
  let areShadowsWatched: boolean | undefined;
  hooks.on('watchShadows', () => (areShadowsWatched ??= watchShadows()));
  let areRequestsWatched: true | undefined;
  hooks.on('watchRequests', () => void (areRequestsWatched ??= watchRequests()));

  const watched = new WeakSet<Document>();
  const watchWindow = (view: Window): void => {
    // A cross-origin window hides its prototype.
    if (!Object.getPrototypeOf(view)) return;
    if (!watched.has(view.document)) watchDialogs(view);
    watched.add(view.document);
    if (IN_EXTENSION) serveRelay(view);
    for (let i = 0; view[i]; i++) watchWindow(view[i]!);
  };
  hooks.on('watchActions', () => {
    if (!watched.has(document)) watchNavigation();
    watchWindow(window);
  });
}
