/** Follows every run to an envelope, whatever becomes of its document. */
import { sleep } from '../../engine/activity/clock';
import { alreadyRun } from '../../engine/run/trace';
import type { RunRecord } from '../../ir/run';
import type { Envelope } from '../../ir/types';
import { HANDOVER_TTL_MS, RESULT_TTL_MS } from '../../ir/vocabulary';
import type { RunRequest } from '../messages';
import type { Inheritance, PageCommands, RunReport } from '../page-messages';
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

async function mayRunOn(origin: string | undefined, layerId: string | undefined): Promise<boolean> {
  if (!origin) return false;
  const [{ layers }, paused] = await Promise.all([readSiteRecord(origin), isPaused()]);
  return !layerId || (!paused && layers.includes(layerId));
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
    start: () => Promise<void>,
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
      await start();
    } catch (error) {
      // The answer is also lost when the run leaves the page at once; then its report tells the rest.
      if (!entry.documentId) this.#end(entry, { ok: false, message: (error as Error).message });
    }
    this.#follow(entry);
    return ended;
  }

  report({ tabId, documentId }: Place, { run, unmasked, owedTo, checkpoint }: RunReport): void {
    const entry = this.history.get(run.id) ?? { tabId, run: { ...run, status: 'running' } };
    const hasMovedOn = entry.handover?.isClaimed && entry.handover.from === documentId;
    if (entry.tabId !== tabId || !isOpen(entry) || hasMovedOn) return;
    entry.documentId = documentId;
    entry.run = run;
    if (checkpoint) {
      entry.handover = {
        checkpoint,
        from: documentId,
        isClaimed: false,
        expiresAt: Date.now() + HANDOVER_TTL_MS,
      };
    }
    if (run.envelope) return this.#settle(entry, unmasked ?? run.envelope, owedTo);
    this.#publish(entry);
    this.#follow(entry);
  }

  #publish(entry: Entry): void {
    this.history.save(entry);
    emit({ type: 'runChanged', tabId: entry.tabId, run: entry.run });
  }

  #settle(entry: Entry, envelope: Envelope, owedTo?: string): void {
    this.#waiting.get(entry.run.id)?.(envelope);
    this.#waiting.delete(entry.run.id);
    entry.handover = undefined;
    if (owedTo) entry.owed = { origin: owedTo, envelope, expiresAt: Date.now() + RESULT_TTL_MS };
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
    this.#settle(entry, envelope, entry.handover?.checkpoint.progress.owedTo);
  }

  /** Ends a run that no document can finish. One with nothing left to do has succeeded all the same. */
  giveUp(entry: Entry, cause: string): void {
    const finished = entry.handover?.checkpoint.envelope;
    this.#end(entry, finished ?? { ok: false, message: `${cause}. ${alreadyRun(entry.run.trace)}.` });
  }

  async arrive({ tabId, documentId, origin }: Place): Promise<Inheritance> {
    const checkpoints = [];
    for (const entry of this.history.of(tabId).filter(isBetweenDocuments)) {
      const { checkpoint, expiresAt, from } = entry.handover!;
      const mayClaim =
        from !== documentId && expiresAt > Date.now() && (await mayRunOn(origin, entry.run.layerId));
      if (!mayClaim || !isBetweenDocuments(entry)) continue;
      entry.handover!.isClaimed = true;
      entry.documentId = documentId;
      this.history.save(entry);
      checkpoints.push(checkpoint);
    }
    const waiting = this.history
      .of(tabId)
      .findLast((entry) => entry.owed?.origin === origin && !isDone(entry));
    const result = waiting && {
      envelope: waiting.owed!.envelope,
      ttlMs: waiting.owed!.expiresAt - Date.now(),
    };
    return { checkpoints, result };
  }

  disclaim({ tabId, documentId }: Place): void {
    for (const entry of this.history.of(tabId)) {
      if (entry.documentId !== documentId || !entry.handover?.isClaimed) continue;
      entry.handover.isClaimed = false;
      this.history.save(entry);
    }
  }

  reclaim({ documentId }: Place, runId: string): boolean {
    const entry = this.history.get(runId);
    if (!entry || !isBetweenDocuments(entry) || entry.handover!.from !== documentId) return false;
    entry.handover = undefined;
    this.history.save(entry);
    return true;
  }

  collected({ tabId }: Place): void {
    for (const entry of this.history.of(tabId).filter(({ owed }) => owed)) {
      entry.owed = undefined;
      this.history.save(entry);
    }
  }

  tabUpdated(tabId: number): void {
    for (const entry of this.history.of(tabId).filter(isBetweenDocuments)) void this.#audit(entry);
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
    const cause = await this.#causeOfLoss(entry);
    if (!cause) return;
    await sleep(STRAGGLER_MS);
    if (entry.documentId === documentId && entry.handover === handover) this.giveUp(entry, cause);
  }

  async #causeOfLoss(entry: Entry): Promise<string | undefined> {
    const tab = await chrome.tabs.get(entry.tabId).catch(() => undefined);
    if (!tab) return 'the tab was closed';
    if (!isBetweenDocuments(entry)) {
      const isLost = !(await isAlive(entry)) && !isBetweenDocuments(entry);
      return isLost ? 'the page went away before the run ended' : undefined;
    }
    if (entry.handover!.expiresAt < Date.now())
      return `the next page did not arrive within ${HANDOVER_TTL_MS / 1000} s`;
    const origin = originOf(tab.url);
    if (!(await mayRunOn(origin, entry.run.layerId)))
      return `the tab went to ${origin ?? 'another page'}, where the layer is not enabled`;
    return tab.status === 'complete' && !(await isAlive(entry)) ? 'the next page failed to load' : undefined;
  }
}
