/** A call of a tool that is not a layer's: the page's own, or `sightkick_result`. */
import { withoutContents } from '../../ir/file';
import { redactForCaller, redactRecord } from '../../ir/redact';
import type { RunRecord } from '../../ir/run';
import { isSecretName } from '../../ir/secrets';
import type { Envelope } from '../../ir/types';
import type { Surface } from '../../webmcp/surface';
import { maskNamed } from '../mask-named';
import type { RunRequest } from '../messages';
import { messageOf } from '../rpc';
import { toEnvelope } from './foreign-result';
import { formSecrets } from './form-secrets';
import { refusalOfSize } from './size-limit';
import { sendReports } from './worker-link';

/** A page's tool has no steps to time out, and nobody watches a call from the command line. */
const UNWATCHED_LIMIT_MS = 60_000;

/** The values under secret names, at any depth. */
function secretsIn(value: unknown, isSecret: (name: string) => boolean, isInside = false): string[] {
  if (typeof value !== 'object' || !value) return isInside && value != null ? [String(value)] : [];
  return Object.entries(value).flatMap(([name, inner]) =>
    secretsIn(inner, isSecret, isInside || isSecret(name)),
  );
}

/** Answers in time, whatever the tool does. */
async function callWithin(surface: Surface, request: RunRequest, cancel: AbortSignal): Promise<Envelope> {
  const { tool, frame, args, caller, timeoutMs = UNWATCHED_LIMIT_MS } = request;
  const signal = caller === 'cli' ? AbortSignal.any([cancel, AbortSignal.timeout(timeoutMs)]) : cancel;
  const aborted = new Promise((_, reject) => signal.addEventListener('abort', reject));
  try {
    const envelope = toEnvelope(await Promise.race([surface.call(tool, args, signal, frame), aborted]));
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
  const { runId: id, tool, frame, args, caller } = request;
  const marked = [...(request.secrets ?? []), ...formSecrets(tool)];
  const isSecret = (name: string): boolean => marked.includes(name) || isSecretName(name);
  const names = Object.keys(args).filter(isSecret);
  const secrets = secretsIn(args, isSecret);
  const withoutFiles = withoutContents(args, (_, { name, base64 }) => name && base64);
  const startedAt = performance.now();
  const run: RunRecord = {
    ...{
      id,
      tool,
      frame,
      caller,
      args: maskNamed(withoutFiles, isSecret),
      via: 'webmcp',
      secrets: [],
      trace: [],
    },
    ...{ startedAt: Date.now(), durationMs: 0, status: 'running' },
  };
  void sendReports([{ run: redactRecord(run, names, secrets), given: secrets }]);
  const envelope = await callWithin(surface, request, signal);
  const ended: RunRecord = { ...run, status: 'ended', durationMs: performance.now() - startedAt, envelope };
  const unmasked = secrets.length ? redactForCaller(envelope, secrets) : undefined;
  await sendReports([{ run: redactRecord(ended, names, secrets), given: secrets, unmasked }]);
}
