/**
 * Carries the secrets typed in a recording to its next pages, which may show them back. They go by a port
 * that only the worker listens to, and rest in `storage.session`, so they reach neither a panel nor the disk.
 */
const PORT = 'recorder-secrets';

/** By origin, then by the document in which they were typed. */
type Carried = Record<string, Record<string, string[]>>;

const keyOf = (tabId: number): string => `${PORT}:${tabId}`;

const inOrder = (work: () => Promise<void>): Promise<unknown> => navigator.locks.request(PORT, work);

/** For the recorder: leaves this document's secrets, if it gives any. Resolves to all so far. */
export function exchangeSecrets(own: string[] | null): Promise<string[]> {
  return new Promise((resolve) => {
    const port = chrome.runtime.connect({ name: PORT });
    port.onMessage.addListener((all: string[]) => {
      resolve(all);
      port.disconnect();
    });
    port.onDisconnect.addListener(() => {
      // Reading the error keeps it out of the page's console.
      void chrome.runtime?.lastError;
      resolve([]);
    });
    port.postMessage(own);
  });
}

export const dropCarriedSecrets = (tabId: number): Promise<unknown> =>
  inOrder(() => chrome.storage.session.remove(keyOf(tabId)));

/** For the worker. */
export function carrySecrets(): void {
  chrome.runtime.onConnect.addListener((port) => {
    const { tab, origin, documentId } = port.sender ?? {};
    if (port.name !== PORT || !tab || !origin || !documentId) return;
    const key = keyOf(tab.id!);
    const exchange = async (own: string[] | null): Promise<void> => {
      const { [key]: carried = {} } = await chrome.storage.session.get<Record<string, Carried>>(key);
      const byDocument = (carried[origin] ??= {});
      if (own) {
        byDocument[documentId] = own;
        await chrome.storage.session.set({ [key]: carried });
      }
      port.postMessage(Object.values(byDocument).flat());
    };
    // The answer fails if the page has gone.
    port.onMessage.addListener((own: string[] | null) => inOrder(() => exchange(own)).catch(() => {}));
  });
}
