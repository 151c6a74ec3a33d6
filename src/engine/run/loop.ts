/** What the trace says of a loop. It keeps the lines of one item at a time, so a long loop costs no more to report. */
import { excerpt } from '../../ir/excerpt';
import type { StepTrace } from '../../ir/run';
import { spell } from '../../ir/template';
import type { Item } from '../../ir/types';
import { loopItemsOf, type Move } from './plan';
import type { Trace } from './trace';

const NAMED_ITEMS = 20;

const quoted = (item: Item): string => `"${excerpt(spell(item))}"`;

function progressOf(items: Item[], done: number): string {
  if (done === items.length) return `every item was done (${done})`;
  const finished = done > NAMED_ITEMS ? `the first ${done}` : items.slice(0, done).map(quoted).join(', ');
  return `at item ${done + 1} of ${items.length}, ${quoted(items[done]!)}; items done: ${finished || 'none'}`;
}

/** For a loop's first move, and for the one after each item. */
export function traceLoop(trace: Trace, lines: StepTrace[], move: Move): void {
  const { index, itemsDone = 0 } = move;
  const items = loopItemsOf(move);
  const at = lines.findLastIndex((line) => line.index === index);
  const isDone = itemsDone === items.length;
  if (!isDone) lines.length = at + 1;
  trace.line = lines[at];
  trace.end(isDone ? 'done' : 'running', progressOf(items, itemsDone));
}
