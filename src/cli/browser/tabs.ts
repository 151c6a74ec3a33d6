import { frontTab } from '../../extension/front-tab';
import { poll, within } from '../wait';
import type { Cdp, TargetInfo } from './cdp';
import type { Extension } from './extension';

export interface Tab {
  id: number;
  active: boolean;
  status: 'loading' | 'complete' | 'unloaded';
  lastAccessed: number;
  /** Absent unless it is http(s). */
  url?: string;
  pendingUrl?: string;
}

const LOAD_LIMIT_MS = 30_000;

export const isOn = (origins: string[], url?: string): boolean =>
  url !== undefined && URL.canParse(url) && origins.includes(new URL(url).origin);

export const listTabs = (extension: Extension): Promise<Tab[]> => extension.api('tabs.query', {});

/** The tab that was last in front, among those on these origins if there are any. */
export function currentTab(tabs: Tab[], origins: string[]): Tab | undefined {
  const own = tabs.filter(({ url }) => isOn(origins, url));
  return frontTab(own.length ? own : tabs);
}

/** The protocol's id for a tab, or for a new one if there is none. */
export async function targetOf(cdp: Cdp, extension: Extension, tab?: Tab): Promise<string> {
  const targets = await extension.api<{ id: string; tabId?: number }[]>('debugger.getTargets');
  const target = tab && targets.find(({ tabId }) => tabId === tab.id);
  if (target) return target.id;
  return (await cdp.send<{ targetId: string }>('Target.createTarget', { url: 'about:blank' })).targetId;
}

/** Resolves once the new document has begun. */
export async function navigate(cdp: Cdp, targetId: string, url: string): Promise<void> {
  await cdp.send('Target.activateTarget', { targetId });
  const sessionId = await cdp.attach(targetId);
  try {
    const { errorText } = await within(
      LOAD_LIMIT_MS,
      `${url} did not answer within ${LOAD_LIMIT_MS / 1000} s`,
      cdp.send<{ errorText?: string }>('Page.navigate', { url }, sessionId),
    );
    if (errorText) throw new Error(`cannot open ${url} (${errorText}). Is the app being served there?`);
    // The answer comes before the commit, and until then a new tab passes for a blank one that has loaded.
    await poll(LOAD_LIMIT_MS, async () => {
      const { targetInfo } = await cdp.send<{ targetInfo: TargetInfo }>('Target.getTargetInfo', { targetId });
      return !['', 'about:blank'].includes(targetInfo.url);
    });
  } finally {
    cdp.send('Target.detachFromTarget', { sessionId }).catch(() => {});
  }
}

const STATUS_WHEN_LOADED = `new Promise((resolve) => {
  addEventListener('load', resolve);
  if (document.readyState === 'complete') resolve();
  // A stray resource may hold the load up.
  setTimeout(resolve, 5000);
}).then(() => performance.getEntriesByType('navigation')[0].responseStatus)`;

/** The HTTP status of a page, once it has loaded. It is 0 if the page has left or does not answer. */
export async function loadedStatus(cdp: Cdp, targetId: string): Promise<number> {
  const sessionId = await cdp.attach(targetId);
  const status = cdp.evaluate<number>(sessionId, STATUS_WHEN_LOADED);
  return within(LOAD_LIMIT_MS, 'the page is busy', status)
    .catch(() => 0)
    .finally(() => void cdp.send('Target.detachFromTarget', { sessionId }).catch(() => {}));
}
