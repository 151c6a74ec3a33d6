import type { StepTrace } from '../../ir/run';
import { expand } from '../../ir/template';
import type { Args, Query } from '../../ir/types';
import { now } from '../activity/clock';
import type { Progress } from './call';

const inQuotes = (text: string): string => text.replace(/["\\]/g, '\\$&');

/** For a query whose text the IR does not have. */
function queryText({ parts, index }: Query): string {
  const texts = parts.map(({ locators, preds = [] }) => {
    const tests = preds.map(
      ({ property = '', op, value, ci }) => `[${property}${op}"${value}"${ci ? ' i' : ''}]`,
    );
    return locators[0] + tests.join('');
  });
  return texts.join(' ') + (index === undefined ? '' : `#${index}`);
}

export function captionOf(
  source: Partial<Record<'target' | 'view' | 'route' | 'url' | 'key', string>> & { query?: Query },
  args: Args,
): string {
  const { target, query, view, route, url, key } = source;
  return query
    ? expand(target ?? queryText(query), args, inQuotes)
    : expand(target ?? view ?? route ?? url ?? key ?? '', args);
}

/** Writes down what a run does. Its lines hold secrets, which are masked as they leave. */
export class Trace {
  /** The line that is under way. */
  line?: StepTrace;
  /** The element of each line. */
  readonly targets: (WeakRef<Element> | undefined)[] = [];
  readonly #origin: number;
  /** How long this line has waited for each piece of the page's work. */
  readonly #waits = new Map<string, number>();

  constructor(private readonly progress: Progress) {
    this.#origin = now() - (Date.now() - progress.startedAt);
  }

  elapsedMs(): number {
    return now() - this.#origin;
  }

  begin(op: StepTrace['op'], target: string, index?: number): StepTrace {
    this.line = {
      op,
      index,
      target,
      outcome: 'running',
      startMs: this.elapsedMs(),
      durationMs: 0,
      waitMs: 0,
    };
    this.progress.trace.push(this.line);
    this.#waits.clear();
    return this.line;
  }

  end(outcome: StepTrace['outcome'], note?: string): void {
    const { line } = this;
    if (!line) return;
    line.outcome = outcome;
    line.note = note ?? line.note;
    line.durationMs = this.elapsedMs() - line.startMs;
    this.line = undefined;
  }

  aim(matches: Element[], target = matches[0]): void {
    if (!this.line) return;
    this.line.matches = matches.length;
    this.targets[this.progress.trace.length - 1] = target && new WeakRef(target);
  }

  /** What the run waits for after its last step counts as that step's. */
  waited(ms: number, work?: string): void {
    const line = this.line ?? this.progress.trace.findLast(({ outcome }) => outcome === 'done');
    if (!line) return;
    line.waitMs += ms;
    if (!this.line) line.durationMs += ms;
    if (!work) return;
    this.#waits.set(work, (this.#waits.get(work) ?? 0) + ms);
    const longest = [...this.#waits].sort((a, b) => b[1] - a[1]).slice(0, 3);
    line.waitedFor = longest
      .filter(([, ms]) => ms >= 1)
      .map(([label, ms]) => `${label}, ${Math.round(ms)} ms`);
  }
}
