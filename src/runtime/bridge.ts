/**
 * Takes the place of `engine/bridge.ts` in the runtime's build. Both ends are in one world, and an extension
 * on the same page must not hear them.
 */
import type { Bridge } from '../engine/bridge';

export function bridge<Messages>(): Bridge<Messages> {
  const listeners = new Set<[type: string, listener: (detail: never) => unknown]>();
  return {
    send(type, detail) {
      let answer: unknown;
      for (const [heard, listener] of listeners) if (heard === type) answer = listener(detail as never);
      return answer as never;
    },
    on(type, listener, signal) {
      const entry: [string, typeof listener] = [type, listener];
      listeners.add(entry);
      signal?.addEventListener('abort', () => listeners.delete(entry));
    },
  };
}
