/** A client's call: its approval, its run, and what is told of it if the worker stops on the way. */
import { failure } from '../../engine/run/envelope';
import type { Envelope } from '../../ir/types';
import { RESULT_TTL_MS } from '../../ir/vocabulary';
import { approve } from '../approval/ask';
import { originOf } from '../background/injection';
import { readSiteRecord } from '../background/store';
import type { Remote, RunRequest, WorkerCommands } from '../messages';
import { messageOf } from '../rpc';
import type { Destination, Pages } from './pages';
import type { AttachedCall, Client } from './protocol';
import { admitTrial } from './trial';

/** Kept in `storage.session`, for the next worker. */
interface CallRecord {
  /** Absent until the run may begin. */
  tabId?: number;
}

/** As a run's layer, it matches none, so only a tool of the page's own can answer. */
const NO_LAYER = 'none';

const keyOf = (runId: string): string => `attached-call:${runId}`;
const note = (runId: string, record: CallRecord): Promise<void> =>
  chrome.storage.session.set({ [keyOf(runId)]: record });

async function recordOf(runId: string): Promise<CallRecord | undefined> {
  return (await chrome.storage.session.get<Record<string, CallRecord>>(keyOf(runId)))[keyOf(runId)];
}

/** The person may have taken the tab anywhere during the run. */
async function withoutOtherSites({ url, ...envelope }: Envelope): Promise<Envelope> {
  const origin = originOf(url);
  return origin && (await readSiteRecord(origin)).layers.length ? { ...envelope, url } : envelope;
}

async function checkPagesOwn(tool: string, { origin, status }: Destination): Promise<void> {
  const offered = status.offered.find(({ name, layerId }) => name === tool && !layerId);
  if (!offered) {
    const names = status.offered.map(({ name }) => name).join(', ');
    throw new Error(`unknown tool "${tool}" (offered here: ${names || 'none'})`);
  }
  if (!offered.annotations?.readOnlyHint && (await readSiteRecord(origin)).readOnly)
    throw new Error(`${tool} may act, and this site is limited to read-only tools`);
}

/** Nobody is asked about a call that the page would then refuse. Real input goes to its view by itself. */
function checkIsOffered({ tool, via }: AttachedCall, { status, layer }: Destination): void {
  const absence = status.absent.find(({ name, layerId }) => name === tool && layerId === layer?.id);
  if (absence && !(via === 'real' && absence.reason === 'route'))
    throw new Error(`${tool} is not offered on this page. ${absence.detail}`);
}

export class Calls {
  readonly #open = new Map<string, AbortController>();

  constructor(
    private readonly worker: Remote<WorkerCommands>,
    private readonly pages: Pages,
  ) {}

  async #follow(runId: string, work: (signal: AbortSignal) => Promise<Envelope>): Promise<Envelope> {
    const life = new AbortController();
    this.#open.set(runId, life);
    try {
      return await withoutOtherSites(await work(life.signal));
    } finally {
      this.#open.delete(runId);
      setTimeout(() => void chrome.storage.session.remove(keyOf(runId)), RESULT_TTL_MS);
    }
  }

  #cancellable(request: RunRequest, signal: AbortSignal): RunRequest {
    signal.addEventListener('abort', () => void this.worker.cancelRun(request.tabId, request.runId));
    return request;
  }

  /** Throws the reason why the call may not run. */
  async #admit(client: Client, call: AttachedCall, signal: AbortSignal): Promise<RunRequest> {
    const { runId, tool, args, via, timeoutMs, secrets } = call;
    await note(runId, {});
    const destination = await (call.trial
      ? this.pages.current(client)
      : this.pages.destinationOf(client, call));
    const { tabId, origin, layer } = destination;
    const view = layer?.ir.views.find(({ name }) => name === call.view);
    const asker = { tabId, origin, client: client.name, withdrawn: signal };
    const draft = call.trial && (await admitTrial(call, client, asker, destination.status.url));
    if (draft) {
      // The page may have changed while the person was being asked.
      const corpus = { views: [], components: [] };
      await this.worker.look(tabId, { command: 'aim', args: [call.trial!.refs], corpus, origins: [origin] });
    } else if (!layer) {
      await checkPagesOwn(tool, destination);
    } else if (!view) {
      checkIsOffered(call, destination);
      const { refusal } = await approve({ layerId: layer.id, tool, args, secrets }, asker);
      if (refusal) throw new Error(refusal);
    }
    await note(runId, { tabId });
    signal.throwIfAborted();
    // Field by field, since a request can also carry a layer that the person never enabled.
    return {
      tabId,
      runId,
      tool,
      args,
      via,
      timeoutMs,
      secrets,
      view,
      draft,
      layerId: layer?.id ?? NO_LAYER,
      orPagesOwn: !layer,
      caller: 'cli',
    };
  }

  call(client: Client, call: AttachedCall): Promise<Envelope> {
    return this.#follow(call.runId, (signal) =>
      this.#admit(client, call, signal).then(
        (request) => this.worker.callTool(this.#cancellable(request, signal)),
        (error: unknown) => failure(messageOf(error), undefined),
      ),
    );
  }

  rejoin({ runId, tool, args, via }: AttachedCall): Promise<Envelope> {
    return this.#follow(runId, async (signal) => {
      const record = await recordOf(runId);
      if (!record)
        return failure(
          'the browser or the extension restarted. Any of its steps may have run.',
          undefined,
          true,
        );
      const { tabId } = record;
      if (tabId === undefined)
        return failure('the extension stopped before the run began. Nothing was done.', undefined);
      return this.worker.rejoinRun(
        this.#cancellable({ tabId, runId, tool, args, via, caller: 'cli' }, signal),
      );
    });
  }

  cancel(runId: string): void {
    this.#open.get(runId)?.abort('the call was cancelled');
  }

  cancelAll(): void {
    for (const runId of this.#open.keys()) this.cancel(runId);
  }
}
