/** Follows every run to an envelope, whatever becomes of its document. */
import { sleep } from '../../engine/activity/clock';
import { failure, success } from '../../engine/run/envelope';
import { ANOTHER_TAB, forOpener, leave, type Checkpoint } from '../../engine/run/handover';
import { redactRecord, secretValues } from '../../ir/redact';
import type { RunRecord } from '../../ir/run';
import type { Envelope } from '../../ir/types';
import { HANDOVER_TTL_MS } from '../../ir/vocabulary';
import type { RunRequest } from '../messages';
import { mayGoBack } from '../outside/tabs';
import type { RunReport } from '../page-messages';
import { Answers } from './answers';
import type { Place } from './claims';
import type { GivenSecrets } from './given-secrets';
import { tabOf, type Entry, type History } from './history';
import type { ProvenSecrets } from './proven-secrets';
import {
  addressOf,
  AUDIT_MS,
  cancelInPage,
  fateOf,
  isBetweenDocuments,
  isOpen,
  offerTo,
  TAB_CLOSED,
} from './whereabouts';

/** Long enough for a last message from the old document, or a first from the new one. */
const STRAGGLER_MS = 500;
/** Long enough for a page that was told of a run to report it, from a background tab too. */
const FIRST_REPORT_MS = 3000;
const START_LIMIT_MS = HANDOVER_TTL_MS + FIRST_REPORT_MS;

export class Runs {
  readonly answers: Answers;
  readonly #followed = new Set<string>();

  constructor(
    readonly history: History,
    private readonly proven: ProvenSecrets,
    readonly given: GivenSecrets,
  ) {
    this.answers = new Answers(history, given);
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
    const ended = this.answers.outcomeOf(entry);
    this.history.save(entry);
    try {
      // A page that freezes as the run begins never says that it has begun.
      await Promise.race([start(() => entry.documentId !== undefined), ended, sleep(START_LIMIT_MS)]);
    } catch (error) {
      // The answer is also lost when the run leaves the page at once; then its report tells the rest.
      const url = await addressOf(entry);
      if (!entry.documentId) this.answers.end(entry, failure((error as Error).message, url));
    }
    this.#follow(entry);
    return ended;
  }

  /** Resolves to the final envelope of a run that an earlier worker was asked for. */
  async rejoin({ tabId, runId }: RunRequest): Promise<Envelope> {
    if (!this.history.get(runId)?.documentId) await sleep(FIRST_REPORT_MS);
    const entry = this.history.get(runId);
    if (entry && (entry.documentId || !isOpen(entry))) return this.answers.outcomeOf(entry);
    void cancelInPage(tabId, runId);
    const lost = failure('the extension stopped during the call. Any of its steps may have run.', '', true);
    if (entry) this.answers.end(entry, lost);
    return lost;
  }

  async cancel(entry: Entry): Promise<void> {
    await cancelInPage(tabOf(entry), entry.run.id);
    if (isBetweenDocuments(entry)) this.answers.giveUp(entry, 'cancelled');
  }

  /** Masks, in this record and in the tool's earlier ones, the params that any run has shown to be secret. */
  #withProvenSecrets({ run, secrecy }: RunReport): RunRecord {
    if (!secrecy) return run;
    const news = this.proven.learn(run, secrecy.proven, secrecy.plain);
    for (const earlier of news.length ? this.history.of() : []) {
      if (earlier.run.tool !== run.tool || earlier.run.layerId !== run.layerId) continue;
      earlier.run = redactRecord(earlier.run, news);
      this.answers.publish(earlier);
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
    // A param may have been given `secret: false` since.
    this.given.forget(secretValues(run.args, report.secrecy?.plain ?? []));
    this.given.note(entry.tabId, report.given);
    entry.mayAct = mayAct;
    if (checkpoint) entry.handover = leave(checkpoint, documentId, Date.now());
    if (run.envelope) return this.answers.settle(entry, unmasked ?? run.envelope, owedTo);
    this.answers.publish(entry);
    this.#follow(entry);
  }

  /** Hands a run over to the last of these tabs, or with none to the tab that it began in. */
  moveTo(entry: Entry, visits: number[], checkpoint: Checkpoint): void {
    entry.visits = visits;
    entry.handover = leave(checkpoint, ANOTHER_TAB, Date.now());
    entry.run = { ...entry.run, status: 'navigating' };
    this.answers.publish(entry);
    void this.#audit(entry);
  }

  /** Hands a run back to the opener of the tab that it is in. */
  goBack(entry: Entry, checkpoint: Checkpoint): void {
    this.moveTo(entry, entry.visits!.slice(0, -1), forOpener(checkpoint, entry.collector?.ticket));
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
      this.answers.giveUp(entry, TAB_CLOSED.cause);
    }
    this.history.remove(entries);
    this.given.tabClosed(tabId);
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
    if (verdict === 'arrived') this.answers.end(entry, success(handover!.checkpoint.call, { url }));
    else this.answers.giveUp(entry, verdict.cause, url);
  }
}
