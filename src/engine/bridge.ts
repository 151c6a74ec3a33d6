/**
 * Synchronous messages between the page's world and an extension's isolated one, as events on the
 * document. The page can read and forge all of them, so none carries authority.
 */

// Kept from the start, since a page may patch these later.
const { CustomEvent } = globalThis;
const { addEventListener, dispatchEvent } = EventTarget.prototype;

export interface Bridge<Messages> {
  /** Returns the last listener's answer, if it gave one. */
  send<Type extends keyof Messages & string>(
    type: Type,
    detail: Input<Messages[Type]>,
  ): Output<Messages[Type]> | undefined;
  on<Type extends keyof Messages & string>(
    type: Type,
    listener: (detail: Input<Messages[Type]>) => Output<Messages[Type]> | undefined,
    signal?: AbortSignal,
  ): void;
}

type Input<Message> = Message extends (detail: infer Detail) => unknown ? Detail : never;
type Output<Message> = Message extends (detail: never) => infer Answer ? Answer : never;

function emit(type: string, detail: unknown): void {
  dispatchEvent.call(document, new CustomEvent(`sightkick:${type}`, { detail }));
}

function listen(type: string, listener: (detail: never) => void, signal?: AbortSignal): void {
  const receive = (event: Event): void => listener((event as CustomEvent).detail as never);
  addEventListener.call(document, `sightkick:${type}`, receive, { signal });
}

let isListening = false;
let lastAnswer: unknown;

/** `Messages` lists each message as a function from its detail to its answer. */
export function bridge<Messages>(): Bridge<Messages> {
  return {
    send(type, detail) {
      if (!isListening) listen('answer', (answer) => (lastAnswer = answer));
      isListening = true;
      lastAnswer = undefined;
      emit(type, detail);
      const answer = lastAnswer;
      lastAnswer = undefined;
      return answer as never;
    },
    on(type, listener, signal) {
      const answer = (detail: never): void => {
        const reply = listener(detail);
        if (reply !== undefined) emit('answer', reply);
      };
      listen(type, answer, signal);
    },
  };
}
