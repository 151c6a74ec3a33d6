/** Keys of an IR that are each well-formed, and do not go together. */
import { singleOf } from '../../ir/params';
import { soleParam } from '../../ir/template';
import type { Field, Param, Return, Step } from '../../ir/types';
import { MAX_DEPTH } from '../../ir/vocabulary';

type Problem = string | false | undefined;

export const paramProblem = ({ type, items }: Param): Problem =>
  (type === 'array') !== Boolean(items) && 'an array needs "items", and no other type has them';

export function returnProblem({ kind, query, extractor, fields }: Return): Problem {
  if (kind === 'list') return !query && 'a list return needs a query';
  if (kind === 'object') return (!fields || query) && 'an object return needs fields, and no query';
  return kind === 'value' && query && !extractor && 'a value return with a query needs an extractor';
}

/** `depth` counts the rows around the field. */
export function fieldProblem({ query, extractor, fields }: Field, depth: number): Problem {
  if (!extractor === !fields) return 'a field needs either an extractor or fields';
  if (!query) return (fields || !depth) && 'this field needs a query';
  return fields && depth === MAX_DEPTH && `rows are nested more than ${MAX_DEPTH} deep`;
}

export function stepProblem(steps: Step[], index: number, params: Record<string, Param>): Problem {
  const { op, query, route, value, values, more, length } = steps[index]!;
  const param = params[soleParam(value) ?? ''];
  if (more && !query) return 'more needs a step with a query';
  if (op === 'waitFor') return !query && !route && 'a waitFor step needs a query or a route';
  if (op === 'choose')
    return (value === undefined) === !values && 'a choose step needs either value or values';
  if (op === 'upload') return (!param || singleOf(param).type !== 'object') && 'an upload needs a file param';
  if (op !== 'forEach') return undefined;
  const around = steps.filter((outer, at) => at < index && at + (outer.length ?? 0) >= index);
  const room = around.length ? steps.indexOf(around.at(-1)!) + around.at(-1)!.length! : steps.length - 1;
  if (index + length > room) return 'this loop is longer than what holds it';
  if (around.length >= MAX_DEPTH) return `loops are nested more than ${MAX_DEPTH} deep`;
  const isLooped = around.some((outer) => soleParam(outer.value) === soleParam(value));
  return (!param?.items || isLooped) && 'a forEach step needs a list param of its own';
}
