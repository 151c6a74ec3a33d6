/** Chrome's native messaging: each message is its length in four bytes, then its JSON. */
import type { Readable, Writable } from 'node:stream';
import type { FromRelay, Piece, ToRelay } from '../../extension/attach/protocol';

const HEADER_BYTES = 4;
/** JSON may spell a character in six bytes, and a message must stay under 1 MB. */
const PIECE_LENGTH = 150_000;

export function onNativeMessage(stream: Readable, receive: (message: ToRelay) => void): void {
  let length: number | undefined;
  stream.on('readable', () => {
    for (;;) {
      const bytes = stream.read(length ?? HEADER_BYTES) as Buffer | null;
      // A stream that has ended gives what it has left.
      if (bytes?.length !== (length ?? HEADER_BYTES)) return;
      if (length !== undefined) receive(JSON.parse(bytes.toString()) as ToRelay);
      length = length === undefined ? bytes.readUInt32LE() : undefined;
    }
  });
}

export function sendNativeMessage(stream: Writable, message: FromRelay): void {
  for (let rest = JSON.stringify(message); rest;) {
    // Chrome would replace each half of a character that was cut in two.
    const end = PIECE_LENGTH + Number((rest.codePointAt(PIECE_LENGTH - 1) ?? 0) > 0xffff);
    const piece: Piece = { text: rest.slice(0, end), isLast: rest.length <= end };
    rest = rest.slice(end);
    const body = Buffer.from(JSON.stringify(piece));
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeUInt32LE(body.length);
    stream.write(Buffer.concat([header, body]));
  }
}
