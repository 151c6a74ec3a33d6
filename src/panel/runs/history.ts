import type { Caller, RunRecord } from '../../ir/run';
import type { Row } from '../ui/cells';
import { textOf } from '../ui/cells';

export interface RunFilter {
  text: string;
  caller?: Caller;
  failedOnly: boolean;
}

export const argumentSummary = ({ args }: RunRecord): string =>
  Object.entries(args)
    .map(([name, value]) => `${name}: ${textOf(value)}`)
    .join(', ');

/** Newest first. */
export function filterRuns(runs: RunRecord[], { text, caller, failedOnly }: RunFilter): RunRecord[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const mentions = (run: RunRecord): boolean => {
    const about = [run.tool, argumentSummary(run), run.envelope?.message, run.envelope?.value]
      .join(' ')
      .toLowerCase();
    return words.every((word) => about.includes(word));
  };
  return runs
    .filter((run) => (!caller || run.caller === caller) && (!failedOnly || run.envelope?.ok === false))
    .filter((run) => !words.length || mentions(run))
    .reverse();
}

/** A run as one line of a spreadsheet. */
export function runRow({ startedAt, tool, caller, via, args, durationMs, envelope }: RunRecord): Row {
  const { ok, value, items, message } = envelope ?? {};
  const started = new Date(startedAt).toISOString();
  return {
    started,
    tool,
    caller,
    via,
    arguments: args,
    ok,
    duration_ms: Math.round(durationMs),
    value,
    items: items?.length,
    message,
  };
}

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });

export const startTime = ({ startedAt }: RunRecord): string => clock.format(startedAt);
