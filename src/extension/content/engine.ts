/** The bulk of the engine. It is put into a page when its first run begins, so most page loads never pay for it. */
import type { Host } from '../../engine/call';
import { Run } from '../../engine/run';
import type { RunFactory } from '../../engine/runner';
import { watchedShadows } from '../../engine/shadows';

declare global {
  var sightkickEngine: ((host: Omit<Host, 'shadows'>) => RunFactory) | undefined;
}

globalThis.sightkickEngine = (partial) => {
  const shadows = watchedShadows((element) =>
    element instanceof SVGElement ? null : chrome.dom.openOrClosedShadowRoot(element as HTMLElement),
  );
  const host = { ...partial, shadows };
  return (call, navigation, progress) => new Run(call, host, navigation, progress);
};
