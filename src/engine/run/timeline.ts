import type { StepTrace } from '../../ir/run';
import { now } from '../activity/clock';
import { Trace } from './trace';

const NAMED_WAITS = 3;

/** A trace with what the history shows: times, what was waited for, and the element of each line. */
export class Timeline extends Trace {
  readonly targets: (WeakRef<Element> | undefined)[] = [];
  readonly #origin = now() - (Date.now() - this.progress.startedAt);
  /** How long this line has waited for each piece of the page's work. */
  readonly #waits = new Map<string, number>();
  /** How long the run took, once it has ended. */
  totalMs?: number;

  elapsedMs(): number {
    return this.totalMs ?? now() - this.#origin;
  }

  override begin(op: StepTrace['op'], target: string, index?: number): StepTrace {
    this.#waits.clear();
    return Object.assign(super.begin(op, target, index), { startMs: this.elapsedMs() });
  }

  override end(outcome: StepTrace['outcome'], note?: string): void {
    if (this.line) this.line.durationMs = this.elapsedMs() - this.line.startMs;
    super.end(outcome, note);
  }

  override aim(matches: Element[], target = matches[0]): void {
    if (!this.line) return;
    this.line.matches = matches.length;
    this.targets[this.progress.trace.length - 1] = target && new WeakRef(target);
  }

  /** What the run waits for after its last line counts as that line's. */
  override waited(ms: number, work?: string): void {
    const line = this.line ?? this.progress.trace.findLast(({ outcome }) => outcome === 'done');
    if (!line) return;
    line.waitMs += ms;
    if (!this.line) line.durationMs += ms;
    if (!work) return;
    this.#waits.set(work, (this.#waits.get(work) ?? 0) + ms);
    line.waitedFor = [...this.#waits]
      .filter(([, ms]) => ms >= 1)
      .sort((a, b) => b[1] - a[1])
      .slice(0, NAMED_WAITS)
      .map(([label, ms]) => `${label}, ${Math.round(ms)} ms`);
  }
}
