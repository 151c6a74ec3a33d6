/** Follows the scripts that an enabled tab is fetching. No page script can see a pending `import()`. */
import { TIMINGS } from '../../engine/activity/timings';
import { isSameSite } from '../../engine/activity/work';
import { DEFAULT_TIMEOUT_MS } from '../../ir/vocabulary';

interface Load {
  url: string;
  /** When it is given up, or has had its moment to run. */
  endsAt: number;
  arrivedAt?: number;
}

interface Watch {
  origin: string;
  loads: Map<string, Load>;
  stop(): void;
}

const watches = new Map<number, Watch>();

/** The listeners are for this tab alone, so that no other site's requests reach the worker. */
export function watchScripts(tabId: number, origin: string): void {
  if (watches.get(tabId)?.origin === origin) return;
  watches.get(tabId)?.stop();
  const loads = new Map<string, Load>();
  const onBegin = ({ requestId, url, frameId }: chrome.webRequest.OnBeforeRequestDetails): undefined => {
    const limitMs = isSameSite(url, origin) ? DEFAULT_TIMEOUT_MS : TIMINGS.openRequest;
    dropEnded(loads);
    if (frameId === 0) loads.set(requestId, { url, endsAt: Date.now() + limitMs });
  };
  const onEnd = ({ requestId }: chrome.webRequest.WebRequestDetails): void => {
    const load = loads.get(requestId);
    if (!load) return;
    load.arrivedAt = Date.now();
    load.endsAt = load.arrivedAt + TIMINGS.moduleRun;
  };
  const { onBeforeRequest, onCompleted, onErrorOccurred } = chrome.webRequest;
  const filter: chrome.webRequest.RequestFilter = { tabId, urls: ['*://*/*'], types: ['script'] };
  onBeforeRequest.addListener(onBegin, filter);
  onCompleted.addListener(onEnd, filter);
  onErrorOccurred.addListener(onEnd, filter);
  const stop = (): void => {
    onBeforeRequest.removeListener(onBegin);
    onCompleted.removeListener(onEnd);
    onErrorOccurred.removeListener(onEnd);
    watches.delete(tabId);
  };
  watches.set(tabId, { origin, loads, stop });
}

/** For a tab that has closed, or is now at this origin. */
export function stopWatchingScripts(tabId: number, origin?: string): void {
  if (watches.get(tabId)?.origin !== origin) watches.get(tabId)?.stop();
}

function dropEnded(loads: Map<string, Load>): void {
  for (const [id, { endsAt }] of loads) if (endsAt <= Date.now()) loads.delete(id);
}

/** The address of a script that the tab's page is still waiting for. `inMarkup` are those that have an element. */
export function pendingScript(tabId: number, inMarkup: string[]): string | undefined {
  const loads = watches.get(tabId)?.loads ?? new Map<string, Load>();
  dropEnded(loads);
  const hasRun = ({ url, arrivedAt = Infinity }: Load): boolean =>
    Date.now() >= arrivedAt + TIMINGS.scriptRun && inMarkup.includes(url);
  return [...loads.values()].find((load) => !hasRun(load))?.url;
}
