/** The hooks for tabs and downloads, which only the extension follows. */
import { framesOf } from './activity/tracker/loading';
import { bridge } from './bridge';
import { wrap } from './wrap';

interface TabMessages {
  /** A script is closing this tab. No event tells that from a person closing it. */
  closing(detail: null): void;
  /** From the page's world, so that the pop-up blocker has its say. */
  openTab(url: string): void;
  watchBlobs(detail: null): void;
  blobMade(url: string): void;
}

export const tabHooks = bridge<TabMessages>();

/** Runs in the page's own world. */
export function serveTabHooks(): void {
  wrap(window, 'close', (proceed) => (tabHooks.send('closing', null), proceed()));
  tabHooks.on('openTab', (url) => {
    const tab = open(url);
    if (tab) tab.opener = null;
  });
  const watched = new WeakSet<object>();
  tabHooks.on('watchBlobs', () => {
    for (const { URL } of [window, ...framesOf(window)]) {
      if (watched.has(URL)) continue;
      watched.add(URL);
      wrap(URL, 'createObjectURL', (proceed) => {
        const url = proceed() as string;
        tabHooks.send('blobMade', url);
        return url;
      });
    }
  });
}
