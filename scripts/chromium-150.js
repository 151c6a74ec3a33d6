/** Runs the WebMCP tests on the oldest Chromium whose native WebMCP we support. Debian's is unpacked, not installed. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fail, run } from './setup.js';

const FOLDER = resolve('.cache/chromium-150');
const PACKAGES = ['chromium', 'chromium-common'];

function unpack() {
  const cwd = `${FOLDER}.part`;
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  const output = (command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8' });
  const [, version] = /\| *(150\.\S+)/.exec(output('apt-cache', 'madison', 'chromium')) ?? [];
  if (!version) throw new Error('apt offers no such version');
  output('apt-get', 'download', ...PACKAGES.map((name) => `${name}=${version}`));
  for (const file of readdirSync(cwd)) output('dpkg', '-x', file, 'files');
  renameSync(join(cwd, 'files/usr/lib/chromium'), FOLDER);
  rmSync(cwd, { recursive: true });
}

try {
  if (!process.env.CHROMIUM_150 && !existsSync(FOLDER)) unpack();
} catch (error) {
  fail(`cannot get Chromium 150 from Debian 12: ${error.message}. Name one in CHROMIUM_150`);
}
process.env.SIGHTKICK_BROWSER = process.env.CHROMIUM_150 || join(FOLDER, 'chromium');
const suite = ['scripts/suite.js', 'e2e/lifecycle/webmcp.config.ts', ...process.argv.slice(2)];
if (!run('node', suite)) process.exitCode = 1;
