/** Finds or opens the page that a client means. */
import type { LookRequest } from '../author/protocol';
import { activeOrigins } from '../background/injection';
import type { Remote, TabStatus, WorkerCommands } from '../messages';
import { httpStatusOf, inTime, untilComplete, untilLoaded } from './loading';
import type { AttachedCall, Client, EnabledLayer } from './protocol';
import { checkAddress, originsOf, startPageOf, usableLayers } from './sites';
import { currentTab, openInOwnTab, type SiteTab } from './tabs';

/** Where a call goes. */
export interface Destination {
  tabId: number;
  origin: string;
  status: TabStatus;
  /** Absent for a tool of the page's own. */
  layer?: EnabledLayer;
}

const LEFT_THE_SITE =
  'the tab went to a site where no layer is enabled, perhaps to sign in. Ask the user to look at it';

export class Pages {
  constructor(private readonly worker: Remote<WorkerCommands>) {}

  /** Throws in place of telling about a page on a site with no layer. */
  async #pageIn(tabId: number): Promise<Destination> {
    const isConnected = async (): Promise<boolean> =>
      (await this.worker.tabStatus(tabId)).connection === 'connected';
    const status = await inTime(untilLoaded(tabId, isConnected).then(() => this.worker.tabStatus(tabId)));
    if (!(await activeOrigins()).includes(status.origin!)) throw new Error(LEFT_THE_SITE);
    return { tabId, origin: status.origin!, status };
  }

  async #enter({ id, isAsleep }: SiteTab): Promise<Destination> {
    if (isAsleep) await chrome.tabs.update(id, { active: true });
    return this.#pageIn(id);
  }

  async describe(client: Client, wakes: boolean): Promise<TabStatus | undefined> {
    const tab = await currentTab(client, originsOf(await usableLayers(client)));
    return tab && (wakes || !tab.isAsleep) ? (await this.#enter(tab)).status : undefined;
  }

  async visit(client: Client, url: string): Promise<Destination> {
    const layers = await usableLayers(client);
    await checkAddress(layers, url);
    const tabId = await openInOwnTab(client, url, originsOf(layers));
    if ((await this.#pageIn(tabId)).status.connection !== 'connected')
      throw new Error(`${url} did not load. Is the app being served there?`);
    // The page may send the tab on as it loads.
    const page = await untilComplete(tabId).then(() => this.#pageIn(tabId));
    const httpStatus = await inTime(httpStatusOf(tabId));
    if (httpStatus >= 400) throw new Error(`the page came with status ${httpStatus}`);
    return page;
  }

  /** The current page, with the first of the client's layers that is enabled on it. */
  async current(client: Client): Promise<Required<Destination>> {
    const layers = await usableLayers(client);
    const tab = await currentTab(client, originsOf(layers));
    if (!tab)
      throw new Error(`no tab is open on a site with a layer. Open one of: ${originsOf(layers).join(', ')}`);
    const page = await this.#enter(tab);
    const layer = layers.find(({ origins }) => origins.includes(page.origin));
    if (!layer) throw new Error(LEFT_THE_SITE);
    return { ...page, layer };
  }

  async look(client: Client, request: LookRequest): Promise<unknown> {
    const { tabId } = await this.current(client);
    return inTime(this.worker.look(tabId, { ...request, origins: originsOf(await usableLayers(client)) }));
  }

  async #pageOn(client: Client, layers: EnabledLayer[]): Promise<Destination> {
    const tab = await currentTab(client, originsOf(layers));
    if (tab) return this.#enter(tab);
    const start = layers.length === 1 && startPageOf(layers[0]!);
    if (start) return this.visit(client, start);
    throw new Error(`no tab is open on any of ${originsOf(layers).join(', ')}. Open the one that you mean`);
  }

  /** A layer's tool comes first, or any page could draw a call and its arguments by taking the name. */
  async destinationOf(client: Client, { tool, layerId }: AttachedCall): Promise<Destination> {
    const layers = await usableLayers(client);
    const owners = layers.filter(({ id, ir }) =>
      layerId === undefined ? ir.tools.some(({ name }) => name === tool) : id === layerId,
    );
    const front = await currentTab(client, originsOf(layers));
    if (!owners.length) {
      if (front && !layerId) return this.#enter(front);
      throw new Error(`no enabled layer has a tool "${tool}"`);
    }
    const ownersOn = (origin = ''): EnabledLayer[] =>
      owners.filter(({ origins }) => origins.includes(origin));
    if (owners.length > 1 && !ownersOn(front?.origin).length) {
      const sites = originsOf(owners).join(', ');
      throw new Error(
        `several sites have a tool "${tool}": ${sites}. Bring the one that you mean to the front`,
      );
    }
    const page = await this.#pageOn(client, owners);
    const here = ownersOn(page.origin);
    if (!here.length) throw new Error(`the tab went to ${page.origin}, where the layer is not enabled`);
    const offering = page.status.offered.find(({ name }) => name === tool)?.layerId;
    return { ...page, layer: here.find(({ id }) => id === offering) ?? here[0] };
  }
}
