/** Serves one document: joins its toolset to storage and to the worker. */
import { sleep } from '../../engine/activity/clock';
import { mayWrite } from '../../engine/run/call';
import type { RoamingRun } from '../../engine/run/roaming-run';
import type { Run } from '../../engine/run/run';
import { continueRun } from '../../engine/run/stepping';
import { tabHooks } from '../../engine/tab-hooks';
import { bridgedSurface } from '../../webmcp/bridged-surface';
import { modelContext } from '../../webmcp/model-context';
import { forbidsTools, POLICY_REFUSAL } from '../../webmcp/policy';
import { DirectSurface } from '../../webmcp/surface';
import { Toolset } from '../../webmcp/toolset';
import { askFromPage } from '../approval/ask-from-page';
import type { OfferedTool } from '../messages';
import { PAGE_IS_LEAVING, type PageCommands } from '../page-messages';
import { readSite } from '../records';
import { answer } from '../rpc';
import { formSecrets } from './form-secrets';
import { Reporter } from './reporter';
import { RequestedRuns } from './requested-runs';
import { createRunHost } from './run-host';
import { ignoreFailure, worker } from './worker-link';
import { WorkerPresence } from './worker-presence';

/** One change of route or layer fires `toolchange` once for each tool. */
const ANNOUNCE_MS = 10;
const RETRY_MS = 100;

export function serveDocument(signal: AbortSignal, isAlive: () => boolean): void {
  const requested = new RequestedRuns();
  let announcing: ReturnType<typeof setTimeout> | undefined;
  const announce = (): void => {
    announcing = undefined;
    if (isAlive()) worker.toolsChanged(toolset.offer.offered.size).catch(ignoreFailure);
  };
  const presence = new WorkerPresence(isAlive, () => toolset.runner.runs().length > 0);
  const host = createRunHost(new Reporter(signal));
  const prepare = (): Promise<unknown> => Promise.all([presence.wake(), host.loadEngine()]);
  const toolset: Toolset = new Toolset({
    host,
    prepare,
    signal,
    createSurface: (listener) =>
      modelContext() ? new DirectSurface(listener, signal) : bridgedSurface(listener, signal),
    identify: (name, args) => (isAlive() ? requested.identify(name, args) : undefined),
    approve: ({ layerId, tool }, args, abort) => askFromPage({ layerId, tool: tool.name, args }, abort),
    onChange: () => (announcing ??= setTimeout(announce, ANNOUNCE_MS)),
    onCollected: (ticket) => void worker.collected(ticket).catch(ignoreFailure),
  });

  let loaded: Promise<unknown>;
  function reload(): Promise<unknown> {
    const loading: Promise<unknown> = readSite(location.origin).then((site) => {
      // A later reload has newer data.
      if (loaded !== loading) return loaded;
      toolset.setSite(site);
      for (const run of toolset.runner.runs()) {
        const { layerId } = run.call;
        const isAllowed =
          !site.paused &&
          !(site.readOnly && mayWrite(run.call)) &&
          site.layers.some(({ id }) => id === layerId);
        if (layerId && !isAllowed) run.cancel('cancelled, because the tool was turned off');
      }
      return toolset.registry.settled();
    });
    return (loaded = loading);
  }

  /** The hand-overs that this document has taken up. No two of a run expire at the same time. */
  const inherited = new Set<string>();
  async function arrive(): Promise<void> {
    const claim = new AbortController();
    const disclaim = (): void => {
      claim.abort();
      worker.disclaim().catch(ignoreFailure);
    };
    addEventListener('pagehide', disclaim, { signal: claim.signal });
    // What a tab sends at `pagehide` is lost if it is closing.
    tabHooks.on('closing', disclaim, claim.signal);
    // A worker that is stopping loses its answer.
    const { handovers, results } = await worker
      .arrive()
      .catch(() => sleep(RETRY_MS).then(() => worker.arrive()));
    if (handovers.length) await prepare();
    if (claim.signal.aborted) return;
    claim.abort();
    for (const { ticket, envelope, ttlMs } of results)
      toolset.result.offer(ticket, Promise.resolve(envelope), ttlMs);
    for (const { checkpoint, expiresAt } of handovers) {
      const key = `${checkpoint.call.id} ${expiresAt}`;
      if (inherited.has(key)) continue;
      inherited.add(key);
      const parked = runOf(checkpoint.call.id) as RoamingRun | undefined;
      if (parked) parked.comeBack(checkpoint);
      else toolset.runner.resume(checkpoint.call, checkpoint.progress);
    }
    if (forbidsTools())
      for (const run of toolset.runner.runs()) run.cancel(`the next page allows no tools: ${POLICY_REFUSAL}`);
  }

  const show = (): void => void Promise.all([reload(), arrive()]).catch(ignoreFailure);
  show();
  const onPageShow = ({ persisted }: PageTransitionEvent): void => {
    if (!persisted || !isAlive()) return;
    presence.forget();
    toolset.result.clear();
    show();
  };
  addEventListener('pageshow', onPageShow, { signal });

  const runOf = (runId: string): Run | undefined =>
    toolset.runner.runs().find(({ call }) => call.id === runId);
  // The panel holds a port for each run that it steps through, which must not stay paused without it.
  chrome.runtime.onConnect.addListener(({ name, onDisconnect }) =>
    onDisconnect.addListener(() => {
      const run = name.startsWith('run:') ? runOf(name.slice('run:'.length)) : undefined;
      if (run?.status !== 'navigating') run?.cancel('cancelled, because DevTools was closed');
    }),
  );
  const ready = async (): Promise<void> => {
    await loaded;
    await toolset.registry.settled();
  };
  const readyToRun = async (): Promise<void> => {
    const prepared = Promise.all([ready(), prepare()]);
    // The engine cannot be put into a document that is on its way out.
    await prepared.catch(ignoreFailure);
    if (await toolset.runner.isLeaving()) throw new Error(PAGE_IS_LEAVING);
    await prepared;
  };
  async function listWithOwners(): Promise<OfferedTool[]> {
    const listed = await toolset.surface.list();
    const ours = toolset.offer.offered;
    return listed.map((tool) => {
      const layerId = tool.frame ? undefined : ours.get(tool.name)?.layerId;
      const secrets = layerId ? [] : formSecrets(tool.name);
      return { ...tool, layerId, ...(secrets.length && { secrets }) };
    });
  }
  let offered: OfferedTool[] = [];
  answer<PageCommands>('content', () => ({
    ping: () => {},
    inherit: async () => ((await toolset.runner.isLeaving()) || window.closed ? undefined : arrive()),
    reload: async () => void (await reload()),
    async status() {
      await ready();
      if (!(await toolset.runner.isLeaving())) offered = await listWithOwners();
      return {
        url: location.href,
        surface: toolset.surface.kind() ?? 'polyfill',
        offered,
        absent: toolset.offer.absent.map(({ layerId, tool, reason, detail }) => ({
          name: tool.name,
          layerId,
          reason,
          detail,
        })),
      };
    },
    async start(request) {
      await readyToRun();
      await requested.start(toolset, request);
    },
    cancel(runId) {
      runOf(runId)?.cancel('cancelled');
      requested.cancelForeign(runId);
    },
    continue(runId, how) {
      const run = runOf(runId);
      if (run) continueRun(run, how);
    },
  }));
}
