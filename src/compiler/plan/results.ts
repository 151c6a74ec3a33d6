/** What a tool's result is made of, for whatever in a plan names a part of it. */
import { returnsSomething } from '../../ir/steps';
import type { Field, Tool } from '../../ir/types';

/** By name. A field that has `fields` is a list. */
export type Fields = Record<string, Field>;

export type ResultKey = 'value' | 'items' | 'data';

const KEYS = { value: 'value', list: 'items', object: 'data', download: 'data' } as const;
const DOWNLOAD: Fields = { name: {}, bytes: {}, path: {} };

export function resultOf(tool: Tool): { key?: ResultKey; fields: Fields } {
  if (!returnsSomething(tool)) return { fields: {} };
  const { kind, fields = {} } = tool.returns!;
  return { key: KEYS[kind], fields: kind === 'download' ? DOWNLOAD : fields };
}

const NOUNS = { value: 'a value', items: 'a list', data: 'data' };

/** Why a tool's envelope can never have this key, if it cannot. */
export function whyNever(tool: Tool, wanted: ResultKey): string | undefined {
  const { key } = resultOf(tool);
  if (key === wanted) return undefined;
  return `${tool.name} returns ${key ? `${NOUNS[key]}, not ${NOUNS[wanted]}` : 'nothing'}`;
}
