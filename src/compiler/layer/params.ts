import { scalarOf, type Single } from '../../ir/params';
import type { Param, Tool } from '../../ir/types';
import { quote, type Report } from '../diagnostics/report';
import type { ParamEntry } from '../format/layer';
import { booleanIn } from '../format/read';
import type { Span } from '../source';
import { keySpan, spanIn } from '../yaml/nodes';

/** As a key of a JSON object, this one is lost or worse in much JavaScript. */
export const RESERVED_KEY = '__proto__';

const STRING = { type: 'string' } as const;

const FILE: Single = {
  type: 'object',
  properties: {
    name: STRING,
    type: { ...STRING, description: 'Media type' },
    text: { ...STRING, description: 'The content, or give base64' },
    base64: STRING,
  },
  required: ['name'],
};

function compileType({ type, values, faults, node }: ParamEntry, report: Report): Single {
  if (type?.value === 'enum') {
    if (values?.length) return { type: 'string', enum: [...new Set(values.map(({ value }) => value))] };
    if (!report.escalate(faults?.get('values')))
      report.error('manifest.param-values', spanIn(type), 'an enum needs a list of values');
    return STRING;
  }
  if (values && !faults?.has('type'))
    report.warn('manifest.param-values', keySpan(node, 'values'), 'values has no effect without type: enum');
  if (type?.value === 'file') return FILE;
  return !type || type.value === 'path' ? STRING : { type: type.value };
}

function compileDefault(entry: ParamEntry, single: Single, report: Report): Param['default'] {
  const { default: written, list, required, node } = entry;
  if (!written) return undefined;
  const refuse = (at: Span, message: string): undefined =>
    void report.error('manifest.param-default', at, message);
  const key = keySpan(node, 'default');
  if (single.type === 'object') return refuse(key, 'a file cannot have a default');
  if (required) return refuse(key, 'a param with a default is never missing; drop required, or the default');
  if (Array.isArray(written) && !list)
    return refuse(key, 'only a param with list: true can default to a list');
  const values = [written].flat().map((text) => {
    const given = single.type === 'boolean' ? booleanIn(text) : text.value;
    return scalarOf(single, given, (expected) => refuse(spanIn(text), `this default must be ${expected}`)!);
  });
  return list ? values : values[0];
}

function compileParam(entry: ParamEntry, report: Report): Param {
  const single = compileType(entry, report);
  const value = compileDefault(entry, single, report);
  return {
    ...(entry.list ? { type: 'array', items: single } : single),
    ...(entry.description?.value && { description: entry.description.value }),
    ...(value !== undefined && { default: value }),
  };
}

export function compileParams(
  entries: ParamEntry[],
  report: Report,
): Pick<Tool, 'inputSchema' | 'secrets' | 'notSecrets' | 'paths'> {
  const byName = new Map<string, ParamEntry>();
  for (const entry of entries) {
    const { name, faults } = entry;
    // A misspelt `secret` would let the value reach the history.
    report.escalate(faults?.get('secret'));
    if (!name) continue;
    if (name.value === RESERVED_KEY)
      report.error('manifest.param-name', spanIn(name), `a param cannot be named ${RESERVED_KEY}`);
    if (byName.has(name.value)) {
      report.warn(
        'manifest.param-dup',
        spanIn(name),
        `the param ${quote(name.value)} is declared twice; the last one is used`,
      );
    }
    byName.set(name.value, entry);
  }
  const params = [...byName];
  const properties = Object.fromEntries(params.map(([name, entry]) => [name, compileParam(entry, report)]));
  const namesOf = (test: (entry: ParamEntry) => unknown): string[] | undefined => {
    const names = params.filter(([, entry]) => test(entry)).map(([name]) => name);
    return names.length ? names : undefined;
  };
  const required = namesOf((entry) => entry.required);
  return {
    inputSchema: { type: 'object', properties, ...(required && { required }) },
    secrets: namesOf(({ secret }) => secret),
    notSecrets: namesOf(({ secret }) => secret === false),
    paths: namesOf(({ type }) => type?.value === 'path'),
  };
}
