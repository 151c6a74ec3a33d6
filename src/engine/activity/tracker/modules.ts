/** Notes the modules and chunks that fail to load. An `import()` cannot be wrapped, but it leaves a timing entry. */
import type { Ledger } from './ledger';

function failureOf({ name, initiatorType, responseStatus, contentType }: ResourceEntry): number | undefined {
  if (initiatorType !== 'script' || !name.startsWith(`${location.origin}/`)) return undefined;
  // A server may answer for a chunk of an old release with the app's page.
  const isPage = contentType === 'text/html' && /\.m?js(\?|$)/.test(name);
  const isServed = responseStatus > 0 && responseStatus < 400;
  if (isServed && !isPage) return undefined;
  // A plain script in the markup is as often a counter that has been blocked.
  if ([...document.scripts].some(({ src, type }) => src === name && type !== 'module')) return undefined;
  return isServed ? 0 : responseStatus;
}

type ResourceEntry = PerformanceResourceTiming & { contentType?: string };

/** Returns the function that brings the ledger up to date. */
export function trackFailedModules(ledger: Ledger): () => void {
  function note(entries: PerformanceEntryList): void {
    for (const entry of entries as ResourceEntry[]) {
      const failure = failureOf(entry);
      if (failure === undefined) continue;
      const { name: url, startTime: beganAt } = entry;
      const label = `GET ${new URL(url).pathname}`;
      ledger.noteExchange(ledger.causeAt(beganAt), url, { label, url, beganAt, isWrite: false, failure });
    }
  }
  const observer = new PerformanceObserver((list) => note(list.getEntries()));
  observer.observe({ type: 'resource', buffered: true });
  return () => note(observer.takeRecords());
}
