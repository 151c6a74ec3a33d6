import { delimiter } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../testing/folder';
import { findBrowser } from './find';

afterEach(() => vi.unstubAllEnvs());

test('SIGHTKICK_BROWSER is a path or a name on the PATH, and is never passed over', async () => {
  const { path, write } = scratchFolder();
  const program = write('bin/my-browser', '', 0o755);
  write('bin/chromium', '', 0o755);
  vi.stubEnv('PATH', path('bin'));
  for (const name of [program, 'my-browser']) {
    vi.stubEnv('SIGHTKICK_BROWSER', name);
    expect(await findBrowser()).toBe(program);
  }
  vi.stubEnv('SIGHTKICK_BROWSER', path('bin'));
  await expect(findBrowser()).rejects.toThrow('not a program');
});

test.runIf(process.platform === 'linux')('otherwise the first that can be run is taken', async () => {
  const { path, write } = scratchFolder();
  write('a/chromium');
  const chrome = write('b/google-chrome', '', 0o755);
  vi.stubEnv('SIGHTKICK_BROWSER', '');
  vi.stubEnv('PATH', [path('a'), path('b')].join(delimiter));
  expect(await findBrowser()).toBe(chrome);
});
