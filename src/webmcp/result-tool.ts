/** `sightkick_result`, which hands over the result of a run that crossed a page load. */
import type { Envelope } from '../ir/types';
import { RESULT_TOOL, RESULT_TTL_MS } from '../ir/vocabulary';
import type { ToolInfo } from './model-context';

const INFO: ToolInfo = {
  name: RESULT_TOOL,
  description: 'Get the result of the call that answered `pending: true` because it loaded this page.',
  inputSchema: {
    type: 'object',
    properties: { call: { type: 'string', description: 'Only if the pending answer gave one.' } },
  },
  annotations: { readOnlyHint: true, untrustedContentHint: true },
};

export interface ResultTool {
  /** The tool, if it has a result. */
  toRegister(): ToolInfo[];
  /** Offers a run's result, in place of any other with that ticket, until it is collected or has waited too long. */
  offer(ticket: string, answer?: Promise<Envelope>, ttlMs?: number): void;
  collect(ticket: string): Promise<Envelope>;
  clear(): void;
}

/** The ticket in the arguments of a call of the tool. */
export const ticketOf = (args: unknown): string => String((args as { call?: unknown } | null)?.call ?? '');

export function createResultTool(onChange: () => void): ResultTool {
  const results = new Map<string, Promise<Envelope>>();

  function offer(ticket: string, answer?: Promise<Envelope>, ttlMs = RESULT_TTL_MS): void {
    if (answer) results.set(ticket, answer);
    else results.delete(ticket);
    void answer?.then(() => setTimeout(() => results.get(ticket) === answer && offer(ticket), ttlMs));
    onChange();
  }

  return {
    toRegister: () => (results.size ? [INFO] : []),
    offer,
    async collect(ticket) {
      const answer = results.get(ticket);
      const envelope = await answer;
      if (results.get(ticket) === answer) offer(ticket);
      return envelope ?? { ok: false, message: 'there is no result to collect' };
    },
    clear() {
      results.clear();
      onChange();
    },
  };
}
