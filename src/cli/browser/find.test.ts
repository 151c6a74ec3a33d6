import { execFileSync } from 'node:child_process';
import { delimiter, relative } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../testing/folder';
import { findBrowser } from './find';

afterEach(() => vi.unstubAllEnvs());

test('SIGHTKICK_BROWSER is a path or a name on the PATH, and is never passed over', () => {
  const { path, write } = scratchFolder();
  const program = write('bin/my-browser', '', 0o755);
  write('bin/chromium', '', 0o755);
  vi.stubEnv('PATH', path('bin'));
  for (const name of [program, 'my-browser']) {
    vi.stubEnv('SIGHTKICK_BROWSER', name);
    expect(findBrowser()).toBe(program);
  }
  vi.stubEnv('SIGHTKICK_BROWSER', path('bin'));
  expect(findBrowser).toThrow('not a program');
});

test.runIf(process.platform === 'linux')('otherwise the first that can be run is taken', () => {
  const { path, write } = scratchFolder();
  write('a/chromium');
  const chrome = write('b/google-chrome', '', 0o755);
  vi.stubEnv('SIGHTKICK_BROWSER', '');
  vi.stubEnv('PATH', [path('a'), path('b')].join(delimiter));
  expect(findBrowser()).toBe(chrome);
});

test.runIf(process.platform === 'linux')("with no other, the npm scripts find Playwright's download", () => {
  const { path, write } = scratchFolder();
  const env = { PATH: path('bin'), PLAYWRIGHT_BROWSERS_PATH: path('browsers') };
  const print = (value) =>
    execFileSync(process.execPath, ['--input-type=module', '-e', `process.stdout.write(${value})`], {
      env,
      encoding: 'utf8',
    });
  const downloaded = print("(await import('playwright-core')).chromium.executablePath()");
  write(relative(path('.'), downloaded), '', 0o755);
  expect(
    print("await (await import('./scripts/setup.js')).provideBrowser() ?? process.env.SIGHTKICK_BROWSER"),
  ).toBe(downloaded);
});
