/** The bulk of the engine. It is put into a page when its first run begins, so most page loads never pay for it. */
import { watchedShadows } from '../../engine/query/shadows';
import { findSecrets, recordOf } from '../../engine/run/history';
import { Run, type Host } from '../../engine/run/run';
import type { RunFactory } from '../../engine/run/runner';
import { stepping } from '../../engine/run/stepping';

export interface Engine {
  runsWith(host: Omit<Host, 'shadows'>): RunFactory;
  recordOf: typeof recordOf;
}

declare global {
  var sightkickEngine: Engine | undefined;
}

globalThis.sightkickEngine = {
  recordOf,
  runsWith(partial) {
    const shadows = watchedShadows((element) =>
      element instanceof SVGElement ? null : chrome.dom.openOrClosedShadowRoot(element as HTMLElement),
    );
    const host = {
      ...partial,
      shadows,
      observers: [{ endingEarly: findSecrets }, ...partial.observers, stepping],
    };
    return (call, navigation, progress) => new Run(call, host, navigation, progress);
  },
};
