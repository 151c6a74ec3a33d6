/** The DevTools protocol over the browser's pipe. Playwright would answer dialogs and emulate focus. */
import { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { onMessage } from '../split';

export interface TargetInfo {
  targetId: string;
  type: string;
  url: string;
}

interface Message {
  id?: number;
  result?: unknown;
  error?: { message: string };
  method?: string;
  params?: { sessionId?: string };
  sessionId?: string;
}

interface Pending {
  sessionId?: string;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

interface Evaluation<Value> {
  result: { value: Value };
  exceptionDetails?: { text: string; exception?: { description?: string } };
}

/** What was asked may or may not have been done. */
export class CutOff extends Error {}

const CLOSED = 'the browser has closed';

/** Emits each protocol event under its own name, with its params and its session id. */
export class Cdp extends EventEmitter {
  readonly #input: Writable;
  readonly #pending = new Map<number, Pending>();
  #lastId = 0;
  #closed = false;

  constructor(input: Writable, output: Readable) {
    super();
    this.#input = input;
    onMessage(output, '\0', (text) => this.#receive(JSON.parse(text) as Message));
    const close = (): void => {
      this.#closed = true;
      this.#abandon(() => true, CLOSED);
    };
    input.on('error', close);
    output.on('error', close).on('close', close);
  }

  send<Result = void>(method: string, params: object = {}, sessionId?: string): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw new Error(CLOSED);
      const id = ++this.#lastId;
      this.#pending.set(id, { sessionId, resolve, reject });
      this.#input.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
  }

  async targets(): Promise<TargetInfo[]> {
    return (await this.send<{ targetInfos: TargetInfo[] }>('Target.getTargets')).targetInfos;
  }

  /** Resolves to the session id. */
  async attach(targetId: string): Promise<string> {
    const params = { targetId, flatten: true };
    return (await this.send<{ sessionId: string }>('Target.attachToTarget', params)).sessionId;
  }

  async evaluate<Value>(sessionId: string, expression: string): Promise<Value> {
    const params = { expression, awaitPromise: true, returnByValue: true };
    const reply = await this.send<Evaluation<Value>>('Runtime.evaluate', params, sessionId);
    const { exceptionDetails: thrown } = reply;
    if (thrown) throw new Error(thrown.exception?.description ?? thrown.text);
    return reply.result.value;
  }

  #receive({ id, result, error, method, params, sessionId }: Message): void {
    if (id !== undefined) {
      const pending = this.#pending.get(id);
      this.#pending.delete(id);
      return error ? pending?.reject(new Error(error.message)) : pending?.resolve(result);
    }
    if (method === 'Target.detachedFromTarget' || method === 'Inspector.targetCrashed') {
      // The browser never answers what it had been asked there.
      const lost = params?.sessionId ?? sessionId;
      this.#abandon((pending) => pending.sessionId === lost, 'the page or the extension went away');
    }
    this.emit(method!, params, sessionId);
  }

  #abandon(isLost: (pending: Pending) => boolean, reason: string): void {
    for (const [id, pending] of this.#pending) {
      if (!isLost(pending)) continue;
      this.#pending.delete(id);
      pending.reject(new CutOff(reason));
    }
  }
}
