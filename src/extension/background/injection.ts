/** Puts the page scripts on the enabled origins, and on no other. */
import { sleep } from '../../engine/activity/clock';
import engine from '../content/engine?iife';
import isolatedWorld from '../content/isolated-world?iife';
import mainWorld from '../content/main-world?iife';
import { patternOf } from '../match-pattern';
import type { Remote } from '../messages';
import type { PageCommands } from '../page-messages';
import { connectToTab, NoReceiver } from '../rpc';
import { watchPolicyOn } from './policy-rules';
import { isPaused, readSites } from './store';

/** The main world's goes first, since the other talks to it as soon as it starts. */
const SCRIPTS = [
  { id: 'page-1-main', js: [mainWorld], world: 'MAIN' },
  { id: 'page-2-isolated', js: [isolatedWorld], world: 'ISOLATED' },
] as const;

/** A tab that is frozen or shows a dialog answers late. It catches up by itself. */
const SLOW_TAB_MS = 2000;

export const content = (tabId: number): Remote<PageCommands> => connectToTab('content', tabId);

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

export async function injectEngine(tabId: number, documentId: string): Promise<void> {
  await chrome.scripting.executeScript({
    target: { tabId, documentIds: [documentId] },
    files: [engine],
    injectImmediately: true,
  });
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
    await watchPolicyOn(origins);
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

let registering: Promise<string[]> | undefined;

/** Sends to a tab's script. If its origin is enabled and it has none, it gets the scripts first. */
async function ensure(
  tabId: number,
  origin: string,
  send: (script: Remote<PageCommands>) => Promise<void>,
): Promise<void> {
  try {
    await send(content(tabId)).catch(async (error: unknown) => {
      if (!(error instanceof NoReceiver) || !(await registering)?.includes(origin)) return;
      await inject(tabId);
      await content(tabId).reload();
    });
  } catch {
    // An error page, or a tab that has just navigated, cannot be scripted and has no need to be.
  }
}

/** Covers a page that loaded before the scripts were registered, as one does when the browser starts. */
export async function ensureScripts({ id, url }: chrome.tabs.Tab): Promise<void> {
  const origin = originOf(url);
  if (origin && (await registering)?.includes(origin)) await ensure(id!, origin, (script) => script.ping());
}

/** Brings registrations and open tabs into line with the store. Tabs of the `changed` origins read it again. */
export async function applyStore(changed?: string[] | 'all'): Promise<void> {
  await (registering = register());
  const updates = (await chrome.tabs.query({ discarded: false })).map((tab) => {
    const origin = originOf(tab.url);
    if (!changed) return ensureScripts(tab);
    return (
      origin &&
      (changed === 'all' || changed.includes(origin)) &&
      ensure(tab.id!, origin, (script) => script.reload())
    );
  });
  await Promise.race([Promise.all(updates), sleep(SLOW_TAB_MS)]);
}
