import { create } from 'zustand';
import { onWorkerEvent, worker } from '../../extension/client';
import type { TabStatus } from '../../extension/messages';
import { messageOf } from '../../extension/rpc';
import { serial } from './serial';

export const { tabId } = chrome.devtools.inspectedWindow;

interface TabState {
  status?: TabStatus;
  /** Why the worker could not be reached. */
  lost?: string;
  /** Goes up with each navigation. */
  loads: number;
}

export const useTab = create<TabState>(() => ({ loads: 0 }));

/** Undefined on a page that can have no tools. */
export const useScriptableOrigin = (): string | undefined =>
  useTab(({ status }) => (status?.connection === 'untouchable' ? undefined : status?.origin));

export const refreshTab = serial(async () => {
  try {
    useTab.setState({ status: await worker.tabStatus(tabId, { attach: true }), lost: undefined });
  } catch (error) {
    useTab.setState({ lost: messageOf(error) });
  }
});

export function followTab(): void {
  chrome.devtools.network.onNavigated.addListener(() => {
    useTab.setState(({ loads }) => ({ loads: loads + 1 }));
    void refreshTab();
  });
  onWorkerEvent((event) => {
    if (event.type === 'libraryChanged' || (event.type === 'tabChanged' && event.tabId === tabId)) {
      void refreshTab();
    }
  });
  // Nothing announces that the extension was reloaded, so look whenever the user comes back.
  addEventListener('focus', () => void refreshTab());
  void refreshTab();
}
