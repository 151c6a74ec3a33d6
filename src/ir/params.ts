/** What a param accepts. The compiler holds defaults to it, and the engine arguments. */
import { some } from './some';
import type { Param, Scalar } from './types';

/** The type of a param that is not a list, or of a list's items. */
export type Single = NonNullable<Param['items']>;

export const singleOf = (param: Param): Single => param.items ?? (param as Single);

const NUMBER = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;
const NAMED_CHOICES = 20;

/** Gives a value its declared type. `refuse` is told what it should have been. */
export function scalarOf(
  { type, enum: choices }: Single,
  value: unknown,
  refuse: (expected: string) => never,
): Scalar {
  if (type === 'number') {
    const number = typeof value === 'string' && NUMBER.test(value) ? Number(value) : value;
    if (!Number.isFinite(number)) return refuse('a number');
    // A long id would silently become another.
    const isRounded = Math.abs(number as number) > Number.MAX_SAFE_INTEGER;
    return isRounded ? refuse('a number small enough to be exact') : (number as number);
  }
  if (type === 'boolean') {
    if (value === true || value === 'true') return true;
    return value === false || value === 'false' ? false : refuse('true or false');
  }
  if (!choices) return typeof value === 'string' ? value : refuse('a string');
  const choice = choices.find((one) => typeof value === 'string' && one.normalize() === value.normalize());
  return choice ?? refuse(`one of ${some(choices, (one) => JSON.stringify(one), NAMED_CHOICES)}`);
}
