/** `sightkick_result`, which hands over the result of a run that crossed a page load. */
import type { Envelope } from '../ir/types';
import { RESULT_TOOL, RESULT_TTL_MS } from '../ir/vocabulary';
import type { ToolInfo } from './model-context';

const INFO: ToolInfo = {
  name: RESULT_TOOL,
  description: 'Get the result of the call that answered `pending: true` because it loaded this page.',
  inputSchema: { type: 'object', properties: {} },
  annotations: { readOnlyHint: true, untrustedContentHint: true },
};

export interface ResultTool {
  /** The tool, if it has a result. */
  toRegister(): ToolInfo[];
  /** Offers a run's result, in place of any other, until it is collected or has waited too long. */
  offer(answer?: Promise<Envelope>, ttlMs?: number): void;
  collect(): Promise<Envelope>;
}

export function createResultTool(onChange: () => void): ResultTool {
  let result: Promise<Envelope> | undefined;

  function offer(answer?: Promise<Envelope>, ttlMs = RESULT_TTL_MS): void {
    result = answer;
    void answer?.then(() => setTimeout(() => result === answer && offer(), ttlMs));
    onChange();
  }

  return {
    toRegister: () => (result ? [INFO] : []),
    offer,
    async collect() {
      const answer = result;
      const envelope = await answer;
      if (result === answer) offer();
      return envelope ?? { ok: false, message: 'there is no result to collect' };
    },
  };
}
