import { mayAct } from '../../engine/run/call';
import type { Checkpoint } from '../../engine/run/handover';
import type { Run } from '../../engine/run/run';
import { secretValues } from '../../ir/redact';
import { plainParams } from '../../ir/secrets';
import type { Timeline } from '../../engine/run/timeline';
import type { RunTargets } from '../messages';
import { TOO_LARGE_TO_KEEP, type RunReport } from '../page-messages';
import { refusalOfSize } from './size-limit';
import { sendReports } from './worker-link';

declare global {
  var sightkickTargets: RunTargets | undefined;
}

/** An agent's calls are reported in batches, so that the history costs a call nothing. */
const BATCH_MS = 100;
const RUNS_WITH_TARGETS = 100;

/** Tells the worker what runs do. */
export class Reporter {
  readonly #changed = new Set<Run>();
  readonly #targets: RunTargets = (globalThis.sightkickTargets = new Map());
  #timer?: ReturnType<typeof setTimeout>;

  constructor(signal: AbortSignal) {
    addEventListener('pagehide', () => this.#flush(), { signal });
  }

  note(run: Run, urgent: boolean): void {
    this.#changed.add(run);
    const { ticket, tabs } = run.progress;
    const isAwaited = run.envelope && (run.call.caller !== 'agent' || ticket !== undefined || tabs?.length);
    if (urgent || isAwaited) this.#flush();
    else this.#timer ??= setTimeout(() => this.#flush(), BATCH_MS);
  }

  handOver(run: Run, checkpoint: Checkpoint): void {
    this.#changed.delete(run);
    this.#flush({ ...this.#reportOf(run), checkpoint });
  }

  #reportOf(run: Run): RunReport {
    const { ticket, secrets, acted, tabs } = run.progress;
    const { tool, caller, secrets: marked } = run.call;
    this.#targets.set(run.call.id, (run.trace as Timeline).targets);
    if (this.#targets.size > RUNS_WITH_TARGETS) this.#targets.delete(this.#targets.keys().next().value!);
    const isAwaited = caller === 'cli' || ticket !== undefined || Boolean(tabs?.length);
    let envelope = run.envelope && (refusalOfSize(run.envelope, acted) ?? run.envelope);
    // An agent in this document has had its answer whole.
    if (envelope !== run.envelope && caller === 'agent' && !isAwaited)
      envelope = { ok: run.envelope!.ok, message: TOO_LARGE_TO_KEEP };
    const record = globalThis.sightkickEngine!.recordOf(run, envelope);
    return {
      run: record,
      given: secretValues(run.call.args, secrets),
      secrecy: tool && {
        proven: record.secrets.filter((name) => !marked?.includes(name)),
        plain: plainParams(tool),
      },
      mayAct: mayAct(run.call),
      owedTo: ticket === undefined ? undefined : { origin: run.call.origin, ticket },
      unmasked: isAwaited && secrets.length ? envelope : undefined,
    };
  }

  #flush(...extra: RunReport[]): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const reports = [...Array.from(this.#changed, (run) => this.#reportOf(run)), ...extra];
    this.#changed.clear();
    if (reports.length) void sendReports(reports);
  }
}
