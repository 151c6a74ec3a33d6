/** What the engine must hear of but no event reports. The hooks go in when a run first needs them. */
import { bridge } from './bridge';
import { serveChoosers } from './input/files';
import { announcePageFocus } from './input/focus';
import { servePointerHooks } from './input/pointer-hooks';
import { serveRelay } from './input/relay';
import { wrap } from './wrap';

export type DialogAnswer = 'accept' | 'dismiss';

interface HookMessages {
  watchShadows(detail: null): boolean;
  shadowMade(mode: ShadowRootMode): void;
  watchActions(detail: null): void;
  isActing(detail: null): boolean;
  /** With no answer, the dialog opens for the person. */
  dialogOpening(kindAndText: string): DialogAnswer;
  dialogClosed(answer: DialogAnswer): void;
  /** A script asked for a navigation that will begin in a later task. */
  navigationAhead(target: string | null): void;
  /** The pop-up blocker kept a tab from opening. */
  tabRefused(detail: null): void;
}

export const hooks = bridge<HookMessages>();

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
  const announce = (proceed: () => unknown, _: unknown, self: unknown): unknown => {
    hooks.send(
      'navigationAhead',
      self instanceof Element ? Element.prototype.getAttribute.call(self, 'target') : null,
    );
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

/** Runs in the page's own world. */
export function servePageHooks(): void {
  let areShadowsWatched: boolean | undefined;
  hooks.on('watchShadows', () => (areShadowsWatched ??= watchShadows()));

  const watched = new WeakSet<Document>();
  const watchWindow = (view: Window): void => {
    // A cross-origin window hides its prototype.
    if (!Object.getPrototypeOf(view)) return;
    if (!watched.has(view.document)) {
      watchDialogs(view);
      for (const serve of [announcePageFocus, servePointerHooks, serveChoosers])
        serve(view as typeof window, () => hooks.send('isActing', null));
    }
    watched.add(view.document);
    serveRelay(view);
    for (let i = 0; view[i]; i++) watchWindow(view[i]!);
  };
  hooks.on('watchActions', () => {
    if (!watched.has(document)) watchNavigation();
    watchWindow(window);
  });
}
