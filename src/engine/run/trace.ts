import type { StepTrace } from '../../ir/run';
import { maskSecrets } from '../../ir/secrets';
import { expand } from '../../ir/template';
import { opName } from '../../ir/tool';
import type { Args, Query, Step } from '../../ir/types';
import type { Call, Progress } from './call';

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

export function labelOf(source: Partial<Step>, args: Args): string {
  const { target, query, view, route, url, key } = source;
  return query
    ? expand(target ?? queryText(query), args, inQuotes)
    : expand(target ?? view ?? route ?? url ?? key ?? '', args);
}

function nameOf({ op, index, target }: StepTrace): string {
  const name = `${opName(op)} '${target}'`;
  return index === undefined ? name : `step ${index + 1} (${name})`;
}

/** The steps that have touched the page, for someone deciding whether to try again. */
export function alreadyRun(trace: StepTrace[]): string {
  const done = trace.filter(({ index, outcome }) => index !== undefined && outcome === 'done');
  return done.length ? `Already run: ${done.map(nameOf).join(', ')}` : 'No earlier step had run';
}

/** Writes down what a run does, and gives it out with the secrets masked. */
export interface Trace {
  /** The line that is under way. */
  line?: StepTrace;
  begin(op: StepTrace['op'], target: string, index?: number): StepTrace;
  end(outcome: StepTrace['outcome'], note?: string): void;
  /** Notes what the line's query matched, in a run that is recorded. */
  aim?(matches: Element[], target?: Element): void;
  /** Fails the line that is under way, and returns the message for the caller. */
  fail(cause: string): string;
  mask<Data>(data: Data): Data;
  masked(lines: StepTrace[]): StepTrace[];
}

export function createTrace({ tool, args }: Call, progress: Progress): Trace {
  const trace: Trace = {
    begin(op, target, index) {
      trace.line = { op, index, target, outcome: 'running', startMs: 0, durationMs: 0, waitMs: 0 };
      progress.trace.push(trace.line);
      return trace.line;
    },
    end(outcome) {
      if (trace.line) trace.line.outcome = outcome;
      trace.line = undefined;
    },
    fail(cause) {
      const { line } = trace;
      const reason = trace.mask(cause);
      trace.end('failed', reason);
      const lines = trace.masked(progress.trace);
      const place = line ? `${nameOf(lines.at(-1)!)}: ` : '';
      const saysWhatRan = line ? tool.steps.length : progress.next;
      return (
        place + reason + (saysWhatRan ? `${/[.!?]$/.test(reason) ? '' : '.'} ${alreadyRun(lines)}.` : '')
      );
    },
    mask: (data) =>
      maskSecrets(
        data,
        progress.secrets.map((name) => String((args as Args | undefined)?.[name] ?? '')),
      ),
    masked: (lines) => lines.map((line) => ({ ...line, target: trace.mask(line.target) })),
  };
  return trace;
}
