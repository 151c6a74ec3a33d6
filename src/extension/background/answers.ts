/** Ends runs, and gets each envelope to whoever is waiting for it or will come for it. */
import { alreadyRun, failure, firstFailure } from '../../engine/run/envelope';
import { redactForCaller, redactRecord, secretValues } from '../../ir/redact';
import type { RunRecord } from '../../ir/run';
import { holdsMask } from '../../ir/secrets';
import type { Envelope } from '../../ir/types';
import { RESULT_TTL_MS } from '../../ir/vocabulary';
import { TOO_LARGE_TO_KEEP, type Collector } from '../page-messages';
import type { Place } from './claims';
import { emit } from './events';
import type { GivenSecrets } from './given-secrets';
import type { Entry, History } from './history';
import { isBetweenDocuments, isOpen, offerTo } from './whereabouts';

/** The history masks a result and drops a large one, and what is left must not pass for the result. */
function storedAnswer({ run, mayAct }: Entry): Envelope {
  const envelope = run.envelope!;
  const isWhole = envelope.message !== TOO_LARGE_TO_KEEP && !holdsMask(envelope);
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

export class Answers {
  readonly #waiting = new Map<string, PromiseWithResolvers<Envelope>>();
  /** The answers that came while their callers had yet to find this worker. */
  readonly #unclaimed = new Map<string, Envelope>();

  constructor(
    private readonly history: History,
    private readonly given: GivenSecrets,
  ) {}

  async outcomeOf(entry: Entry): Promise<Envelope> {
    const { id } = entry.run;
    if (!isOpen(entry)) return this.#unclaimed.get(id) ?? storedAnswer(entry);
    if (!this.#waiting.has(id)) this.#waiting.set(id, Promise.withResolvers());
    return this.#waiting.get(id)!.promise;
  }

  publish(entry: Entry): void {
    const shown = this.given.shownIn(entry.run, entry.run.tool);
    if (shown.length) entry.run = redactRecord(entry.run, [], shown);
    this.history.save(entry);
    if (!entry.isCleared) emit({ type: 'runChanged', tabId: entry.tabId, run: entry.run });
  }

  settle(entry: Entry, answer: Envelope, owedTo = entry.collector): void {
    const { id, caller } = entry.run;
    const shown = this.given.shownIn([answer.message, answer.url]);
    const envelope = withPath(entry, shown.length ? redactForCaller(answer, shown) : answer);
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
    this.publish(entry);
  }

  end(entry: Entry, unredacted: Envelope): void {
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
    this.settle(
      entry,
      envelope,
      progress?.ticket === undefined ? undefined : { origin: call!.origin, ticket: progress.ticket },
    );
  }

  /** Ends a run that no document can finish. */
  giveUp(entry: Entry, cause: string, url?: string): void {
    const { run, handover, mayAct = true } = entry;
    if (isBetweenDocuments(entry))
      return this.end(
        entry,
        failure(`${cause}. ${alreadyRun(run.trace)}.`, url, handover!.checkpoint.progress.acted),
      );
    // Reports lag behind a run, so the last one does not say how far it came.
    this.end(entry, failure(mayAct ? `${cause}. Any of its steps may have run.` : cause, url, mayAct));
  }

  owe(entry: Entry, collector: Collector): void {
    entry.collector = collector;
    const { progress } = entry.handover?.checkpoint ?? {};
    if (progress) progress.ticket = collector.ticket;
    if (isOpen(entry)) return this.history.save(entry);
    void this.outcomeOf(entry).then((envelope) => this.settle(entry, envelope));
  }

  collected({ tabId }: Place, ticket: string): void {
    for (const entry of this.history.of(tabId).filter(({ owed }) => owed?.ticket === ticket)) {
      entry.owed = undefined;
      this.history.save(entry);
    }
  }
}
