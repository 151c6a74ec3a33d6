/** Puts the page scripts on the enabled origins, and on no other. */
import { sleep } from '../../engine/timing';
import isolatedWorld from '../content/isolated-world?iife';
import mainWorld from '../content/main-world?iife';
import type { Remote } from '../messages';
import type { PageCommands } from '../page-messages';
import { connectToTab, NoReceiver } from '../rpc';
import { isPaused, readSites } from './store';

/** The main world's goes first, since the other talks to it as soon as it starts. */
const SCRIPTS = [
  { id: 'page-1-main', js: [mainWorld], world: 'MAIN' },
  { id: 'page-2-isolated', js: [isolatedWorld], world: 'ISOLATED' },
] as const;

/** A tab that is frozen or shows a dialog answers late. It catches up by itself. */
const SLOW_TAB_MS = 2000;

export const content = (tabId: number): Remote<PageCommands> => connectToTab('content', tabId);

/** Without a port, a pattern would match every port of the host. */
function patternOf(origin: string): string {
  const { protocol, hostname, port } = new URL(origin);
  return `${protocol}//${hostname}:${port || (protocol === 'https:' ? 443 : 80)}/*`;
}

export function originOf(url = ''): string | undefined {
  return /^https?:/.test(url) ? new URL(url).origin : undefined;
}

export async function inject(tabId: number): Promise<void> {
  for (const { js, world } of SCRIPTS) {
    await chrome.scripting.executeScript({
      target: { tabId },
      files: [...js],
      world,
      injectImmediately: true,
    });
  }
}

/** The origins whose pages get the scripts. */
export async function activeOrigins(): Promise<string[]> {
  const [sites, paused] = await Promise.all([readSites(), isPaused()]);
  return paused ? [] : [...sites].filter(([, site]) => site.layers.length).map(([origin]) => origin);
}

function register(): Promise<string[]> {
  return navigator.locks.request('script-registration', async () => {
    const ids: string[] = SCRIPTS.map(({ id }) => id);
    const [origins, registered] = await Promise.all([
      activeOrigins(),
      chrome.scripting.getRegisteredContentScripts({ ids }),
    ]);
    const matches = origins.map(patternOf).sort();
    const scripts = SCRIPTS.map((script) => ({
      ...script,
      js: [...script.js],
      matches,
      runAt: 'document_start' as const,
    }));
    if (!matches.length) {
      if (registered.length) await chrome.scripting.unregisterContentScripts({ ids });
    } else if (!registered.length) {
      await chrome.scripting.registerContentScripts(scripts);
    } else if (String(registered[0]!.matches?.sort()) !== String(matches)) {
      await chrome.scripting.updateContentScripts(scripts);
    }
    return origins;
  }) as Promise<string[]>;
}

/**
 * Brings registrations and open tabs into line with the store. The tabs of the `changed` origins read it
 * again; any tab of an enabled origin that lacks the scripts gets them.
 */
export async function applyStore(changed: string[] | 'all' = []): Promise<void> {
  const [active, tabs] = await Promise.all([register(), chrome.tabs.query({ discarded: false })]);
  const update = async (tabId: number, origin: string): Promise<void> => {
    const isChanged = changed === 'all' || changed.includes(origin);
    if (!isChanged && (changed.length || !active.includes(origin))) return;
    try {
      await (isChanged ? content(tabId).reload() : content(tabId).ping());
    } catch (error) {
      if (!(error instanceof NoReceiver) || !active.includes(origin)) return;
      await inject(tabId);
      await content(tabId).reload();
    }
  };
  // An error page, or a tab that has just navigated, cannot be scripted and has no need to be.
  const updates = tabs.map(({ id, url }) => originOf(url) && update(id!, originOf(url)!).catch(() => {}));
  await Promise.race([Promise.all(updates), sleep(SLOW_TAB_MS)]);
}
