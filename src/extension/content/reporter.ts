import { mayAct } from '../../engine/run/call';
import type { Checkpoint } from '../../engine/run/handover';
import type { Run } from '../../engine/run/run';
import type { RunTargets } from '../messages';
import type { RunReport } from '../page-messages';
import { ignoreFailure, worker } from './worker-link';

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
    const isAwaited = run.envelope && (run.call.caller !== 'agent' || run.progress.ticket !== undefined);
    if (urgent || isAwaited) this.#flush();
    else this.#timer ??= setTimeout(() => this.#flush(), BATCH_MS);
  }

  handOver(run: Run, checkpoint: Checkpoint): void {
    this.#changed.delete(run);
    this.#flush({ ...this.#reportOf(run), checkpoint });
  }

  #reportOf(run: Run): RunReport {
    const { ticket, secrets } = run.progress;
    this.#targets.set(run.call.id, run.trace.targets);
    if (this.#targets.size > RUNS_WITH_TARGETS) this.#targets.delete(this.#targets.keys().next().value!);
    const isAwaited = run.call.caller === 'cli' || ticket !== undefined;
    return {
      run: globalThis.sightkickEngine!.recordOf(run),
      mayAct: mayAct(run.call),
      owedTo: ticket === undefined ? undefined : { origin: run.call.origin, ticket },
      unmasked: isAwaited && secrets.length ? run.envelope : undefined,
    };
  }

  #flush(...extra: RunReport[]): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const reports = [...Array.from(this.#changed, (run) => this.#reportOf(run)), ...extra];
    this.#changed.clear();
    if (reports.length) worker.report(reports).catch(ignoreFailure);
  }
}
