import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline/promises';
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

/** With no terminal there is nobody to ask, and the answer is no. */
async function mayUseSudo(): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question("Install Debian's chromium package with sudo? [y/N] ");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

async function installFromDebian(): Promise<void> {
  if (!isDebian() || !(isRoot() || (await mayUseSudo()))) return;
  const aptGet = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  for (const args of [['update'], ['install', '-y', '--no-install-recommends', 'chromium']]) {
    if (isRoot()) run('env', ...aptGet, ...args);
    else run('sudo', 'env', ...aptGet, ...args);
  }
}

/**
 * The path of a browser, which is downloaded first if the machine has none. Only `npm start` and `npm test`
 * allow a system package.
 */
export async function ensureBrowser({ allowsSystemPackage = false } = {}): Promise<string> {
  const installers = [downloadWithPlaywright, ...(allowsSystemPackage ? [installFromDebian] : [])];
  // Root is usually a bare container, which also lacks the libraries that Debian's package brings.
  if (isRoot()) installers.reverse();

  let browser = findBrowser();
  if (!browser) console.error('No Chrome or Chromium was found. Installing Chromium…');
  for (const install of installers) {
    if (browser) break;
    await install();
    browser = findBrowser();
  }
  if (browser) return browser;
  const advice = isDebian() ? 'Run `sudo apt-get install chromium`' : 'Install Chrome or Chromium';
  throw new Error(`no browser could be installed. ${advice}, or name one in SIGHTKICK_BROWSER`);
}
