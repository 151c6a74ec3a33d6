import { spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { findBrowser } from './find';
import { ensureBrowser } from './install';

vi.mock('node:child_process');
vi.mock('node:readline/promises');
vi.mock('node:fs', () => ({ existsSync: () => true, readFileSync: () => 'ID=debian\n' }));
vi.mock('./find');

afterEach(() => {
  vi.resetAllMocks();
  vi.unstubAllGlobals();
});

/** A Debian with no browser, where only apt can bring one. `answer` is typed at its terminal, if it has one. */
async function programsRun({ uid, answer, allowsSystemPackage }) {
  const programs = [];
  vi.stubGlobal('process', { ...process, getuid: () => uid, stdin: { isTTY: answer !== undefined } });
  vi.mocked(createInterface).mockReturnValue({ question: async () => answer, close() {} });
  vi.mocked(spawnSync).mockImplementation((command, args) => {
    programs.push(args.includes('apt-get') ? `${command} ${args.at(-1)}` : 'download');
  });
  vi.mocked(findBrowser).mockImplementation(() => programs.find((line) => line.endsWith('chromium')));
  await ensureBrowser({ allowsSystemPackage }).catch((error) => programs.push(error.message));
  return programs;
}

const REFUSED = ['download', expect.stringContaining('Run `sudo apt-get install chromium`')];

test.each([0, 1000])('a command installs no system package for user %i', async (uid) => {
  expect(await programsRun({ uid, answer: 'y' })).toEqual(REFUSED);
});

test.each([
  ['root gets the package', { uid: 0 }, ['env update', 'env chromium']],
  ['a yes allows sudo', { uid: 1000, answer: 'y' }, ['download', 'sudo update', 'sudo chromium']],
  ['Enter refuses sudo', { uid: 1000, answer: '' }, REFUSED],
  ['no terminal refuses sudo', { uid: 1000 }, REFUSED],
])('where a system package is allowed, %s', async (_, machine, programs) => {
  expect(await programsRun({ ...machine, allowsSystemPackage: true })).toEqual(programs);
});
