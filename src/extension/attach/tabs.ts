/** Which of the person's tabs a client works in. */
import { originOf } from '../background/injection';
import { frontTab } from '../front-tab';
import type { Client } from './protocol';

export interface SiteTab {
  id: number;
  origin: string;
  /** The browser has unloaded or frozen it, and its page answers nothing. */
  isAsleep: boolean;
}

const ownTabKey = ({ id }: Client): string => `attached-tab:${id}`;

async function ownTabId(client: Client): Promise<number | undefined> {
  return (await chrome.storage.session.get<Record<string, number>>(ownTabKey(client)))[ownTabKey(client)];
}

async function tabsOn(origins: string[]): Promise<chrome.tabs.Tab[]> {
  const tabs = await chrome.tabs.query({});
  return tabs.filter(({ url, incognito }) => !incognito && origins.includes(originOf(url)!));
}

/** The tab that the client opened, while it is on one of these origins. Otherwise the front-most that is. */
export async function currentTab(client: Client, origins: string[]): Promise<SiteTab | undefined> {
  const [tabs, ownId] = await Promise.all([tabsOn(origins), ownTabId(client)]);
  const tab = tabs.find(({ id }) => id === ownId) ?? frontTab(tabs);
  return (
    tab && {
      id: tab.id!,
      origin: originOf(tab.url)!,
      isAsleep: Boolean(tab.discarded || tab.frozen || tab.status === 'unloaded'),
    }
  );
}

async function newTab(url: string): Promise<number> {
  const windows = await chrome.windows.getAll({ windowTypes: ['normal'] });
  const usual = windows.filter(({ incognito }) => !incognito);
  const windowId = (usual.find(({ focused }) => focused) ?? usual.at(-1))?.id;
  if (windowId !== undefined) return (await chrome.tabs.create({ url, windowId })).id!;
  return (await chrome.windows.create({ url }))!.tabs![0]!.id!;
}

/** Reuses the client's tab, unless it has left the enabled `origins`: the person may be using it. */
export async function openInOwnTab(client: Client, url: string, origins: string[]): Promise<number> {
  const [tabs, ownId] = await Promise.all([tabsOn(origins), ownTabId(client)]);
  if (tabs.some(({ id }) => id === ownId)) return chrome.tabs.update(ownId, { url }).then(() => ownId!);
  const tabId = await newTab(url);
  await chrome.storage.session.set({ [ownTabKey(client)]: tabId });
  return tabId;
}
