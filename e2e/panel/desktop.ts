/** A headed browser on a screen of its own, for what the debugging protocol cannot reach: Chrome's own windows. */
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { EXTENSION, launchExtension, newProfile } from '../support/browser';

export const lacksDesktop = ['Xvfb', 'xdotool'].some((program) => spawnSync('which', [program]).status !== 0);

/** Chrome names an unpacked extension after its folder. */
const extensionId = () =>
  createHash('sha256')
    .update(realpathSync(EXTENSION))
    .digest('hex')
    .slice(0, 32)
    .replace(/./g, (digit) => (parseInt(digit, 16) + 10).toString(26));

function profileWithPinnedIcon() {
  const profile = newProfile();
  const file = join(profile, 'Default/Preferences');
  const extensions = { pinned_extensions: [extensionId()] };
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), extensions }));
  return profile;
}

/** A fixture. It gives the `extension`, a `page`, and `xdotool` for the screen's mouse and keyboard. */
// eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
export async function desktop({}, use) {
  const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x1000x24', '-nolisten', 'tcp']);
  const profile = profileWithPinnedIcon();
  try {
    const env = { ...process.env, DISPLAY: `:${String(await once(screen.stdout, 'data')).trim()}` };
    const args = ['--ozone-platform=x11', '--window-position=0,0', '--test-type'];
    const extension = await launchExtension({ profile, headless: false, env, args });
    const xdotool = (...words) =>
      execFileSync('xdotool', words.map(String), { env, encoding: 'utf8', timeout: 30_000 }).trim();
    await use({ extension, xdotool, page: extension.context.pages()[0] });
    await extension.close();
  } finally {
    screen.kill();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Nothing tells when Chrome has drawn a control of its own, and it ignores a click that comes soon after. */
export async function pressUntil(xdotool, [x, y], isDone) {
  const press = async () => (await isDone()) || void xdotool('mousemove', x, y, 'click', 1);
  await expect.poll(press, { intervals: [1500] }).toBe(true);
}
