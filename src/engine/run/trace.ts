import type { StepTrace } from '../../ir/run';
import { expand } from '../../ir/template';
import type { Args, Query } from '../../ir/types';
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

/** Writes down what a run does, as far as its messages need. Its lines hold secrets, which are masked as they leave. */
export class Trace {
  /** The line that is under way. */
  line?: StepTrace;

  constructor(protected readonly progress: Progress) {}

  begin(op: StepTrace['op'], target: string, index?: number): StepTrace {
    this.line = { op, index, target, outcome: 'running', startMs: 0, durationMs: 0, waitMs: 0 };
    this.progress.trace.push(this.line);
    return this.line;
  }

  end(outcome: StepTrace['outcome'], note = this.line?.note): void {
    if (this.line) Object.assign(this.line, { outcome, note });
    this.line = undefined;
  }

  /** Notes what the line's query matched. */
  aim?(matches: Element[], target?: Element): void;

  /** `work` is what the page was doing meanwhile, if that is known. */
  waited(ms: number, work?: string): void;
  waited(ms: number): void {
    if (this.line) this.line.waitMs += ms;
  }
}
