/** A call of a tool that is not a layer's: the page's own, or `sightkick_result`. */
import type { RunRecord } from '../../ir/run';
import { isSecretName, MASK, maskSecrets } from '../../ir/secrets';
import type { Envelope } from '../../ir/types';
import type { Surface } from '../../webmcp/surface';
import type { RunRequest } from '../messages';
import { messageOf } from '../rpc';
import { ignoreFailure, worker } from './worker-link';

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

export async function runForeignTool(
  surface: Surface,
  request: RunRequest,
  signal: AbortSignal,
): Promise<void> {
  const { runId: id, tool, args, caller } = request;
  const secrets = Object.keys(args).filter(
    (name) => secretsIn({ [name]: args[name] }, request.secrets).length,
  );
  const mask = <Data>(data: Data): Data => maskSecrets(data, secretsIn(args, request.secrets));
  const startedAt = performance.now();
  const run: RunRecord = {
    ...{
      id,
      tool,
      caller,
      via: 'webmcp',
      secrets,
      startedAt: Date.now(),
      durationMs: 0,
      status: 'running',
      trace: [],
    },
    args: { ...mask(args), ...Object.fromEntries(secrets.map((name) => [name, MASK])) },
  };
  worker.report([{ run }]).catch(ignoreFailure);
  const envelope = await surface.call(tool, args, signal).then(toEnvelope, (error: unknown) => ({
    ok: false,
    message: signal.aborted ? 'cancelled' : messageOf(error),
  }));
  const ended: RunRecord = {
    ...run,
    status: 'ended',
    durationMs: performance.now() - startedAt,
    envelope: mask(envelope),
  };
  worker.report([{ run: ended, unmasked: secrets.length ? envelope : undefined }]).catch(ignoreFailure);
}
