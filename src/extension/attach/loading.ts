/** Waits for a tab's page. */
import { sleep } from '../../engine/activity/clock';

const LIMIT_MS = 30_000;
/** How long a page that could be used is given to finish. A stray image may keep it loading for ever. */
const GRACE_MS = 5000;
const POLL_MS = 25;

/** A page that is busy or shows a dialog answers nothing, so the limit is a race. */
export function inTime<Result>(work: Promise<Result>): Promise<Result> {
  const late = sleep(LIMIT_MS).then(() => {
    throw new Error(
      `the page did not answer within ${LIMIT_MS / 1000} s: it is loading, busy or showing a dialog`,
    );
  });
  return Promise.race([work, late]);
}

/** Resolves once the tab has loaded, or has a new page that `isUsable`. */
export async function untilLoaded(tabId: number, isUsable: () => Promise<boolean>): Promise<void> {
  for (const deadline = Date.now() + LIMIT_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const { status, pendingUrl } = await chrome.tabs.get(tabId).catch(() => {
      throw new Error('the tab was closed');
    });
    if (!pendingUrl && (status === 'complete' || (await isUsable()))) return;
  }
}

/** Lets a page that could be used finish its load. */
export function untilComplete(tabId: number): Promise<void> {
  const deadline = Date.now() + GRACE_MS;
  return untilLoaded(tabId, async () => Date.now() > deadline);
}

/** It is 0 if the page cannot say. */
export async function httpStatusOf(tabId: number): Promise<number> {
  const func = (): number =>
    (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming).responseStatus;
  const results = await chrome.scripting
    .executeScript({ target: { tabId }, func, injectImmediately: true })
    .catch(() => []);
  return results[0]?.result ?? 0;
}
