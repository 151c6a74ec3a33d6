/** The browser drops a message of over 64 MiB, and a report may hold a result twice. */
import type { Envelope } from '../../ir/types';

const MAX_RESULT_MIB = 16;
const MIB = 2 ** 20;

/** What stands in for an envelope that is too large to leave the page. Nothing, if it fits. */
export function refusalOfSize(envelope: Envelope, acted?: boolean): Envelope | undefined {
  const json = JSON.stringify(envelope);
  // A UTF-16 unit takes at most three bytes.
  if (json.length * 3 <= MAX_RESULT_MIB * MIB) return undefined;
  const size = new TextEncoder().encode(json).length / MIB;
  if (size <= MAX_RESULT_MIB) return undefined;
  const outcome = envelope.ok ? 'the run succeeded, but its result' : 'the run failed, and its message';
  const message = `${outcome} is ${Math.ceil(size)} MiB, over the limit of ${MAX_RESULT_MIB} MiB. Read less at a time`;
  return { ok: false, message, ...(acted && { acted }) };
}
