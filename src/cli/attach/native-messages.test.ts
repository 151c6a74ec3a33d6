import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { onNativeMessage, sendNativeMessage } from './native-messages';

test.each(['😀', 'a😀', '\u0001"'])(
  'a long message of %j crosses in whole pieces that Chrome takes',
  async (unit) => {
    const message = { type: 'failed', problem: unit.repeat(400_000) };
    const frames = [];
    sendNativeMessage({ write: (frame) => frames.push(frame) }, message);
    expect(Math.max(...frames.map(({ length }) => length))).toBeLessThan(1024 * 1024);

    const stream = new PassThrough();
    const pieces = [];
    onNativeMessage(stream, (piece) => pieces.push(piece));
    for (const frame of frames)
      for (const part of [frame.subarray(0, 3), frame.subarray(3)]) stream.write(part);
    await once(stream.end(), 'end');
    expect(pieces.every(({ text }) => text.isWellFormed())).toBe(true);
    expect(pieces.findIndex(({ isLast }) => isLast)).toBe(frames.length - 1);
    expect(JSON.parse(pieces.map(({ text }) => text).join(''))).toEqual(message);
  },
);
