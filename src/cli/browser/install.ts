import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { findBrowser } from './find';

export const isRoot = (): boolean => process.getuid?.() === 0;

/** Ubuntu has apt too, but its package only installs the snap. */
export const isDebian = (): boolean =>
  existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

/** An installer's output is progress, so all of it goes to stderr. */
function run(command: string, ...args: string[]): void {
  spawnSync(command, args, { stdio: ['ignore', 2, 2] });
}

function downloadWithPlaywright(): void {
  const folder = dirname(createRequire(import.meta.url).resolve('playwright-core/package.json'));
  run(process.execPath, join(folder, 'cli.js'), 'install', 'chromium', '--no-shell');
}

function installFromDebian(): void {
  if (!isDebian()) return;
  const aptGet = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  for (const args of [['update'], ['install', '-y', '--no-install-recommends', 'chromium']]) {
    if (isRoot()) run('env', ...aptGet, ...args);
    else run('sudo', 'env', ...aptGet, ...args);
  }
}

/** The path of a browser, which is installed first if the machine has none. */
export async function ensureBrowser(): Promise<string> {
  // Root is usually a bare container, which also lacks the libraries that Debian's package brings.
  const installers = [downloadWithPlaywright, installFromDebian];
  if (isRoot()) installers.reverse();

  let browser = await findBrowser();
  if (!browser) console.error('No Chrome or Chromium was found. Installing Chromium…');
  for (const install of installers) {
    if (browser) break;
    install();
    browser = await findBrowser();
  }
  if (browser) return browser;
  throw new Error(
    'no browser could be installed. Install Chrome or Chromium, or name one in SIGHTKICK_BROWSER',
  );
}
