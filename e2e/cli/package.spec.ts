import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, lstatSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { findProgram } from '../../src/cli/browser/find';
import { ROOT } from '../support/browser';
import { expect, expectNothingLeft, test } from './test';

const GENERATED = ['.git', '.cache', 'node_modules', 'dist', 'test-results', 'web-store'];
const QUIET = ['--prefer-offline', '--no-audit', '--no-fund'];

/** npm runs as the real user, whose settings name the registry and the cache. */
const npm = (cwd, ...args) => execFileSync('npm', args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** The sources as a fresh clone has them. */
function copyCheckout(box) {
  const filter = (path) => !GENERATED.includes(basename(relative(ROOT, path)));
  cpSync(ROOT, box.path('checkout'), { recursive: true, filter });
  return box.path('checkout');
}

async function expectInstallWorks(box, spec) {
  box.write('consumer/package.json', '{"private": true}');
  npm(box.path('consumer'), 'install', ...QUIET, spec);
  const sightkick = (...args) => box.start(box.path('consumer/node_modules/.bin/sightkick'), args).done;

  const built = await sightkick('build', box.copyExample('tasks'));
  expect(JSON.parse(built.stdout).tools.map(({ name }) => name)).toContain('add_task');
  expect((await sightkick('runtime')).stdout).toContain('__sightkick_ir');

  const { code, stdout, stderr } = await sightkick('demo', '--headless');
  expect(code, stderr).toBe(0);
  const envelopes = stdout.split(/^(?=\{)/m).map((text) => JSON.parse(text));
  expect(envelopes.map(({ ok }) => ok)).toEqual([true, true, true, true, true]);
  expect(envelopes[4].data).toMatchObject({ reference: envelopes[3].value, passenger: 'Amelia Earhart' });
  await expectNothingLeft(box);
}

test('a link to the built command still runs after a build', () => {
  expect(execFileSync(join(ROOT, 'dist/cli.js'), ['--help'], { encoding: 'utf8' })).toContain(
    'Usage: sightkick',
  );
});

test('the packed tarball runs outside the checkout', async ({ box }) => {
  // dist/ is already built, and other tests are using it.
  const [{ filename }] = JSON.parse(
    npm(ROOT, 'pack', '--ignore-scripts', '--json', '--pack-destination', box.root),
  );
  await expectInstallWorks(box, box.path(filename));
});

test('an install from a git URL builds itself, and runs', { tag: '@slow' }, async ({ box }) => {
  test.setTimeout(300_000);
  const cwd = copyCheckout(box);
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=', ...args], { cwd });
  git('init', '-q');
  git('add', '.');
  git('commit', '-q', '--no-gpg-sign', '-m', 'Snapshot');
  await expectInstallWorks(box, `git+file://${cwd}`);
});

const headerOf = (png) => [png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)];

test(
  'npm run package makes what the Chrome Web Store asks for, with the dependencies it finds',
  { tag: '@slow' },
  async ({ box }) => {
    const cwd = copyCheckout(box);
    symlinkSync(realpathSync(join(ROOT, 'node_modules')), join(cwd, 'node_modules'));
    const archive = npm(cwd, 'run', '--silent', 'package').trim();
    expect(lstatSync(join(cwd, 'node_modules')).isSymbolicLink()).toBe(true);

    const files = unzipSync(readFileSync(join(cwd, archive)));
    const manifest = JSON.parse(strFromU8(files['manifest.json']));
    expect(manifest.manifest_version).toBe(3);
    expect(manifest.permissions).not.toContain('downloads');
    expect(manifest.optional_permissions).toContain('downloads');
    expect(manifest.description.length).toBeLessThanOrEqual(132);
    const pages = [manifest.background.service_worker, manifest.devtools_page, manifest.action.default_popup];
    expect(Object.keys(files)).toEqual(expect.arrayContaining([...pages, 'LICENSE']));
    for (const size of [16, 32, 48, 128]) {
      expect(headerOf(Buffer.from(files[manifest.icons[size]]))).toEqual(['PNG', size, size]);
    }
    const listed = (name) => readFileSync(join(cwd, 'web-store', name));
    expect(headerOf(listed('screenshot-1-tools.png'))).toEqual(['PNG', 1280, 800]);
    expect(headerOf(listed('promo-tile.png'))).toEqual(['PNG', 440, 280]);
    expect(String(listed('privacy.md'))).toContain('# Privacy statement');
    expect(existsSync(join(cwd, 'dist/cli.js'))).toBe(true);
  },
);

test('with a display, the demo opens the panel and stays until it is stopped', async ({ box }) => {
  test.skip(!findProgram('xvfb-run'), 'xvfb-run is not installed');
  const { output, done } = box.start('xvfb-run', ['--auto-servernum', 'sightkick', 'demo']);
  // Some versions of xvfb-run fold stderr into stdout.
  await expect
    .poll(() => output.stdout + output.stderr, { timeout: 60_000 })
    .toContain('Sightkick panel. Ctrl+C');
  expect(box.processes().filter(({ command }) => command.includes('--headless'))).toEqual([]);
  expect((await box.sightkick('list')).stdout).toContain('WebMCP (native) — 2 tool(s):');
  await box.sightkick('stop');
  expect((await done).code).toBe(0);
  await expectNothingLeft(box);
});
