import type { Extractor, Return } from '../../ir/types';
import type { Component } from '../corpus/model';
import { among } from '../diagnostics/report';
import type { ReturnsEntry } from '../format/layer';
import { compareBytes } from '../paths';
import { keySpan, spanIn, type Text } from '../yaml/nodes';
import type { ToolContext } from './context';
import { RESERVED_KEY } from './params';

export const readProperty = (
  target: Component | undefined,
  name: Text | undefined,
  { resolver }: ToolContext,
): Extractor | undefined => target && name && resolver.property(target, name.value, () => spanIn(name));

function compileValue(value: NonNullable<ReturnsEntry['value']>, context: ToolContext): Return {
  const { query, target } = context.query(value.query, 'returns');
  if (!value.property && !context.report.escalate(value.faults?.get('property'))) {
    const advice = target && among('', () => target.properties.keys());
    context.report.error(
      'compile.prop-unresolved',
      keySpan(value.node),
      'this value has no property to read',
      advice,
    );
  }
  return { kind: 'value', query, extractor: readProperty(target, value.property, context) };
}

function compileList(list: NonNullable<ReturnsEntry['list']>, context: ToolContext): Return {
  const { query, target } = context.query(list.rows, 'returns');
  const fields = list.fields?.map(({ key, value }) => {
    if (key.value === RESERVED_KEY)
      context.report.error('compile.return-shape', key, `a field cannot be named ${RESERVED_KEY}`);
    const property = 'node' in value ? value.property : value;
    return [
      key.value,
      { property: property?.value, extractor: readProperty(target, property, context)! },
    ] as const;
  });
  return { kind: 'list', query, fields: fields?.length ? Object.fromEntries(fields) : undefined };
}

export function compileReturns(
  { description, value, list, node }: ReturnsEntry,
  context: ToolContext,
): Return {
  if (value && list)
    context.report.error('compile.return-shape', keySpan(node, 'list'), 'returns has both value and list');
  const read = value
    ? compileValue(value, context)
    : list
      ? compileList(list, context)
      : { kind: 'value' as const };
  return { description: description?.value || undefined, ...read };
}

/** The sentence that tells an agent what the result holds. */
export function resultHint({ kind, query, fields, description = '' }: Return): string | undefined {
  if (!query) return undefined;
  const meaning = description.trim().replace(/[^.!?]$/, '$&.');
  if (kind === 'value')
    return meaning ? `Returns \`value\` (string): ${meaning}` : 'Returns `value`: a single string.';
  const keys = fields ? ` of objects with keys {${Object.keys(fields).sort(compareBytes).join(', ')}}` : '';
  return `Returns \`items\`: a list${keys}. ${meaning}`.trimEnd();
}
