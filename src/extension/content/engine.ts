/** The bulk of the engine. It is put into a page when its first run begins, so most page loads never pay for it. */
import { RecordedRun, type RecordingHost } from '../../engine/run/recorded-run';
import type { RunFactory } from '../../engine/run/runner';
import { watchedShadows } from '../../engine/query/shadows';

declare global {
  var sightkickEngine: ((host: Omit<RecordingHost, 'shadows'>) => RunFactory<RecordedRun>) | undefined;
}

globalThis.sightkickEngine = (partial) => {
  const shadows = watchedShadows((element) =>
    element instanceof SVGElement ? null : chrome.dom.openOrClosedShadowRoot(element as HTMLElement),
  );
  const host = { ...partial, shadows };
  return (call, navigation, progress) => new RecordedRun(call, host, navigation, progress);
};
