import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../testing/folder';
import { lettersFor, withRefPrefix } from './ref-prefix';

test('no two counts have the same letters', () => {
  expect([0, 25, 26, 701, 702].map(lettersFor)).toEqual(['a', 'z', 'aa', 'zz', 'aaa']);
});

test('letters are spent only by a page that takes them, and never given twice', async () => {
  vi.stubEnv('SIGHTKICK_HOME', scratchFolder().path());
  onTestFinished(vi.unstubAllEnvs);
  const look = async (held) =>
    (await withRefPrefix({ command: 'outline' }, async ({ prefix }) => ({ prefix: held ?? prefix }))).prefix;
  expect([await look(), await look('a'), ...(await Promise.all([look(), look()]))]).toEqual([
    'a',
    'a',
    'b',
    'c',
  ]);
});
