/** Follows every run to an envelope, whatever becomes of its document. */
import { sleep } from '../../engine/activity/clock';
import { alreadyRun, failure, firstFailure, success } from '../../engine/run/envelope';
import {
  ANOTHER_TAB,
  claim,
  disclaim,
  forOpener,
  leave,
  mayReclaim,
  type Checkpoint,
} from '../../engine/run/handover';
import { redactForCaller, redactRecord, secretValues } from '../../ir/redact';
import type { RunRecord } from '../../ir/run';
import { MASK } from '../../ir/secrets';
import type { Envelope } from '../../ir/types';
import { HANDOVER_TTL_MS, RESULT_TTL_MS } from '../../ir/vocabulary';
import type { RunRequest } from '../messages';
import { mayGoBack } from '../outside/tabs';
import { TOO_LARGE_TO_KEEP, type Collector, type Inheritance, type RunReport } from '../page-messages';
import { emit } from './events';
import { isDone, tabOf, type Entry, type History } from './history';
import type { ProvenSecrets } from './proven-secrets';
import {
  addressOf,
  AUDIT_MS,
  cancelInPage,
  fateOf,
  isBetweenDocuments,
  isOpen,
  mayRunOn,
  offerTo,
  TAB_CLOSED,
} from './whereabouts';

export interface Place {
  tabId: number;
  documentId: string;
  origin: string;
}

/** Long enough for a last message from the old document, or a first from the new one. */
const STRAGGLER_MS = 500;
/** Long enough for a page that was told of a run to report it, from a background tab too. */
const FIRST_REPORT_MS = 3000;
const START_LIMIT_MS = HANDOVER_TTL_MS + FIRST_REPORT_MS;

/** The history masks a result and drops a large one, and what is left must not pass for the result. */
function storedAnswer({ run, mayAct }: Entry): Envelope {
  const envelope = run.envelope!;
  const isWhole = envelope.message !== TOO_LARGE_TO_KEEP && !JSON.stringify(envelope).includes(MASK);
  if (isWhole || !envelope.ok) return envelope;
  return failure('the run succeeded, but its result was lost when the extension stopped', '', mayAct);
}

/** Adds where the run's download is, for a caller that is not in the page. */
function withPath({ run, watch }: Entry, envelope: Envelope): Envelope {
  const path = watch?.downloads?.path;
  return path && envelope.data && run.caller !== 'agent'
    ? { ...envelope, data: { ...envelope.data, path } }
    : envelope;
}

export class Runs {
  readonly #waiting = new Map<string, PromiseWithResolvers<Envelope>>();
  readonly #followed = new Set<string>();

  /** The answers that came while their callers had yet to find this worker. */
  readonly #unclaimed = new Map<string, Envelope>();

  constructor(
    readonly history: History,
    private readonly proven: ProvenSecrets,
  ) {
    for (const entry of history.of()) this.#follow(entry);
  }

  /** Notes a run before its document hears of it. Resolves to its final envelope. */
  async expect(
    { tabId, runId: id, tool, frame, caller, via }: RunRequest,
    start: (hasBegun: () => boolean) => Promise<void>,
  ): Promise<Envelope> {
    const run: RunRecord = {
      id,
      tool,
      frame,
      caller,
      via,
      args: {},
      argsWithheld: true,
      secrets: [],
      startedAt: Date.now(),
      durationMs: 0,
      status: 'running',
      trace: [],
    };
    const entry: Entry = { tabId, run, ...(via === 'real' && { mayUseRealInput: true }) };
    const ended = this.outcomeOf(entry);
    this.history.save(entry);
    try {
      // A page that freezes as the run begins never says that it has begun.
      await Promise.race([start(() => entry.documentId !== undefined), ended, sleep(START_LIMIT_MS)]);
    } catch (error) {
      // The answer is also lost when the run leaves the page at once; then its report tells the rest.
      const url = await addressOf(entry);
      if (!entry.documentId) this.#end(entry, failure((error as Error).message, url));
    }
    this.#follow(entry);
    return ended;
  }

  /** Resolves to the final envelope of a run that an earlier worker was asked for. */
  async rejoin({ tabId, runId }: RunRequest): Promise<Envelope> {
    if (!this.history.get(runId)?.documentId) await sleep(FIRST_REPORT_MS);
    const entry = this.history.get(runId);
    if (entry && (entry.documentId || !isOpen(entry))) return this.outcomeOf(entry);
    void cancelInPage(tabId, runId);
    const lost = failure('the extension stopped during the call. Any of its steps may have run.', '', true);
    if (entry) this.#end(entry, lost);
    return lost;
  }

  async outcomeOf(entry: Entry): Promise<Envelope> {
    const { id } = entry.run;
    if (!isOpen(entry)) return this.#unclaimed.get(id) ?? storedAnswer(entry);
    if (!this.#waiting.has(id)) this.#waiting.set(id, Promise.withResolvers());
    return this.#waiting.get(id)!.promise;
  }

  async cancel(entry: Entry): Promise<void> {
    await cancelInPage(tabOf(entry), entry.run.id);
    if (isBetweenDocuments(entry)) this.giveUp(entry, 'cancelled');
  }

  /** Masks, in this record and in the tool's earlier ones, the params that any run has shown to be secret. */
  #withProvenSecrets({ run, secrecy }: RunReport): RunRecord {
    if (!secrecy) return run;
    const news = this.proven.learn(run, secrecy.proven, secrecy.plain);
    for (const earlier of news.length ? this.history.of() : []) {
      if (earlier.run.tool !== run.tool || earlier.run.layerId !== run.layerId) continue;
      earlier.run = redactRecord(earlier.run, news);
      this.#publish(earlier);
    }
    const shown = this.proven.shownIn(run, secrecy.plain);
    return shown.length ? redactRecord(run, shown) : run;
  }

  report({ tabId, documentId }: Place, report: RunReport): void {
    const { run, unmasked, mayAct, owedTo, checkpoint } = report;
    const entry = this.history.get(run.id) ?? { tabId, run: { ...run, status: 'running' } };
    const hasMovedOn = entry.handover?.isClaimed && entry.handover.from === documentId;
    if (tabOf(entry) !== tabId || !isOpen(entry) || hasMovedOn) return;
    entry.documentId = documentId;
    entry.run = this.#withProvenSecrets(report);
    entry.mayAct = mayAct;
    if (checkpoint) entry.handover = leave(checkpoint, documentId, Date.now());
    if (run.envelope) return this.#settle(entry, unmasked ?? run.envelope, owedTo);
    this.#publish(entry);
    this.#follow(entry);
  }

  #publish(entry: Entry): void {
    this.history.save(entry);
    if (!entry.isCleared) emit({ type: 'runChanged', tabId: entry.tabId, run: entry.run });
  }

  #settle(entry: Entry, answer: Envelope, owedTo = entry.collector): void {
    const { id, caller } = entry.run;
    const envelope = withPath(entry, answer);
    // A name that had a secret in it is masked in the record, and the path would show it.
    if (entry.run.envelope!.data?.name === answer.data?.name)
      entry.run = { ...entry.run, envelope: withPath(entry, entry.run.envelope!) };
    this.#waiting.get(id)?.resolve(envelope);
    if (!this.#waiting.delete(id) && (caller === 'cli' || entry.visits?.length)) {
      this.#unclaimed.set(id, envelope);
      setTimeout(() => this.#unclaimed.delete(id), RESULT_TTL_MS);
    }
    entry.handover = undefined;
    if (owedTo) entry.owed = { ...owedTo, envelope, expiresAt: Date.now() + RESULT_TTL_MS };
    if (owedTo && entry.visits?.length) offerTo(entry.tabId);
    this.#publish(entry);
  }

  #end(entry: Entry, unredacted: Envelope): void {
    if (!isOpen(entry)) return;
    const { run } = entry;
    const { call, progress } = entry.handover?.checkpoint ?? {};
    const secrets = secretValues(call?.args, [...run.secrets, ...(progress?.secrets ?? [])]);
    const envelope = redactForCaller(firstFailure(progress) ?? unredacted, secrets);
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
    for (const entry of this.history.in(tabId).filter(isBetweenDocuments)) {
      const handover = entry.handover!;
      const isAllowed = await mayRunOn(origin, handover.checkpoint);
      if (!isAllowed || entry.handover !== handover || !claim(handover, documentId, Date.now())) continue;
      entry.documentId = documentId;
      this.history.save(entry);
    }
    // The document may be asking again, because the answer to its claim was lost.
    const handovers = this.history
      .in(tabId)
      .flatMap(({ handover, documentId: holder }) =>
        handover?.isClaimed && holder === documentId ? handover : [],
      );
    // A worker that forgot the claim would let another document make it.
    if (handovers.length) await this.history.saved;
    const results = this.history
      .of(tabId)
      .filter((entry) => entry.owed?.origin === origin && !isDone(entry))
      .map(({ owed }) => ({
        ticket: owed!.ticket,
        envelope: owed!.envelope,
        ttlMs: owed!.expiresAt - Date.now(),
      }));
    return { handovers, results };
  }

  disclaim({ tabId, documentId }: Place): void {
    for (const entry of this.history.in(tabId)) {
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

  /** Hands a run over to the last of these tabs, or with none to the tab that it began in. */
  moveTo(entry: Entry, visits: number[], checkpoint: Checkpoint): void {
    entry.visits = visits;
    entry.handover = leave(checkpoint, ANOTHER_TAB, Date.now());
    entry.run = { ...entry.run, status: 'navigating' };
    this.#publish(entry);
    void this.#audit(entry);
  }

  /** Hands a run back to the opener of the tab that it is in. */
  goBack(entry: Entry, checkpoint: Checkpoint): void {
    this.moveTo(entry, entry.visits!.slice(0, -1), forOpener(checkpoint, entry.collector?.ticket));
  }

  owe(entry: Entry, collector: Collector): void {
    entry.collector = collector;
    const { progress } = entry.handover?.checkpoint ?? {};
    if (progress) progress.ticket = collector.ticket;
    if (isOpen(entry)) return this.history.save(entry);
    void this.outcomeOf(entry).then((envelope) => this.#settle(entry, envelope));
  }

  collected({ tabId }: Place, ticket: string): void {
    for (const entry of this.history.of(tabId).filter(({ owed }) => owed?.ticket === ticket)) {
      entry.owed = undefined;
      this.history.save(entry);
    }
  }

  tabUpdated(tabId: number): void {
    for (const entry of this.history.in(tabId).filter(isBetweenDocuments)) void this.#audit(entry);
  }

  /** The browser shows its own error page, which no script of ours runs in. */
  loadFailed(tabId: number, error: string): void {
    for (const entry of this.history.in(tabId).filter(isBetweenDocuments)) entry.handover!.loadError = error;
    this.tabUpdated(tabId);
  }

  tabClosed(tabId: number): void {
    const entries = this.history.of(tabId);
    for (const entry of entries.filter(isOpen)) {
      void cancelInPage(tabOf(entry), entry.run.id);
      this.giveUp(entry, TAB_CLOSED.cause);
    }
    this.history.remove(entries);
    for (const entry of this.history.in(tabId).filter(isOpen)) void this.#audit(entry);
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
    const tabId = tabOf(entry);
    if (isBetweenDocuments(entry) && handover!.from === ANOTHER_TAB) offerTo(tabId);
    const verdict = await fateOf(entry);
    if (!verdict) return;
    const goesBack = (): boolean => verdict === TAB_CLOSED && tabOf(entry) === tabId && mayGoBack(entry);
    if (!goesBack()) await sleep(handover?.loadError ? 0 : STRAGGLER_MS);
    if (goesBack()) return this.goBack(entry, entry.handover!.checkpoint);
    // A page on another origin may only have been passing the tab on.
    if (verdict === 'arrived' && (await fateOf(entry)) !== verdict) return;
    const url = await addressOf(entry);
    if (entry.documentId !== documentId || entry.handover !== handover) return;
    if (verdict === 'arrived') this.#end(entry, success(handover!.checkpoint.call, { url }));
    else this.giveUp(entry, verdict.cause, url);
  }
}
