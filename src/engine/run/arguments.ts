import { expand, placeholders } from '../../ir/template';
import { acts, isSkipped } from '../../ir/steps';
import type { Args, Param, Predicate, Query, Tool } from '../../ir/types';
import { indispensable } from '../../ir/url-template';
import { some } from '../dom';
import { Failure } from '../outcomes';

const NUMBER = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

function coerce(name: string, param: Param, value: unknown): Args[string] {
  const refuse = (expected: string): never => {
    throw new Failure(`argument "${name}" must be ${expected}`);
  };
  if (param.type === 'number') {
    const number = typeof value === 'string' && NUMBER.test(value) ? Number(value) : value;
    if (!Number.isFinite(number)) refuse('a number');
    // A long id would silently become another.
    const isRounded = Math.abs(number as number) > Number.MAX_SAFE_INTEGER;
    return isRounded ? refuse('a number small enough to be exact') : (number as number);
  }
  if (param.type === 'boolean') {
    if (value === true || value === 'true') return true;
    return value === false || value === 'false' ? false : refuse('true or false');
  }
  if (!param.enum) return typeof value === 'string' ? value : refuse('a string');
  const choice = param.enum.find((one) => typeof value === 'string' && one.normalize() === value.normalize());
  return choice ?? refuse(`one of ${some(param.enum, (one) => JSON.stringify(one), 20)}`);
}

/** The `^=` and `*=` predicates that would match everything because their arguments are blank. */
export function blankPredicates(query: Query | undefined, args: Args): Predicate[] {
  const predicates = query?.parts.flatMap((part) => part.preds ?? []) ?? [];
  return predicates.filter(
    ({ op, value }) => op !== '=' && placeholders(value).length && !expand(value, args).trim(),
  );
}

function refuseBlanks(tool: Tool, args: Args): void {
  const isGiven = ({ value }: Predicate): boolean =>
    placeholders(value).some((name) => Object.hasOwn(args, name));
  const [blank] = [
    ...tool.steps.flatMap((step) => (isSkipped(step, args) ? [] : blankPredicates(step.query, args))),
    ...[tool.guard, tool.returns].flatMap((read) => blankPredicates(read?.query, args).filter(isGiven)),
  ];
  if (blank) {
    throw new Failure(
      `argument "${placeholders(blank.value)[0]}" is empty, and ${blank.op} would match everything`,
    );
  }
}

function refuseGaps({ steps }: Tool, args: Args): void {
  for (const step of steps) {
    const name = step.url && !isSkipped(step, args) && indispensable(step.url, args);
    if (name)
      throw new Failure(`argument "${name}" was left out, and the URL ${step.url} cannot do without it`);
  }
}

/** Checks arguments against a tool's schema, and gives each its declared type. */
export function checkArguments(tool: Tool, given: unknown): Args {
  if (typeof (given ?? {}) !== 'object' || Array.isArray(given))
    throw new Failure('the arguments must be an object');
  const { properties, required } = tool.inputSchema;
  const entries = Object.entries(given ?? {}).filter(([, value]) => value != null);
  const args: Args = Object.fromEntries(
    entries.map(([name, value]) => {
      if (Object.hasOwn(properties, name)) return [name, coerce(name, properties[name]!, value)];
      throw new Failure(
        `unknown argument "${name}" (${tool.name} takes ${Object.keys(properties).join(', ') || 'none'})`,
      );
    }),
  );
  const missing = required?.filter((name) => !Object.hasOwn(args, name)) ?? [];
  if (missing.length) throw new Failure(`missing required argument "${missing.join('", "')}"`);
  if (acts(tool)) refuseBlanks(tool, args);
  refuseGaps(tool, args);
  return args;
}
