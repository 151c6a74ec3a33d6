/** `guard`, `if` and `more`: mappings that have one of two keys, each with a query. */
import type { Condition, More } from '../../ir/types';
import type { Code } from '../diagnostics/codes';
import type { ToolEntry } from '../format/layer';
import type { IfEntry, MoreEntry } from '../format/queries';
import type { Entry } from '../format/shape';
import { keySpan } from '../yaml/nodes';
import type { Place, ToolContext } from './context';

function keyOf<Key extends string>(
  entry: Entry & Partial<Record<Key, unknown>>,
  [first, second]: [Key, Key],
  noun: string,
  code: Code,
  { report }: ToolContext,
): Key {
  const { faults, node } = entry;
  if (entry[first] && entry[second])
    report.error(code, keySpan(node, second), `${noun} has either ${first} or ${second}, not both`);
  if (!entry[first] && !entry[second] && !report.escalate(faults?.get(first) ?? faults?.get(second)))
    report.error(code, keySpan(node), `${noun} needs ${first} or ${second}, with a query inside`);
  return entry[first] ? first : second;
}

export function compileGuard(guard: NonNullable<ToolEntry['guard']>, context: ToolContext): Condition {
  const kind = keyOf(guard, ['present', 'absent'], 'a guard', 'compile.guard', context);
  return { kind, query: context.query(guard[kind]?.query, 'guard').query! };
}

export function compileIf(entry: IfEntry, context: ToolContext): Condition {
  const kind = keyOf(entry, ['present', 'absent'], 'if', 'compile.if', context);
  return { kind, query: context.query(entry[kind], 'if').query! };
}

/** `place` is that of the rows, unless it is a step's. */
export function compileMore(entry: MoreEntry, context: ToolContext, place?: Place): More {
  const kind = keyOf(entry, ['scroll', 'click'], 'more', 'compile.more', context);
  const { query } = context.query(entry[kind], place ? 'paging' : 'more', place);
  return { kind, query: query!, target: entry[kind]?.value };
}
