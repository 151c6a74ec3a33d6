/** Answers the session's commands by driving the extension. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { TabStatus } from '../../extension/messages';
import { inTurns } from '../../extension/folder/in-turns';
import type { Handlers } from '../../extension/rpc';
import { activeView } from '../../ir/route';
import type { Cdp } from '../browser/cdp';
import { openPanel } from '../browser/devtools';
import { closeStrayDialogs } from '../browser/dialogs';
import { startExtension } from '../browser/extension';
import { loadExtension } from '../browser/launch';
import { preparePages } from '../browser/pages';
import { currentTab, isOn, listTabs, loadedStatus, navigate, targetOf, type Tab } from '../browser/tabs';
import { poll, within } from '../wait';
import { callToEnd } from './call-to-end';
import { deliveryTo, prepareDownloadDir } from './download-dir';
import { LayerSync } from './layer-sync';
import { nextDigest } from './next-digest';
import { markPanelWork } from './profile';
import { LOOK_FIRST, type PageState, type SessionCommands, type SessionConfig } from './protocol';
import { withRefPrefix } from './ref-prefix';
import { ServedLayers } from './served-layers';
import { typedArgs } from './typed-args';

export interface Driver {
  /** The signal is aborted when the client hangs up. */
  handlers(signal: AbortSignal): Handlers<Omit<SessionCommands, 'describe' | 'restart' | 'stop'>>;
  close(): Promise<void>;
}

interface CurrentPage {
  tabId: number;
  status: TabStatus;
  enabled: boolean;
}

const PAGE_LIMIT_MS = 15_000;
const STUCK = `the page did not answer within ${PAGE_LIMIT_MS / 1000} s: it is loading, busy or showing a dialog`;

export async function drive(
  cdp: Cdp,
  config: SessionConfig,
  report: (text: string) => void,
): Promise<Driver> {
  const { key, target, launch } = config;
  if (launch.downloadDir) await prepareDownloadDir(launch.downloadDir);
  const extension = await startExtension(cdp);
  const { commands, events } = extension;
  for (const folder of launch.extensions ?? []) await loadExtension(cdp, folder);

  const layer = new LayerSync(commands, key, target, report);
  const served = new ServedLayers(commands, layer.id);

  /** Noted as it happens, since a browser that a person has closed can no longer be asked. */
  async function notePanelWork(): Promise<void> {
    if (launch.profile) return;
    await within(PAGE_LIMIT_MS, 'the extension does not answer', layer.holdsPanelWork())
      .then((exists) => markPanelWork(key, exists))
      .catch(() => {});
  }
  events.on('library', notePanelWork);
  await layer.start();
  let isJustRead = true;

  const dismissed = new Set<string>();
  // With a port open, dialogs are left to whoever uses it.
  const closesDialogs = Boolean(launch.headless && !launch.cdpPort);
  if (closesDialogs) closeStrayDialogs(cdp, (text) => dismissed.add(text));
  await preparePages(cdp, closesDialogs);

  function dialogWarnings(): string[] {
    const texts = [...dismissed];
    dismissed.clear();
    return texts.map((text) => `the page opened a dialog, which was dismissed: ${JSON.stringify(text)}`);
  }

  /** Nothing, while a page is on its way whose tools are not registered yet. */
  async function tabIfReady(opensTab: boolean): Promise<Tab | undefined> {
    const [tabs, origins] = await Promise.all([listTabs(extension), layer.origins()]);
    const tab = currentTab(tabs, origins);
    // A blank tab may be one that another call is opening.
    if (opensTab && !tab?.url) return ensureTab().then(() => tabIfReady(false));
    if (!tab) throw new Error('the browser has no tab open. Run `sightkick browser` again to open one');
    if (tab.status !== 'loading') return tab;
    if (tab.pendingUrl) return undefined;
    const { url, connection } = await commands.tabStatus(tab.id);
    return !isOn(origins, url) || connection === 'connected' ? tab : undefined;
  }

  async function readyTab(opensTab = false): Promise<Tab> {
    const tab = await within(
      PAGE_LIMIT_MS,
      STUCK,
      poll(PAGE_LIMIT_MS, () => tabIfReady(opensTab)),
    );
    if (!tab) throw new Error(STUCK);
    return tab;
  }

  const statusOf = (tabId: number): Promise<TabStatus> =>
    within(PAGE_LIMIT_MS, STUCK, commands.tabStatus(tabId));

  async function currentPage(opensTab = false): Promise<CurrentPage> {
    const { id: tabId } = await readyTab(opensTab);
    const status = await statusOf(tabId);
    return { tabId, status, enabled: isOn(await layer.origins(), status.url) };
  }

  /** Resolves to the id of the current tab's target, which is a new one if there is no tab. */
  const currentTarget = async (): Promise<string> =>
    targetOf(cdp, extension, currentTab(await listTabs(extension), await layer.origins()));

  const inTurn = inTurns();
  /** A browser outlives its last window on macOS, when headless, and while DevTools is open. */
  const ensureTab = (): Promise<void> =>
    inTurn(async () => {
      if ((await listTabs(extension)).length) return;
      await navigate(cdp, await currentTarget(), config.startUrl);
      // For a moment the extension may still see the blank page that the tab began with.
      await poll(PAGE_LIMIT_MS, async () => (await listTabs(extension)).find(({ url }) => url));
    });

  async function page({ opensTab = false } = {}): Promise<PageState> {
    const warnings = await layer.warnings();
    const { status, enabled } = await currentPage(opensTab);
    const views = enabled ? (await served.list()).find(({ id }) => id === layer.id)?.ir.views : undefined;
    const view = views && activeView(views, new URL(status.url))?.name;
    return {
      ...status,
      enabled,
      view,
      toolsDigest: await served.digestWith(status),
      layersDigest: await served.digestWith(),
      warnings: [...warnings, ...dialogWarnings()],
    };
  }

  const toolsDigest = async (): Promise<string> => served.digestWith((await currentPage()).status);

  const wasDownloaded = async (filename: string, startedAfter: string): Promise<boolean> =>
    (await extension.api<unknown[]>('downloads.search', { filename, startedAfter })).length > 0;

  const handlers: Driver['handlers'] = (signal) => ({
    page,
    toolsDigest,

    // In turn, since a second navigation would abort the first.
    open: ({ url, devtools }) =>
      inTurn(async () => {
        if (!isJustRead) await layer.refresh();
        isJustRead = false;
        const targetId = await currentTarget();
        if (url) {
          await layer.enableOn(new URL(url).origin);
          await navigate(cdp, targetId, url);
        }
        if (devtools) await openPanel(cdp, targetId, extension.id);
        return page();
      }),

    layers: () => layer.warnings().then(() => served.list()),

    async visit(url) {
      const origins = (await served.list()).flatMap((one) => one.origins);
      if (!isOn(origins, url))
        throw new Error(`no layer is enabled on that site (enabled: ${origins.join(', ') || 'none'})`);
      const targetId = await currentTarget();
      await navigate(cdp, targetId, url);
      const status = await loadedStatus(cdp, targetId);
      if (status >= 400) throw new Error(`the page came with status ${status}`);
      return page();
    },

    toolsChange: (digest) => nextDigest(digest, toolsDigest, () => once(events, 'tabs', { signal })),

    async call({
      tool,
      layerId,
      layersDigest,
      view,
      trial,
      args,
      untyped,
      via,
      timeoutMs,
      secrets,
      downloadDir = launch.downloadDir,
    }) {
      const deliver = downloadDir ? await deliveryTo(downloadDir, wasDownloaded) : undefined;
      const warnings = await layer.warnings();
      const { id: tabId, url } = await readyTab(true);
      if (layersDigest && !(await served.isAsKnown(layersDigest, layerId!, url))) throw new Error(LOOK_FIRST);
      const offered = untyped ? (await statusOf(tabId)).offered.find(({ name }) => name === tool) : undefined;
      const runId = randomUUID();
      signal.throwIfAborted();
      const cancel = (): void => void commands.cancelRun(tabId, runId).catch(() => {});
      signal.addEventListener('abort', cancel);
      const request = {
        tabId,
        runId,
        tool,
        via,
        timeoutMs,
        secrets,
        view,
        draft: trial?.ir,
        layerId: layerId === null ? undefined : (layerId ?? layer.id),
        orPagesOwn: layerId === undefined,
        caller: 'cli' as const,
      };
      try {
        const envelope = await callToEnd(commands, {
          ...request,
          args: untyped ? typedArgs(args, offered) : args,
        });
        return {
          envelope: (await deliver?.(envelope)) ?? envelope,
          warnings: [...warnings, ...dialogWarnings()],
        };
      } finally {
        signal.removeEventListener('abort', cancel);
      }
    },

    async look(request) {
      // A save that has just been seen may bring a privacy rule.
      await layer.warnings();
      const { tabId } = await currentPage();
      return withRefPrefix(request, (full) => within(PAGE_LIMIT_MS, STUCK, commands.look(tabId, full)));
    },

    async pastRuns() {
      const [{ tabId }, stored] = await Promise.all([currentPage(), layer.stored()]);
      const runs = await commands.listRuns(tabId);
      return runs
        .filter((run) => run.layerId === layer.id && run.startedAt >= stored!.savedAt)
        .map(({ tool, trace }) => ({ tool, trace }));
    },

    sourceOf: async (layerId) => (await commands.readLayer(layerId)).source?.files ?? null,

    async capture() {
      // With errors in the folder, the stored privacy rules could be older than the ones that were saved.
      const [problem] = await layer.warnings();
      if (problem) throw new Error(problem);
      const { tabId, status, enabled } = await currentPage();
      if (!enabled) throw new Error(`the layer is not enabled on the current page, ${status.url}`);
      return commands.capturePage(tabId, layer.id);
    },
  });

  return {
    handlers,
    close() {
      layer.close();
      return notePanelWork();
    },
  };
}
