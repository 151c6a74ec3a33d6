import { mkdirSync, mkdtempSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { anywhere, inside, nowhere, withLocalFiles } from './local-files';

const home = mkdtempSync(join(tmpdir(), 'sightkick-files-'));
afterAll(() => rmSync(home, { recursive: true }));
const offered = join(home, 'offered');
for (const folder of ['offered/deep', 'offered-not']) mkdirSync(join(home, folder), { recursive: true });
for (const file of ['offered/a.txt', 'offered/..b.txt', 'offered/big', 'offered-not/c.txt'])
  writeFileSync(join(home, file), 'hello');
truncateSync(join(offered, 'big'), 13 * 2 ** 20);
symlinkSync(join(home, 'offered-not'), join(offered, 'out'), 'junction');
symlinkSync(offered, join(home, 'alias'), 'junction');

const properties = {
  file: { type: 'object' },
  files: { type: 'array', items: { type: 'object' } },
  note: { type: 'string' },
};
const load = async (args, access = inside(offered)) =>
  withLocalFiles({ inputSchema: { properties } }, args, await access);
const A = { name: 'a.txt', base64: btoa('hello') };

test('only file params are read, and content passes as it is', async () => {
  const inline = { name: 'b.txt', text: 'b' };
  expect(await load({ file: 'a.txt', files: [inline, { path: 'a.txt', name: 'c' }], note: 'a.txt' })).toEqual(
    {
      file: A,
      files: [inline, { ...A, name: 'c' }],
      note: 'a.txt',
    },
  );
});

test.for(['a.txt', 'deep/../a.txt', '..b.txt', join(offered, 'a.txt'), join(home, 'alias/a.txt')])(
  '%s is inside a folder that was offered through a link',
  async (file) => {
    expect((await load({ file }, inside(join(home, 'alias')))).file.base64).toBe(A.base64);
  },
);

test.for([
  '../offered-not/c.txt',
  join(home, 'offered-not/c.txt'),
  'out/c.txt',
  'out/none.txt',
  '../none',
  'a.txt\0',
])('%j is refused in the same words', async (file) => {
  await expect(load({ file })).rejects.toThrow(`: there is no such file inside ${offered}`);
});

test('with no folder offered, no path is read', async () => {
  await expect(load({ file: join(offered, 'a.txt') }, nowhere)).rejects.toThrow('--files DIR');
});

test.for([
  [{ file: join(offered, 'none') }, /argument "file" \(".*none"\): there is no such file$/],
  [{ file: offered }, /not a file|EISDIR/],
  [{ file: '' }, 'the path is empty'],
  [{ file: 'x'.repeat(5000) }, /^argument "file": [^x]*$/],
  [{ file: { path: join(offered, 'a.txt'), text: '' } }, 'not both'],
  [{ files: [join(offered, 'big'), join(offered, 'big')] }, 'come to 26 MiB, over the limit of 25 MiB'],
])('a bad path on the command line: %#', async ([args, message]) => {
  await expect(load(args, anywhere)).rejects.toThrow(message);
});

test('a folder that is not there cannot be offered', async () => {
  await expect(inside(join(offered, 'a.txt'))).rejects.toThrow('there is no such folder');
});
