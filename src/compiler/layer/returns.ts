import type { Extractor, Field, Return } from '../../ir/types';
import { MAX_DEPTH } from '../../ir/vocabulary';
import type { Component } from '../corpus/model';
import { among } from '../diagnostics/report';
import type { FieldEntries, FieldEntry, ReturnsEntry, RowsEntry } from '../format/returns';
import { compareBytes } from '../paths';
import { keySpan, spanIn, type Text } from '../yaml/nodes';
import { compileMore } from './alternatives';
import type { Place, ToolContext } from './context';
import { RESERVED_KEY } from './params';
import { withoutUndefined } from './without-undefined';

export const readProperty = (
  target: Component | undefined,
  name: Text | undefined,
  { resolver }: ToolContext,
): Extractor | undefined => target && name && resolver.property(target, name.value, () => spanIn(name));

/** Where a field is looked for: in a row, or with no depth in the page. */
interface Holder extends Place {
  depth: number;
}

const FORMS = ['value', 'list', 'object', 'download'] as const;
const VALUE_KEYS = ['query', 'property', 'type'] as const;
const ROW_KEYS = ['fields', 'more', 'limit'] as const;

function compileValue(entry: FieldEntry, noun: string, holder: Holder, context: ToolContext): Field {
  const { report } = context;
  const { property, type, faults, node } = entry;
  const { row, depth } = holder;
  const { query, target } = entry.query ? context.query(entry.query, 'returns', holder) : { target: row };
  if (!entry.query && !depth && !report.escalate(faults?.get('query')))
    report.error('compile.query-missing', keySpan(node), `this ${noun} has no query`);
  if (!property && !report.escalate(faults?.get('property'))) {
    const advice = target && among('', () => target.properties.keys());
    report.error('compile.prop-unresolved', keySpan(node), `this ${noun} has no property to read`, advice);
  }
  return { query, extractor: readProperty(target, property, context), type: type?.value };
}

function compileRows(entry: RowsEntry, holder: Holder, context: ToolContext): Field {
  const { rows, fields, more, limit, node } = entry;
  const { path, depth } = holder;
  if (depth === MAX_DEPTH)
    context.report.error('limit.exceeded', keySpan(node), `rows are nested more than ${MAX_DEPTH} deep`);
  const { query, target } = context.query(rows, 'returns', holder);
  return {
    query,
    fields: compileFields(fields, { row: target, path, depth: depth + 1 }, context),
    more: more && compileMore(more, context, holder),
    limit,
  };
}

function compileField(entry: Text | FieldEntry, holder: Holder, context: ToolContext): Field {
  const { report } = context;
  if (!('node' in entry))
    return { property: entry.value, extractor: readProperty(holder.row, entry, context) };
  const { rows, faults, node } = entry;
  if (report.escalate(faults?.get('rows'))) return {};
  const stray = (rows ? VALUE_KEYS : ROW_KEYS).find((key) => entry[key]);
  if (stray) {
    const message = rows
      ? `a field with rows is a list, so it has no ${stray}`
      : `${stray} needs rows beside it`;
    report.error('compile.return-shape', keySpan(node, stray), message);
    return {};
  }
  if (!rows) return { property: entry.property?.value, ...compileValue(entry, 'field', holder, context) };
  if (!entry.fields?.length && !report.escalate(faults?.get('fields')))
    report.error('compile.return-shape', keySpan(node, 'rows'), 'these rows have no fields');
  return compileRows(entry, holder, context);
}

function compileFields(
  entries: FieldEntries | undefined,
  holder: Holder,
  context: ToolContext,
): Field['fields'] {
  const fields = entries?.map(({ key, value }) => {
    if (key.value === RESERVED_KEY)
      context.report.error('compile.return-shape', key, `a field cannot be named ${RESERVED_KEY}`);
    const field = compileField(value, { ...holder, path: [...holder.path, key.value] }, context);
    return [key.value, withoutUndefined(field)] as const;
  });
  return fields?.length ? Object.fromEntries(fields) : undefined;
}

function compileForm(entry: ReturnsEntry, context: ToolContext): Return {
  const { value, list, object, download, node } = entry;
  const page = { path: [], depth: 0 };
  if (value) return { kind: 'value', ...compileValue(value, 'value', page, context) };
  if (list) return { kind: 'list', ...compileRows(list, page, context) };
  if (object && !object.length && !entry.faults?.has('object'))
    context.report.error('compile.return-shape', keySpan(node, 'object'), 'this object has no fields');
  if (object) return { kind: 'object', fields: compileFields(object, page, context) };
  if (download && !context.entry.steps?.length)
    context.report.error(
      'compile.return-shape',
      keySpan(node, 'download'),
      'a download needs a step that causes it',
    );
  return { kind: download ? 'download' : 'value' };
}

export function compileReturns(entry: ReturnsEntry, context: ToolContext): Return {
  const [form, other] = FORMS.filter((key) => entry[key]);
  if (other)
    context.report.error(
      'compile.return-shape',
      keySpan(entry.node, other),
      `returns has both ${form} and ${other}`,
    );
  return withoutUndefined({
    description: entry.description?.value || undefined,
    ...compileForm(entry, context),
  });
}

/** `{comments: [{author}], title}`. */
export function keysOf(fields: NonNullable<Field['fields']>): string {
  const keys = Object.keys(fields).sort(compareBytes);
  const write = (key: string, inner = fields[key]!.fields): string =>
    inner ? `${key}: [${keysOf(inner)}]` : key;
  return `{${keys.map((key) => write(key)).join(', ')}}`;
}

/** The sentence that tells an agent what the result holds. */
export function resultHint({ kind, query, fields, description = '' }: Return): string | undefined {
  const meaning = description.trim().replace(/[^.!?]$/, '$&.');
  if (kind === 'value') {
    if (!query) return undefined;
    return meaning ? `Returns \`value\` (string): ${meaning}` : 'Returns `value`: a single string.';
  }
  const keys = fields ? ` with keys ${keysOf(fields)}` : '';
  const shape = {
    list: `\`items\`: a list${keys && ' of objects'}${keys}`,
    object: `\`data\`: an object${keys}`,
    download: '`data`: the downloaded file, as {name, bytes, path}',
  }[kind];
  return `Returns ${shape}. ${meaning}`.trimEnd();
}
