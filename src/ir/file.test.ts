import { expect, test } from 'vitest';
import { accepts, excessOf, fileOf, MAX_FILES_MIB, sizeOf, withoutContents } from './file';

const check = (value) =>
  fileOf(value, (expected) => {
    throw new Error(expected);
  });
const BYTES = Buffer.from([251, 255, 190, 0]);

test.for(['+/++AA==', '+/++AA', '-_--AA', '+/++\r\nAA==\n', 'data:image/png;base64,+/++AA=='])(
  '%j is read as the same bytes',
  (base64) => {
    expect(Buffer.from(atob(check({ name: 'a', base64 }).base64), 'latin1')).toEqual(BYTES);
  },
);

test.for(['A', 'AA=A', 'AA===', 'né', '/tmp/a.png', 'data:text/plain,hi'])('%j is not base64', (base64) => {
  expect(() => check({ name: 'a', base64 })).toThrow('base64 is valid');
});

test('a file has a bare name, and the type of its extension unless it says otherwise', () => {
  expect(check({ name: 'C:\\me\\Cat.JPG', text: '' })).toEqual({
    name: 'Cat.JPG',
    type: 'image/jpeg',
    text: '',
  });
  expect(check({ name: 'a.csv', type: 'text/plain', text: '' }).type).toBe('text/plain');
  expect(check({ name: 'a.unheard', base64: '' }).type).toBe('');
  expect(() => check({ name: 'me/', text: '' })).toThrow('slash');
});

test('the limit counts bytes, and a file of just that size is within it', () => {
  const base64 = Buffer.alloc(MAX_FILES_MIB * 2 ** 20).toString('base64');
  const size = sizeOf(check({ name: 'a', base64 }));
  expect([excessOf(sizeOf({ base64 })), excessOf(size + 1)]).toEqual([
    false,
    expect.stringContaining('26 MiB'),
  ]);
  expect([sizeOf({ text: 'né' }), sizeOf('text'), sizeOf(null)]).toEqual([3, 0, 0]);
});

test.for([
  ['', true],
  ['image/*', true],
  ['.pdf, .PNG', true],
  ['image/png', true],
  ['*/*', true],
  ['pdf', true],
  ['image/jpeg,video/*', false],
  ['.ng', false],
])('accept="%s" takes a.png: %s', ([accept, isTaken]) => {
  expect(accepts(accept, { name: 'a.png', type: 'image/png' })).toBe(isTaken);
});

test('contents are taken out of files, well formed or not', () => {
  const args = { one: { name: 'a', text: 'x' }, many: [{ name: 'b', content: 'x' }], ids: [1], note: 'x' };
  expect(withoutContents(args)).toEqual({ one: { name: 'a' }, many: [{ name: 'b' }], ids: [1], note: 'x' });
});
