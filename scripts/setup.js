/** What the npm scripts share. It imports only Node itself, since it runs before anything is installed. */
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
process.env.PATH = resolve('node_modules/.bin') + delimiter + process.env.PATH;

/** The modes of vite.config.ts: one for each thing in dist/. */
export const TARGETS = ['extension', 'runtime', 'cli'];

/** Set-up writes to stderr, and leaves stdout to what the script is for. */
const AS_PROGRESS = ['ignore', 2, 2];

export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

export function fail(message) {
  console.error(`✗ ${message}`);
  process.exit(1);
}

function spawn(command, args, options) {
  // On Windows, npm and the programs that it installs are batch files.
  const result = spawnSync(command, args, { shell: process.platform === 'win32', ...options });
  if (result.error) fail(`cannot run ${command}: ${result.error.message}`);
  return result;
}

/** Runs a program to its end, and says whether it succeeded. */
export const run = (command, args) => spawn(command, args, { stdio: 'inherit' }).status === 0;

/** The same, for a program whose output is only progress. */
export const runAside = (command, args) => spawn(command, args, { stdio: AS_PROGRESS }).status === 0;

function missingDependencies(folder) {
  const { dependencies, devDependencies } = readJson(join(folder, 'package.json'));
  const locked = readJson(join(folder, 'package-lock.json')).packages;
  return Object.keys({ ...dependencies, ...devDependencies }).filter((name) => {
    const installed = `node_modules/${name}`;
    const manifest = join(folder, installed, 'package.json');
    return !existsSync(manifest) || readJson(manifest).version !== locked[installed]?.version;
  });
}

function install(folder, what) {
  const missing = missingDependencies(folder);
  if (!missing.length) return;
  const modules = join(folder, 'node_modules');
  const existing = lstatSync(modules, { throwIfNoEntry: false });
  if (existing?.isSymbolicLink()) {
    fail(`${modules} is a link, which npm would replace, and it lacks: ${missing.join(', ')}`);
  }
  console.error(`Installing ${what}…`);
  // No dependency needs an install script, and our own `prepare` would build a second time.
  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  const { status } = spawn('npm', [existing ? 'install' : 'ci', ...flags], {
    cwd: folder,
    stdio: AS_PROGRESS,
  });
  if (status !== 0) fail(`the ${what} could not be installed`);
}

export function installDependencies() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    fail(`Node 20.19 or later is needed, not ${process.version}`);
  install('.', 'dependencies');
}

/** They are a package of their own, so that building and installing Sightkick do without them. */
export const installFixtures = () => install('e2e/fixtures', 'fixture libraries');

export function build() {
  console.error('Building dist/…');
  rmSync('dist', { recursive: true, force: true });
  const env = { ...process.env, NODE_ENV: 'production' };
  for (const mode of TARGETS) {
    const { status, stdout, stderr } = spawn('vite', ['build', '--mode', mode], { stdio: 'pipe', env });
    if (status !== 0) fail(`the ${mode} did not build:\n${stdout}${stderr}`);
  }
}

/** Finds or installs a browser, and names it in SIGHTKICK_BROWSER for the programs that run next. */
export async function provideBrowser(options) {
  const { runnerImport } = await import('vite');
  const { module } = await runnerImport('./src/cli/browser/install.ts');
  process.env.SIGHTKICK_BROWSER = await module.ensureBrowser(options).catch((error) => fail(error.message));
}
