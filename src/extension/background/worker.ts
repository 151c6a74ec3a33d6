/** The background worker. It may be stopped at any moment, so all that it knows is also in storage. */
import { serveApprovals } from '../approval/ask';
import { serveConnection } from '../attach/connection';
import type { WorkerCommands, WorkerHandle } from '../messages';
import { serveOutside } from '../outside/serve';
import { PRESENCE_PORT, type PageRequests } from '../page-messages';
import { releaseAbandonedRecorders } from '../recorder/registration';
import { carrySecrets } from '../recorder/secret-carrier';
import { answer } from '../rpc';
import { createCommands } from './commands';
import { emit, subscribe } from './events';
import { GivenSecrets } from './given-secrets';
import { History } from './history';
import { applyStore, ensureScripts, originOf } from './injection';
import { pageRequests } from './page-requests';
import { watchStatuses } from './page-statuses';
import { ProvenSecrets } from './proven-secrets';
import { Runs } from './runs';
import { stopWatchingScripts, watchScripts } from './script-loads';
import { isOpen } from './whereabouts';

declare global {
  var sightkick: WorkerHandle;
}

const runs = Promise.all([History.load(), ProvenSecrets.load(), GivenSecrets.load()]).then(
  (loaded) => new Runs(...loaded),
);
const commands = createCommands(runs);

answer<WorkerCommands>('worker', (sender) => (sender.origin === location.origin ? commands : undefined));
answer<PageRequests>('page', (sender) => pageRequests(runs, sender));
chrome.runtime.onConnect.addListener((port) => {
  if (port.name !== PRESENCE_PORT) return;
  const { tab, origin } = port.sender!;
  if (tab?.id !== undefined && origin) watchScripts(tab.id, origin);
  port.postMessage(null);
});
globalThis.sightkick = { commands, subscribe };

chrome.tabs.onUpdated.addListener((tabId, { url, status }, tab) => {
  if (!url && !status) return;
  emit({ type: 'tabChanged', tabId });
  if (url) stopWatchingScripts(tabId, originOf(url));
  if (status === 'complete') void ensureScripts(tab);
  void runs.then((loaded) => loaded.tabUpdated(tabId));
});
chrome.webNavigation.onErrorOccurred.addListener(({ tabId, frameId, error }) => {
  // A navigation is aborted by a download, a 204 or another navigation, and then no error page comes.
  if (frameId === 0 && error !== 'net::ERR_ABORTED')
    void runs.then((loaded) => loaded.loadFailed(tabId, error));
});
chrome.tabs.onRemoved.addListener((tabId) => {
  stopWatchingScripts(tabId);
  void runs.then((loaded) => loaded.tabClosed(tabId));
});

// The listener is what makes the browser start the worker, and so run the line below, when it starts.
chrome.runtime.onStartup.addListener(() => {});
void applyStore();
releaseAbandonedRecorders();
carrySecrets();
watchStatuses(async () => (await runs).history.of().some(isOpen));
serveOutside(runs);
serveApprovals();
serveConnection(commands);
void chrome.action.setBadgeBackgroundColor({ color: '#0b57d0' });
