import { returnsSomething } from './steps';
import type { Field, Return, Tool } from './types';

type Schema = Record<string, unknown>;

const STRING = { type: 'string' };
const BOOLEAN = { type: 'boolean' };

function objectOf(fields: Field['fields'] = {}): Schema {
  const entries = Object.entries(fields).map(([name, field]) => [name, schemaOf(field)]);
  return { type: 'object', properties: Object.fromEntries(entries) };
}

const listOf = (fields: Field['fields']): Schema => ({ type: 'array', items: objectOf(fields) });

function schemaOf({ fields, type, query }: Field): Schema {
  if (fields) return listOf(fields);
  return type || query ? { type: [!type || type === 'url' ? 'string' : type, 'null'] } : STRING;
}

function resultOf({ kind, fields }: Return): Schema {
  if (kind === 'value') return { value: STRING };
  if (kind === 'download')
    return {
      data: { type: 'object', properties: { name: STRING, bytes: { type: 'integer' }, path: STRING } },
    };
  return {
    ...(kind === 'list' ? { items: listOf(fields) } : { data: objectOf(fields) }),
    truncated: BOOLEAN,
  };
}

/** The JSON Schema of a tool's envelope. It leaves open what every tool may add, such as `message`. */
export const outputSchemaOf = (tool: Tool): Schema | undefined =>
  returnsSomething(tool)
    ? { type: 'object', properties: { ok: BOOLEAN, ...resultOf(tool.returns!) }, required: ['ok'] }
    : undefined;
