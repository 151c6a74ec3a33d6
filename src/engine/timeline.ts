/** Adds to a trace what the panel shows: times, notes, and the element of each line. */
import type { StepTrace } from '../ir/run';
import { isSkipped } from '../ir/template';
import type { Tool } from '../ir/types';
import type { Progress } from './run/call';
import { now } from './activity/clock';
import type { Trace } from './run/trace';

export interface Timeline {
  elapsedMs(): number;
  /** The element of each line of the trace. */
  targets: (WeakRef<Element> | undefined)[];
}

export function timeTrace(trace: Trace, tool: Tool, progress: Progress, isLeaving: () => boolean): Timeline {
  const origin = now() - (Date.now() - (progress.startedAt ??= Date.now()));
  const elapsedMs = (): number => now() - origin;
  const targets: Timeline['targets'] = [];
  const { begin, end } = trace;

  function noteOn({ op, index, matches }: StepTrace, outcome: StepTrace['outcome']): string | undefined {
    if (isLeaving()) return 'led to a page load';
    if (op === 'guard') {
      const state = matches ? 'present' : 'absent';
      return `${state}, so the steps ${state === tool.guard!.kind ? 'are skipped' : 'run'}`;
    }
    if (outcome !== 'skipped') return undefined;
    const step = tool.steps[index!]!;
    if (!isSkipped(step, progress.args!)) return 'the guard holds';
    return step.when ? '`when` is blank' : 'an argument was left out';
  }

  trace.begin = (...line) => Object.assign(begin(...line), { startMs: elapsedMs() });
  trace.end = (outcome, given) => {
    const { line } = trace;
    if (!line) return;
    line.note = given ?? noteOn(line, outcome) ?? line.note;
    line.durationMs = elapsedMs() - line.startMs;
    end(outcome);
  };
  trace.aim = (matches, target = matches[0]) => {
    if (!trace.line) return;
    trace.line.matches = matches.length;
    targets[progress.trace.length - 1] = target && new WeakRef(target);
  };
  return { elapsedMs, targets };
}
