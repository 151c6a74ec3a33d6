/** What the worker does for a content script. Who is asking comes from the browser, never from the message. */
import { readState } from '../attach/state';
import type { PageRequests } from '../page-messages';
import type { Handlers } from '../rpc';
import { arrive, reclaim, withdraw, type Place } from './claims';
import { emit } from './events';
import { tabOf } from './history';
import { injectEngine, originOf } from './injection';
import { isAttached, sendInput } from './real-input';
import type { Runs } from './runs';
import { pendingScript, watchScripts } from './script-loads';
import { readSiteRecord } from './store';

/** A page that only redirects claims a run and gives it back before its claim has been dealt with. */
const inOrder = <Result>(claim: () => Promise<Result>): Promise<Result> =>
  navigator.locks.request('claims', claim) as Promise<Result>;

export function pageRequests(
  loading: Promise<Runs>,
  sender: chrome.runtime.MessageSender,
): Handlers<PageRequests> | undefined {
  const origin = originOf(sender.url);
  if (sender.tab?.id === undefined || !sender.documentId || !origin) return undefined;
  const tabId = sender.tab.id;
  const place: Place = { tabId, documentId: sender.documentId, origin };
  const isShowing = sender.documentLifecycle === 'active';
  // A worker that has just started watches from the first word of a page.
  if (isShowing) watchScripts(tabId, origin);
  return {
    pendingScript: (inMarkup) => pendingScript(tabId, inMarkup),
    arrive: () => inOrder(async () => arrive((await loading).history, place)),
    disclaim: () => inOrder(async () => withdraw((await loading).history, place)),
    injectEngine: () => injectEngine(tabId, place.documentId),
    reclaim: async (runId) => isShowing && reclaim((await loading).history, place, runId),
    collected: async (ticket) => (await loading).answers.collected(place, ticket),
    async report(reports) {
      const runs = await loading;
      for (const report of reports) runs.report(place, report);
      await Promise.all([runs.history.saved, runs.given.saved]);
    },
    async toolsChanged(count) {
      if (!isShowing) return;
      emit({ type: 'tabChanged', tabId });
      await chrome.action.setBadgeText({ tabId, text: count ? String(count) : '' });
    },
    isLoading: async () => !isShowing || (await chrome.tabs.get(tabId)).status === 'loading',
    isEnabledOn: async (layerId, other) => (await readSiteRecord(other)).layers.includes(layerId),
    async input(runId, command) {
      const entry = (await loading).history.get(runId);
      const isGranted = entry?.mayUseRealInput && tabOf(entry) === tabId && entry.run.status !== 'ended';
      if (!isGranted || !isShowing) throw new Error('real input was not granted to this run');
      // The command line starts a browser that shows no bar.
      const bringsBar = !isAttached(tabId) && (entry.run.caller === 'panel' || (await readState()).isOn);
      await sendInput(tabId, command);
      return { bringsBar };
    },
  };
}
