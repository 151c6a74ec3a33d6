import type { RunRecord, StepTrace } from '../ir/run';
import { MASK, maskSecrets } from '../ir/secrets';
import { expand } from '../ir/template';
import { opName } from '../ir/tool';
import type { Args, Envelope, Query, Step } from '../ir/types';
import type { Call, Progress } from './call';
import { now } from './timing';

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
  return index === undefined ? `${opName(op)} '${target}'` : `step ${index + 1} (${opName(op)} '${target}')`;
}

/** The steps that have touched the page, for someone deciding whether to try again. */
export function alreadyRun(trace: StepTrace[]): string {
  const done = trace.filter(({ index, outcome }) => index !== undefined && outcome === 'done');
  return done.length ? `Already run: ${done.map(nameOf).join(', ')}` : 'No earlier step had run';
}

/** Writes down what a run does, and gives it out with the secrets masked. */
export class Trace {
  readonly targets: (WeakRef<Element> | undefined)[] = [];
  /** The line that is under way. */
  line?: StepTrace;
  /** When the run began, by this document's `now()`. */
  readonly #origin: number;

  constructor(
    private readonly call: Call,
    private readonly progress: Progress,
  ) {
    this.#origin = now() - (Date.now() - progress.startedAt);
  }

  get elapsedMs(): number {
    return now() - this.#origin;
  }

  begin(op: StepTrace['op'], target: string, index?: number): StepTrace {
    this.line = { op, index, target, outcome: 'running', startMs: this.elapsedMs, durationMs: 0, waitMs: 0 };
    this.progress.trace.push(this.line);
    return this.line;
  }

  aim(matches: Element[], target = matches[0]): void {
    if (!this.line) return;
    this.line.matches = matches.length;
    this.targets[this.progress.trace.length - 1] = target && new WeakRef(target);
  }

  end(outcome: StepTrace['outcome'], note?: string): void {
    if (!this.line) return;
    Object.assign(this.line, { outcome, durationMs: this.elapsedMs - this.line.startMs }, note && { note });
    this.line = undefined;
  }

  /** Fails the line that is under way, and returns the message for the caller. */
  fail(cause: string): string {
    const line = this.line;
    const reason = this.mask(cause);
    this.end('failed', reason);
    if (!line) return reason;
    const masked = this.#maskedLines();
    const earlier = this.call.tool.steps.length
      ? `${/[.!?]$/.test(reason) ? '' : '.'} ${alreadyRun(masked)}.`
      : '';
    return `${nameOf(masked.at(-1)!)}: ${reason}${earlier}`;
  }

  get #givenArgs(): Record<string, unknown> {
    return typeof this.call.args === 'object' ? { ...this.call.args } : {};
  }

  mask<Data>(data: Data): Data {
    const args = this.#givenArgs;
    return maskSecrets(
      data,
      this.progress.secrets.map((name) => String(args[name] ?? '')),
    );
  }

  #maskedLines(): StepTrace[] {
    return this.progress.trace.map((line) => ({
      ...line,
      ...this.mask({ target: line.target, note: line.note }),
    }));
  }

  record(status: RunRecord['status'], durationMs: number, envelope?: Envelope): RunRecord {
    const { id, tool, layerId, caller, via } = this.call;
    const args = this.#givenArgs;
    const secrets = this.progress.secrets.filter((name) => args[name] != null);
    return {
      id,
      tool: tool.name,
      layerId,
      caller,
      via,
      args: { ...this.mask(args), ...Object.fromEntries(secrets.map((name) => [name, MASK])) },
      secrets,
      startedAt: this.progress.startedAt,
      durationMs,
      status,
      trace: this.#maskedLines(),
      envelope: envelope && { ...envelope, ...this.mask({ value: envelope.value, items: envelope.items }) },
    };
  }
}
