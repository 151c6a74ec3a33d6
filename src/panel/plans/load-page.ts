/** Takes the inspected tab to an address. */
import { tabId } from '../state/tab';

const LOAD_LIMIT_MS = 30_000;

interface Navigated {
  tabId: number;
  frameId: number;
  error?: string;
}

/** Resolves once a new document has begun, also where only the fragment differs. */
async function navigate(url: string, stop: AbortSignal): Promise<void> {
  const { onCommitted, onReferenceFragmentUpdated, onErrorOccurred } = chrome.webNavigation;
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  const inTab = (act: (error?: string) => void) => (event: Navigated) => {
    if (event.tabId === tabId && event.frameId === 0) act(event.error);
  };
  const listeners = [
    [onCommitted, inTab(() => resolve())],
    [onReferenceFragmentUpdated, inTab(() => void chrome.tabs.reload(tabId).catch(reject))],
    // A load that ours cuts short is aborted.
    [
      onErrorOccurred,
      inTab((error) => error !== 'net::ERR_ABORTED' && reject(new Error(`cannot open ${url} (${error})`))),
    ],
  ] as const;
  const signal = AbortSignal.any([stop, AbortSignal.timeout(LOAD_LIMIT_MS)]);
  const giveUp = (): void => reject(new Error(`${url} did not answer within ${LOAD_LIMIT_MS / 1000} s`));
  signal.addEventListener('abort', giveUp);
  for (const [event, listener] of listeners) event.addListener(listener);
  try {
    await Promise.all([promise, chrome.tabs.update(tabId, { url })]);
  } finally {
    signal.removeEventListener('abort', giveUp);
    for (const [event, listener] of listeners) event.removeListener(listener);
  }
}

/** Resolves to the page's HTTP status once it has been parsed, or to 0 if it has already left. */
export async function loadPage(url: string, stop: AbortSignal): Promise<number> {
  await navigate(url, stop);
  const func = (): number =>
    (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming).responseStatus;
  const results = await chrome.scripting.executeScript({ target: { tabId }, func }).catch(() => []);
  return results[0]?.result ?? 0;
}
