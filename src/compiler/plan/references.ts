/** Checks the placeholders in a step's texts. */
import type { Tool } from '../../ir/types';
import { among, quote, type Advice } from '../diagnostics/report';
import { suggest } from '../diagnostics/suggest';
import type { Span } from '../source';
import type { JsonNode } from './document';
import { parsePlaceholder, PLACEHOLDER_ROOTS, PLAN_PLACEHOLDER } from './placeholders';
import { resultOf, whyNever, type Fields } from './results';

/** By id, the tool of each step that has run before. It is undefined if it is not known. */
export type Earlier = Map<string, Tool | undefined>;

/** `word` is the part of the placeholder that is wrong. */
interface Complaint {
  message: string;
  word?: string;
  advice?: Advice;
}

const unknown = (message: string, word: string, names: string[]): Complaint => ({
  message: `${message} ${quote(word)}`,
  word,
  advice: among(word, () => names),
});

function complaintOfField(fields: Fields, [name, ...rest]: string[]): Complaint | undefined {
  if (name === undefined) return { message: `name a field at its end: ${Object.keys(fields).join(', ')}` };
  if (!Object.hasOwn(fields, name)) return unknown('the result has no field', name, Object.keys(fields));
  const rows = fields[name]!.fields;
  if (rows) return complaintOfRow(rows, rest);
  return rest.length ? { message: `${quote(name)} has no parts` } : undefined;
}

const complaintOfRow = (fields: Fields, [index = '', ...rest]: string[]): Complaint | undefined =>
  /^-?\d+$/.test(index)
    ? complaintOfField(fields, rest)
    : { message: 'say which item of the list, as in items.0.title, or items.-1.title for the last' };

function complaintOfResult(id: string, [key, ...rest]: string[], earlier: Earlier): Complaint | undefined {
  if (!earlier.has(id)) return unknown('no earlier step has the id', id, [...earlier.keys()]);
  if (key !== 'value' && key !== 'items' && key !== 'data')
    return unknown('a result has no part', key!, ['value', 'items', 'data']);
  const tool = earlier.get(id);
  if (!tool) return undefined;
  const never = whyNever(tool, key);
  if (never) return { message: never, word: key };
  if (key === 'value') return rest.length ? { message: 'a value has no parts' } : undefined;
  return (key === 'items' ? complaintOfRow : complaintOfField)(resultOf(tool).fields, rest);
}

/** Where a word of a placeholder is written, or else the whole text, if escapes hide it. */
function spanOf({ span }: JsonNode, written: string, word = written): Span | undefined {
  const at = span.file.text.slice(span.start, span.end).indexOf(written);
  const start = span.start + at + written.lastIndexOf(word);
  return at < 0 ? undefined : span.file.span(start, start + word.length);
}

export function checkPlaceholders(node: JsonNode, earlier: Earlier): void {
  for (const [written, inside] of (node.value as string).matchAll(PLAN_PLACEHOLDER)) {
    const placeholder = parsePlaceholder(inside!);
    if (placeholder) {
      const complaint =
        placeholder.kind === 'steps' && complaintOfResult(placeholder.id, placeholder.path, earlier);
      if (!complaint) continue;
      const at = spanOf(node, written, complaint.word);
      node.report.error('plan.placeholder', at ?? node.span, complaint.message, at && complaint.advice);
      continue;
    }
    const root = inside!.trim().split('.')[0]!;
    const isMeant = [root, suggest(root, PLACEHOLDER_ROOTS).suggestion].some((word) =>
      PLACEHOLDER_ROOTS.includes(word!),
    );
    const forms = '{{unique}}, {{unique.digits}}, {{secret.NAME}} and {{steps.ID.value}}';
    node.report[isMeant || earlier.has(root) ? 'error' : 'warn'](
      'plan.placeholder',
      spanOf(node, written) ?? node.span,
      `this is not a placeholder; there are ${forms}. To mean "{{" itself, write {{braces}}`,
    );
  }
}
