/** While a tab is recorded, each of its pages gets the recorder before it can be used. */
import { EVENTS, type RecorderMessage } from './protocol';
import { dropCarriedSecrets } from './secret-carrier';

export const scriptId = (tabId: number): string => `recorder-${tabId}`;

/** Does nothing if the tab is not being recorded. */
export async function unregisterRecorder(tabId: number): Promise<void> {
  await chrome.scripting.unregisterContentScripts({ ids: [scriptId(tabId)] }).catch(() => {});
  await dropCarriedSecrets(tabId);
}

/** For the worker: a panel that is closed while it records cannot tidy up after itself. */
export function releaseAbandonedRecorders(): void {
  chrome.tabs.onRemoved.addListener((tabId) => void unregisterRecorder(tabId));
  chrome.runtime.onMessage.addListener(({ channel, event }: RecorderMessage, { tab }) => {
    if (channel === EVENTS && event.type === 'abandoned') void unregisterRecorder(tab!.id!);
  });
}
