import { once } from 'node:events';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { onMessage } from './split';

test('messages come whole, wherever the chunks are cut', async () => {
  const bytes = Buffer.from('one\0tw😀o\0\0unfinished');
  for (let cut = 0; cut < bytes.length; cut++) {
    const stream = Readable.from([bytes.subarray(0, cut), bytes.subarray(cut)], { objectMode: false });
    const messages = [];
    onMessage(stream, '\0', (message) => messages.push(message));
    await once(stream, 'end');
    expect(messages).toEqual(['one', 'tw😀o', '']);
  }
});
