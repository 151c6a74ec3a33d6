/** A call of a tool that is not a layer's: the page's own, or `sightkick_result`. */
import { redactForCaller, redactRecord } from '../../ir/redact';
import type { RunRecord } from '../../ir/run';
import { isSecretName } from '../../ir/secrets';
import type { Envelope } from '../../ir/types';
import type { Surface } from '../../webmcp/surface';
import type { RunRequest } from '../messages';
import { messageOf } from '../rpc';
import { formSecrets } from './form-secrets';
import { refusalOfSize } from './size-limit';
import { sendReports } from './worker-link';

/** A page's tool has no steps to time out, and nobody watches a call from the command line. */
const UNWATCHED_LIMIT_MS = 60_000;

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
  return { ok: data.ok !== false && !data.isError, value: text };
}

/** The values under secret names, at any depth. */
function secretsIn(value: unknown, named: string[] = [], isSecret = false): string[] {
  if (typeof value !== 'object' || !value) return isSecret && value != null ? [String(value)] : [];
  return Object.entries(value).flatMap(([name, inner]) =>
    secretsIn(inner, named, isSecret || named.includes(name) || isSecretName(name)),
  );
}

/** Answers in time, whatever the tool does. */
async function callWithin(surface: Surface, request: RunRequest, cancel: AbortSignal): Promise<Envelope> {
  const { tool, args, caller, timeoutMs = UNWATCHED_LIMIT_MS } = request;
  const signal = caller === 'cli' ? AbortSignal.any([cancel, AbortSignal.timeout(timeoutMs)]) : cancel;
  const aborted = new Promise((_, reject) => signal.addEventListener('abort', reject));
  try {
    const envelope = toEnvelope(await Promise.race([surface.call(tool, args, signal), aborted]));
    return refusalOfSize(envelope, true) ?? envelope;
  } catch (error) {
    if (cancel.aborted || !signal.aborted)
      return { ok: false, message: cancel.aborted ? 'cancelled' : messageOf(error) };
    return { ok: false, message: `the page's tool did not answer within ${timeoutMs} ms`, acted: true };
  }
}

export async function runForeignTool(
  surface: Surface,
  request: RunRequest,
  signal: AbortSignal,
): Promise<void> {
  const { runId: id, tool, args, caller } = request;
  const marked = [...(request.secrets ?? []), ...formSecrets(tool)];
  const names = Object.keys(args).filter((name) => secretsIn({ [name]: args[name] }, marked).length);
  const secrets = secretsIn(args, marked);
  const startedAt = performance.now();
  const run: RunRecord = {
    ...{ id, tool, caller, args, via: 'webmcp', secrets: [], trace: [] },
    ...{ startedAt: Date.now(), durationMs: 0, status: 'running' },
  };
  void sendReports([{ run: redactRecord(run, names, secrets) }]);
  const envelope = await callWithin(surface, request, signal);
  const ended: RunRecord = { ...run, status: 'ended', durationMs: performance.now() - startedAt, envelope };
  const unmasked = names.length ? redactForCaller(envelope, secrets) : undefined;
  await sendReports([{ run: redactRecord(ended, names, secrets), unmasked }]);
}
