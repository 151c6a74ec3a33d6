import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { deliveryTo } from './download-dir';

/** A browser whose only download is `file`, which holds `new`. */
function setUp() {
  const root = mkdtempSync(join(tmpdir(), 'sightkick-downloads-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [file, folder] = [join(root, 'saved'), join(root, 'out')];
  writeFileSync(file, 'new');
  const deliver = async (name, path = file, to = folder) =>
    (await deliveryTo(to, async (filename) => filename === file))({ ok: true, data: { name, path } });
  return { root, file, folder, deliver };
}

test.for([
  ['report.csv', 'report (1).csv'],
  ['backup.tar.gz', 'backup (1).tar.gz'],
  ['README', 'README (1)'],
])('a second %s becomes %s', async ([name, numbered]) => {
  const { file, folder, deliver } = setUp();
  mkdirSync(folder);
  writeFileSync(join(folder, name), 'old');
  expect((await deliver(name)).data.path).toBe(join(folder, numbered));
  expect([name, numbered].map((one) => readFileSync(join(folder, one), 'utf8'))).toEqual(['old', 'new']);
  expect(existsSync(file)).toBe(false);
});

test('a name cannot lead out of the folder', async () => {
  const { folder, deliver } = setUp();
  expect((await deliver('../../x.csv')).data.path).toBe(join(folder, 'x.csv'));
});

test('a file that the browser did not download stays where it is', async () => {
  const { root, folder, deliver } = setUp();
  const other = join(root, 'private');
  writeFileSync(other, 'mine');
  expect((await deliver('x', other)).data.path).toBe(other);
  expect(readdirSync(folder)).toEqual([]);
});

test("a file stays as it is if the folder is the browser's own", async () => {
  const { root, file, deliver } = setUp();
  expect((await deliver('x', file, root)).data.path).toBe(file);
});

test('a folder that cannot be made is refused', async () => {
  const { file, deliver } = setUp();
  await expect(deliver('x', file, join(file, 'out'))).rejects.toThrow('--download-dir cannot be used');
});
