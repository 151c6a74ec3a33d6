import { readFileSync, symlinkSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../testing/folder';
import { findProgram } from './find';
import { ensureBrowser, isDebian, isRoot } from './install';

afterEach(() => vi.unstubAllEnvs());

// Anyone else would start with a real download.
test.runIf(isRoot() && isDebian())("root gets Debian's package, once", async () => {
  const { path, write } = scratchFolder();
  const aptGet = `echo "$*" >> ${path('log')}; [ "$2" = update ] || ${findProgram('cp')} "$0" ${path('bin/chromium')}`;
  write('bin/apt-get', `#!/bin/sh\n${aptGet}\n`, 0o755);
  symlinkSync(findProgram('env'), path('bin/env'));
  vi.stubEnv('PATH', path('bin'));
  vi.stubEnv('SIGHTKICK_BROWSER', '');
  vi.stubEnv('PLAYWRIGHT_BROWSERS_PATH', path('none'));

  expect([await ensureBrowser(), await ensureBrowser()]).toEqual([
    path('bin/chromium'),
    path('bin/chromium'),
  ]);
  expect(readFileSync(path('log'), 'utf8')).toBe(
    '-qq update\n-qq install -y --no-install-recommends chromium\n',
  );
});
