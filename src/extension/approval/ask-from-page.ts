/** The content script's part, for a call that came through `document.modelContext`. */
import { ASKING_PORT, notApproved, PAGE_MOVED, type ToolCall, type Verdict } from './protocol';

/** Resolves to the refusal, or to nothing if the call may run. */
export function askFromPage(call: ToolCall, signal?: AbortSignal): Promise<string | undefined> {
  const asking = new AbortController();
  const port = chrome.runtime.connect({ name: ASKING_PORT });
  return new Promise<string | undefined>((resolve) => {
    const refuse = (why: string): void => resolve(notApproved(call.tool, why));
    port.onMessage.addListener(({ refusal }: Verdict) => resolve(refusal));
    port.onDisconnect.addListener(() => {
      // Reading the error keeps it out of the page's console.
      void chrome.runtime?.lastError;
      refuse('the extension stopped');
    });
    signal?.addEventListener('abort', () => refuse('the call was cancelled'), { signal: asking.signal });
    // A call that is still open when its page goes looks like a success to the browser's own clients.
    addEventListener('beforeunload', () => refuse(PAGE_MOVED), { signal: asking.signal });
    port.postMessage(call);
  }).finally(() => {
    asking.abort();
    port.disconnect();
  });
}
