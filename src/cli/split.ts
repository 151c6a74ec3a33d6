import type { Readable } from 'node:stream';

/** Hands over each message of a stream in which `terminator` ends a message. */
export function onMessage(stream: Readable, terminator: string, receive: (message: string) => void): void {
  let unfinished = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const messages = chunk.split(terminator);
    messages[0] = unfinished + messages[0];
    unfinished = messages.pop()!;
    for (const message of messages) receive(message);
  });
}
