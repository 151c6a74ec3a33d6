import type { Envelope } from '../../ir/types';

function parse(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text)) as Record<string, unknown>;
  } catch {
    return {};
  }
}

const isText = (value: unknown): value is string => typeof value === 'string';
const isListOf = (value: unknown, test: (item: Record<string, unknown>) => boolean): boolean =>
  Array.isArray(value) && value.every((item) => typeof item === 'object' && item && test(item));

const ENVELOPE_FIELDS: Record<string, (value: unknown) => boolean> = {
  ok: (value) => typeof value === 'boolean',
  skipped: (value) => typeof value === 'boolean',
  pending: (value) => typeof value === 'boolean',
  acted: (value) => typeof value === 'boolean',
  truncated: (value) => typeof value === 'boolean',
  url: isText,
  value: isText,
  message: isText,
  items: (value) => isListOf(value, (item) => Object.values(item).every(isText)),
  guidance: (value) => isListOf(value, (item) => isText(item.tool) && Object.values(item).every(isText)),
};

/** What stands beside `error` in a refusal. Beside anything else, it may be a field of a record that was read. */
const REFUSAL_FIELDS = ['error', 'errors', 'message', 'code', 'status', 'details'];

/** Whether a result says, in one of the usual ways, that the call failed. */
function isRefusal(data: Record<string, unknown>): boolean {
  if (data.ok === false || data.success === false || data.isError) return true;
  const hasError = [data.error, data.errors].flat().some(Boolean) || data.status === 'error';
  return hasError && Object.keys(data).every((key) => REFUSAL_FIELDS.includes(key));
}

const reasonIn = ({ error, errors, message }: Record<string, unknown>): string | undefined =>
  [message, error, errors]
    .flat()
    .map((reason) => (Object(reason) as { message?: unknown }).message ?? reason)
    .filter(isText)
    .join(': ') || undefined;

/** Reads an envelope, bare or inside MCP's `content`. Any other result becomes the `value`, whole. */
export function toEnvelope(result: unknown): Envelope {
  const text = isText(result) ? result : (JSON.stringify(result) ?? '');
  const data = parse(text);
  if (isListOf(data.content, (part) => isText(part.text))) {
    const inner = (data.content as { text: string }[]).map((part) => part.text).join('\n');
    const envelope = toEnvelope(inner);
    return data.isError && envelope.ok ? { ok: false, message: inner } : envelope;
  }
  const fits = ([key, value]: [string, unknown]): boolean =>
    Object.hasOwn(ENVELOPE_FIELDS, key) && ENVELOPE_FIELDS[key]!(value);
  if ('ok' in data && Object.entries(data).every(fits)) return data as unknown as Envelope;
  return isRefusal(data) ? { ok: false, message: reasonIn(data), value: text } : { ok: true, value: text };
}
