import { excessOf, fileOf, sizeOf } from '../../ir/file';
import { scalarOf, singleOf } from '../../ir/params';
import { expand, placeholders } from '../../ir/template';
import { acts, allFields, stepQueries } from '../../ir/steps';
import type { Args, Item, Param, Predicate, Query, Tool } from '../../ir/types';
import { indispensable } from '../../ir/url-template';
import { MAX_LIST_ITEMS } from '../../ir/vocabulary';
import { Failure } from '../outcomes';
import { planOf, type Move } from './plan';

function coerce(name: string, param: Param, value: unknown): Args[string] {
  const refuse = (expected: string): never => {
    throw new Failure(`argument "${name}" must be ${expected}`);
  };
  const { type, items } = param;
  if (!items) return type === 'object' ? fileOf(value, refuse) : scalarOf(singleOf(param), value, refuse);
  if (!Array.isArray(value)) return refuse('a list');
  if (value.length > MAX_LIST_ITEMS) refuse(`a list of at most ${MAX_LIST_ITEMS} items`);
  return Array.from(value, (item, at) => coerce(`${name}[${at}]`, items, item) as Item);
}

/** The `^=` and `*=` predicates that would match everything because their arguments are blank. */
export function blankPredicates(query: Query | undefined, args: Args): Predicate[] {
  const predicates = query?.parts.flatMap((part) => part.preds ?? []) ?? [];
  return predicates.filter(
    ({ op, value }) => op !== '=' && placeholders(value).length && !expand(value, args).trim(),
  );
}

function refuseBlanks(tool: Tool, args: Args, moves: Move[]): void {
  const isGiven = ({ value }: Predicate): boolean =>
    placeholders(value).some((name) => Object.hasOwn(args, name));
  const [blank] = [
    ...moves.flatMap((move) => stepQueries(move.step).flatMap((query) => blankPredicates(query, move.args))),
    ...[tool.guard, ...allFields(tool.returns)].flatMap((read) =>
      blankPredicates(read?.query, args).filter(isGiven),
    ),
  ];
  if (blank) {
    throw new Failure(
      `argument "${placeholders(blank.value)[0]}" is empty, and ${blank.op} would match everything`,
    );
  }
}

function refuseGaps(moves: Move[]): void {
  for (const { step, args } of moves) {
    const name = step.url && indispensable(step.url, args);
    if (name)
      throw new Failure(`argument "${name}" was left out, and the URL ${step.url} cannot do without it`);
  }
}

function refuseClimbing({ paths = [] }: Tool, args: Args): void {
  const climbs = (path: unknown): boolean => /(^|[/\\])\.\.?([/\\]|$)/.test(String(path));
  const name = paths.find((one) => [args[one]].flat().some(climbs));
  if (name) throw new Failure(`argument "${name}" is a path, and cannot hold "." or ".."`);
}

/** Checks arguments against a tool's schema, and gives each its declared type. */
export function checkArguments(tool: Tool, given: unknown): Args {
  if (typeof (given ?? {}) !== 'object' || Array.isArray(given))
    throw new Failure('the arguments must be an object');
  const { properties, required } = tool.inputSchema;
  const entries = Object.entries(given ?? {}).filter(([, value]) => value != null);
  const excess = excessOf(entries.flatMap(([, value]) => value).reduce((sum, item) => sum + sizeOf(item), 0));
  if (excess) throw new Failure(excess);
  const args: Args = Object.fromEntries(
    entries.map(([name, value]) => {
      if (Object.hasOwn(properties, name)) return [name, coerce(name, properties[name]!, value)];
      throw new Failure(
        `unknown argument "${name}" (${tool.name} takes ${Object.keys(properties).join(', ') || 'none'})`,
      );
    }),
  );
  for (const [name, param] of Object.entries(properties))
    if (param.default !== undefined && !Object.hasOwn(args, name))
      args[name] = coerce(name, param, param.default);
  const missing = required?.filter((name) => !Object.hasOwn(args, name)) ?? [];
  if (missing.length) throw new Failure(`missing required argument "${missing.join('", "')}"`);
  const moves = planOf(tool, args).moves.filter(({ isSkipped }) => !isSkipped);
  if (acts(tool)) refuseBlanks(tool, args, moves);
  refuseGaps(moves);
  refuseClimbing(tool, args);
  return args;
}
