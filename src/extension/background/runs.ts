/** Follows every run to an envelope, whatever becomes of its document. */
import { sleep } from '../../engine/activity/clock';
import { alreadyRun, failure, masked, success } from '../../engine/run/envelope';
import {
  claim,
  disclaim,
  leave,
  mayReclaim,
  mayUse,
  verdictOn,
  type Checkpoint,
} from '../../engine/run/handover';
import type { RunRecord } from '../../ir/run';
import { maskUrlSecrets } from '../../ir/secrets';
import type { Envelope } from '../../ir/types';
import { RESULT_TTL_MS } from '../../ir/vocabulary';
import type { RunRequest } from '../messages';
import type { Collector, Inheritance, PageCommands, RunReport } from '../page-messages';
import { connect } from '../rpc';
import { emit } from './events';
import { isDone, type Entry, type History } from './history';
import { originOf } from './injection';
import { isPaused, readSiteRecord } from './store';

export interface Place {
  tabId: number;
  documentId: string;
  origin: string;
}

const AUDIT_MS = 1000;
/** Long enough for a last message from the old document, or a first from the new one. */
const STRAGGLER_MS = 500;

const isOpen = (entry: Entry): boolean => entry.run.status !== 'ended';
const isBetweenDocuments = (entry: Entry): boolean => isOpen(entry) && entry.handover?.isClaimed === false;

function isAlive({ tabId, documentId }: Entry): Promise<boolean> {
  const document = connect<PageCommands>('content', (request) =>
    chrome.tabs.sendMessage(tabId, request, documentId ? { documentId } : { frameId: 0 }),
  );
  return document.ping().then(
    () => true,
    () => false,
  );
}

async function mayRunOn(origin: string | undefined, { call }: Checkpoint): Promise<boolean> {
  if (!origin) return false;
  const [{ layers }, paused] = await Promise.all([readSiteRecord(origin), isPaused()]);
  return mayUse(call, origin, !paused && layers.includes(call.layerId));
}

/** Where a run's tab is. Of a site that the run may not use, only the origin is told. */
async function addressOf({ tabId, handover }: Entry): Promise<string | undefined> {
  const { url } = await chrome.tabs.get(tabId).catch(() => ({ url: undefined }));
  const origin = originOf(url);
  if (!origin) return undefined;
  // With no checkpoint, the run's secrets are unknown here.
  if (!handover) return origin + new URL(url!).pathname;
  const { checkpoint } = handover;
  return (await mayRunOn(origin, checkpoint))
    ? masked(maskUrlSecrets(url!), checkpoint.call, checkpoint.progress)
    : origin;
}

export class Runs {
  readonly #waiting = new Map<string, (envelope: Envelope) => void>();
  readonly #followed = new Set<string>();

  constructor(readonly history: History) {
    for (const entry of history.of()) this.#follow(entry);
  }

  /** Notes a run before its document hears of it. Resolves to its final envelope. */
  async expect(
    { tabId, runId: id, tool, caller, via }: RunRequest,
    start: (hasBegun: () => boolean) => Promise<void>,
  ): Promise<Envelope> {
    const run: RunRecord = {
      id,
      tool,
      caller,
      via,
      args: {},
      secrets: [],
      startedAt: Date.now(),
      durationMs: 0,
      status: 'running',
      trace: [],
    };
    const entry: Entry = { tabId, run, ...(via === 'real' && { mayUseRealInput: true }) };
    const ended = new Promise<Envelope>((resolve) => this.#waiting.set(id, resolve));
    this.history.save(entry);
    try {
      await start(() => entry.documentId !== undefined);
    } catch (error) {
      // The answer is also lost when the run leaves the page at once; then its report tells the rest.
      const url = await addressOf(entry);
      if (!entry.documentId) this.#end(entry, failure((error as Error).message, url));
    }
    this.#follow(entry);
    return ended;
  }

  report({ tabId, documentId }: Place, { run, unmasked, mayAct, owedTo, checkpoint }: RunReport): void {
    const entry = this.history.get(run.id) ?? { tabId, run: { ...run, status: 'running' } };
    const hasMovedOn = entry.handover?.isClaimed && entry.handover.from === documentId;
    if (entry.tabId !== tabId || !isOpen(entry) || hasMovedOn) return;
    entry.documentId = documentId;
    entry.run = run;
    entry.mayAct = mayAct;
    if (checkpoint) entry.handover = leave(checkpoint, documentId, Date.now());
    if (run.envelope) return this.#settle(entry, unmasked ?? run.envelope, owedTo);
    this.#publish(entry);
    this.#follow(entry);
  }

  #publish(entry: Entry): void {
    this.history.save(entry);
    emit({ type: 'runChanged', tabId: entry.tabId, run: entry.run });
  }

  #settle(entry: Entry, envelope: Envelope, owedTo?: Collector): void {
    this.#waiting.get(entry.run.id)?.(envelope);
    this.#waiting.delete(entry.run.id);
    entry.handover = undefined;
    if (owedTo) entry.owed = { ...owedTo, envelope, expiresAt: Date.now() + RESULT_TTL_MS };
    this.#publish(entry);
  }

  #end(entry: Entry, envelope: Envelope): void {
    if (!isOpen(entry)) return;
    const { run } = entry;
    const outcome = envelope.ok ? 'done' : 'failed';
    const trace = run.trace.map((line) =>
      line.outcome === 'running' || line.outcome === 'paused' ? { ...line, outcome } : line,
    );
    entry.run = {
      ...run,
      status: 'ended',
      durationMs: Date.now() - run.startedAt,
      trace,
      envelope,
    } as RunRecord;
    const { call, progress } = entry.handover?.checkpoint ?? {};
    this.#settle(
      entry,
      envelope,
      progress?.ticket === undefined ? undefined : { origin: call!.origin, ticket: progress.ticket },
    );
  }

  /** Ends a run that no document can finish. */
  giveUp(entry: Entry, cause: string, url?: string): void {
    const { run, handover, mayAct = true } = entry;
    if (isBetweenDocuments(entry))
      return this.#end(
        entry,
        failure(`${cause}. ${alreadyRun(run.trace)}.`, url, handover!.checkpoint.progress.acted),
      );
    // Reports lag behind a run, so the last one does not say how far it came.
    this.#end(entry, failure(mayAct ? `${cause}. Any of its steps may have run.` : cause, url, mayAct));
  }

  async arrive({ tabId, documentId, origin }: Place): Promise<Inheritance> {
    const checkpoints = [];
    for (const entry of this.history.of(tabId).filter(isBetweenDocuments)) {
      const handover = entry.handover!;
      const isAllowed = await mayRunOn(origin, handover.checkpoint);
      if (!isAllowed || !isBetweenDocuments(entry) || !claim(handover, documentId, Date.now())) continue;
      entry.documentId = documentId;
      this.history.save(entry);
      checkpoints.push(handover.checkpoint);
    }
    const results = this.history
      .of(tabId)
      .filter((entry) => entry.owed?.origin === origin && !isDone(entry))
      .map(({ owed }) => ({
        ticket: owed!.ticket,
        envelope: owed!.envelope,
        ttlMs: owed!.expiresAt - Date.now(),
      }));
    return { checkpoints, results };
  }

  disclaim({ tabId, documentId }: Place): void {
    for (const entry of this.history.of(tabId)) {
      if (entry.documentId !== documentId || !entry.handover?.isClaimed) continue;
      disclaim(entry.handover);
      this.history.save(entry);
    }
  }

  reclaim({ documentId }: Place, runId: string): boolean {
    const entry = this.history.get(runId);
    if (!entry || !isBetweenDocuments(entry) || !mayReclaim(entry.handover!, documentId)) return false;
    entry.handover = undefined;
    this.history.save(entry);
    return true;
  }

  collected({ tabId }: Place, ticket: string): void {
    for (const entry of this.history.of(tabId).filter(({ owed }) => owed?.ticket === ticket)) {
      entry.owed = undefined;
      this.history.save(entry);
    }
  }

  tabUpdated(tabId: number): void {
    for (const entry of this.history.of(tabId).filter(isBetweenDocuments)) void this.#audit(entry);
  }

  /** The browser shows its own error page, which no script of ours runs in. */
  loadFailed(tabId: number, error: string): void {
    for (const entry of this.history.of(tabId).filter(isBetweenDocuments)) entry.handover!.loadError = error;
    this.tabUpdated(tabId);
  }

  tabClosed(tabId: number): void {
    const entries = this.history.of(tabId);
    for (const entry of entries) this.giveUp(entry, 'the tab was closed');
    this.history.remove(entries);
  }

  #follow(entry: Entry): void {
    const { id } = entry.run;
    if (!isOpen(entry) || this.#followed.has(id)) return;
    this.#followed.add(id);
    const follow = async (): Promise<void> => {
      for (await sleep(AUDIT_MS); isOpen(entry); await sleep(AUDIT_MS)) await this.#audit(entry);
    };
    void follow().finally(() => this.#followed.delete(id));
  }

  /** Ends a run whose document has gone with no heir. */
  async #audit(entry: Entry): Promise<void> {
    const { documentId, handover } = entry;
    const verdict = await this.#verdictOn(entry);
    if (!verdict) return;
    await sleep(handover?.loadError ? 0 : STRAGGLER_MS);
    // A page on another origin may only have been passing the tab on.
    if (verdict === 'arrived' && (await this.#verdictOn(entry)) !== verdict) return;
    const url = await addressOf(entry);
    if (entry.documentId !== documentId || entry.handover !== handover) return;
    if (verdict === 'arrived') this.#end(entry, success(handover!.checkpoint.call, { url }));
    else this.giveUp(entry, verdict.cause, url);
  }

  async #verdictOn(entry: Entry): Promise<ReturnType<typeof verdictOn>> {
    const tab = await chrome.tabs.get(entry.tabId).catch(() => undefined);
    if (!tab) return { cause: 'the tab was closed' };
    if (!isBetweenDocuments(entry)) {
      const isLost = !(await isAlive(entry)) && !isBetweenDocuments(entry);
      return isLost ? { cause: 'the page went away before the run ended' } : undefined;
    }
    const handover = entry.handover!;
    const { url = '', status } = tab;
    const origin = originOf(url) ?? '';
    const state = {
      url,
      origin,
      isLoading: status === 'loading',
      mayUse: await mayRunOn(origin, handover.checkpoint),
    };
    const verdict = verdictOn(handover, state, Date.now());
    if (verdict || !state.mayUse || state.isLoading) return verdict;
    return (await isAlive({ ...entry, documentId: undefined }))
      ? undefined
      : { cause: 'the next page failed to load' };
  }
}
