/** What the worker does for the panel, the popup and the command line. */
import { sleep } from '../../engine/activity/clock';
import { NEEDS_REAL_INPUT } from '../../engine/run/call';
import type { Envelope } from '../../ir/types';
import { HANDOVER_TTL_MS } from '../../ir/vocabulary';
import { look } from '../author/look';
import { connectToInspector } from '../inspector/remote';
import type { Remote, RunRequest, TabStatus, WorkerCommands } from '../messages';
import { PAGE_IS_LEAVING } from '../page-messages';
import { messageOf, NoReceiver } from '../rpc';
import { emit } from './events';
import { tabOf } from './history';
import { activeOrigins, applyStore, content, inject, originOf } from './injection';
import type { Runs } from './runs';
import * as store from './store';
import { cancelInPage } from './whereabouts';

async function publish(origins: string[] | 'all', layerId?: string): Promise<void> {
  if (origins.length) await applyStore(origins);
  emit({ type: 'libraryChanged', layerId });
}

async function tabStatus(tabId: number, { attach = false } = {}): Promise<TabStatus> {
  const { url = '' } = await chrome.tabs.get(tabId);
  const bare = { url, origin: originOf(url), offered: [], absent: [] };
  if (!bare.origin)
    return { ...bare, connection: 'untouchable', problem: 'Only http and https pages can have tools.' };
  const ask = async (): Promise<TabStatus> => {
    const status = await content(tabId).status();
    return { ...status, origin: originOf(status.url), connection: 'connected' };
  };
  const status = await ask().catch(() => undefined);
  if (status || !attach) return status ?? { ...bare, connection: 'no-script' };
  try {
    await inject(tabId);
  } catch (error) {
    return { ...bare, connection: 'untouchable', problem: messageOf(error) };
  }
  return ask().catch(() => ({ ...bare, connection: 'no-script' }));
}

/** Long enough for the last report of a document that has gone. */
const LAST_REPORT_MS = 300;

/** Starts a run in a tab's content script, waiting for one if a page is on its way. */
async function reach(tabId: number, send: () => Promise<void>, hasBegun: () => boolean): Promise<void> {
  for (const deadline = Date.now() + HANDOVER_TTL_MS; ; await sleep(20)) {
    try {
      return await send();
    } catch (error) {
      // The page went as the call arrived. If the run had begun, the page said so as it went.
      const isCutOff = /message (channel|port)/.test(messageOf(error));
      if (isCutOff) await sleep(LAST_REPORT_MS);
      if (hasBegun()) return;
      if ((isCutOff || messageOf(error) === PAGE_IS_LEAVING) && Date.now() < deadline) continue;
      if (!(error instanceof NoReceiver)) throw error;
    }
    const { status, url } = await chrome.tabs.get(tabId);
    if (status === 'loading' && Date.now() < deadline) continue;
    const origin = originOf(url);
    if (await store.isPaused()) throw new Error('Sightkick is paused');
    if (origin && (await activeOrigins()).includes(origin)) return inject(tabId).then(send);
    throw new Error(`no layer is enabled on ${origin ?? 'this page'}`);
  }
}

/** Whoever asks the worker could have asked for real input, so a tool that needs it gets it. */
async function start(request: RunRequest, { history }: Runs): Promise<void> {
  try {
    await content(request.tabId).start(request);
  } catch (error) {
    if (messageOf(error) !== NEEDS_REAL_INPUT) throw error;
    history.save(Object.assign(history.get(request.runId)!, { mayUseRealInput: true }));
    await content(request.tabId).start({ ...request, via: 'real' });
  }
}

export function createCommands(loading: Promise<Runs>): Remote<WorkerCommands> {
  async function callTool(request: RunRequest): Promise<Envelope> {
    const runs = await loading;
    return runs.expect(request, (hasBegun) => reach(request.tabId, () => start(request, runs), hasBegun));
  }

  return {
    readLibrary: store.readLibrary,
    readLayer: store.readLayer,
    async saveLayer(change) {
      const outcome = await store.saveLayer(change);
      if ('saved' in outcome) await publish(change.ir ? outcome.saved.origins : [], outcome.saved.id);
      return outcome;
    },
    removeLayer: async (id) => publish(await store.removeLayer(id), id),
    setEnabled: (id, origin, enabled) =>
      store.setEnabled(id, origin, enabled).then(() => publish([origin], id)),
    setReadOnly: (origin, readOnly) => store.setReadOnly(origin, readOnly).then(() => publish([origin])),
    setPaused: (paused) => store.setPaused(paused).then(() => publish('all')),
    tabStatus,
    look,
    callTool,
    rejoinRun: async (request) => (await loading).rejoin(request),
    startRun: async (request) => void callTool(request),
    async capturePage(tabId, layerId) {
      const { ir } = await store.readLayer(layerId);
      if (!ir) throw new Error('This layer has never compiled.');
      return connectToInspector(tabId).capture(ir);
    },
    async cancelRun(tabId, runId) {
      const runs = await loading;
      const entry = runs.history.get(runId);
      await (entry ? runs.cancel(entry) : cancelInPage(tabId, runId));
    },
    async continueRun(tabId, runId, how) {
      const entry = (await loading).history.get(runId);
      await content(entry ? tabOf(entry) : tabId).continue(runId, how);
    },
    listRuns: async (tabId) => (await loading).history.list(tabId),
    clearRuns: async (tabId) => (await loading).history.clear(tabId),
  };
}
