import type { RJSFSchema } from '@rjsf/utils';
import { isObject } from './fields';

const SHAPE_KEYWORDS = [
  'properties',
  'patternProperties',
  'items',
  'enum',
  'const',
  'oneOf',
  'anyOf',
  'allOf',
  '$ref',
];

/** Whether a schema says too little of a value's shape for fields to be made from it. */
export function isOpenEnded(schema: unknown): boolean {
  if (!isObject(schema)) return true;
  if (SHAPE_KEYWORDS.some((keyword) => keyword in schema) || isObject(schema.additionalProperties))
    return false;
  return [undefined, 'object', 'array', 'null'].includes(schema.type as string);
}

function tidyAlternatives(schema: RJSFSchema, keyword: 'oneOf' | 'anyOf'): RJSFSchema {
  const { [keyword]: all, ...rest } = schema;
  if (!Array.isArray(all)) return schema;
  const branches = (all as RJSFSchema[]).filter(({ type }) => type !== 'null');
  if (branches.length < 2) return { ...branches[0], ...rest };
  const titled = branches.map((branch, i) =>
    branch.type && branch.const === undefined ? { title: `${i + 1}: ${branch.type}`, ...branch } : branch,
  );
  return { ...rest, [keyword]: titled };
}

/**
 * A schema as the form draws it. "Or null" is how many generators say "optional", so that is no choice to
 * offer; other alternatives are chosen by title, and one that has none is called by its type.
 */
export function forForm(schema: RJSFSchema): RJSFSchema {
  return JSON.parse(JSON.stringify(schema), (_, part) =>
    isObject(part) ? tidyAlternatives(tidyAlternatives(part, 'oneOf'), 'anyOf') : part,
  );
}
