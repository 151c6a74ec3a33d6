/** Installs what an app needs, once. Deleting `.cache/apps/` starts afresh. */
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../support/browser';

export const cachePath = (...parts) => join(ROOT, '.cache/apps', ...parts);

/** Runs a program to its end and gives its output, or throws with it. */
export function run(command, args, options = {}) {
  const settings = { encoding: 'utf8', maxBuffer: 1 << 28, ...options };
  const { error, status, stdout, stderr } = spawnSync(command, args, settings);
  if (error) throw new Error(`cannot run ${command}: ${error.message}`);
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout;
}

/**
 * Has `make(folder)` fill the empty `cachePath(name)`, unless it has already done so from the same `inputs`
 * (strings or buffers, such as a seed script's text). Resolves to the folder.
 */
export async function cached(name, inputs, make) {
  const folder = cachePath(name);
  // Beside the folder, since some installers want theirs empty.
  const stamp = `${folder}.stamp`;
  const hash = inputs.reduce((sum, input) => sum.update(input), createHash('sha256')).digest('hex');
  if (existsSync(folder) && existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return folder;

  for (const path of [stamp, folder]) rmSync(path, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await make(folder);
  writeFileSync(stamp, hash);
  return folder;
}

/** Only `npm start` and `npm test` may install a system package, so this names those of Debian's that are missing. */
export function requireDebianPackages(packages) {
  const status = (name) => spawnSync('dpkg-query', ['-Wf', '${db:Status-Status}', name]).stdout;
  const missing = packages.filter((name) => String(status(name)) !== 'installed');
  if (missing.length)
    throw new Error(`first run: sudo apt-get install --no-install-recommends ${missing.join(' ')}`);
}

/** Makes an environment of conda-forge's `packages`, with its programs in `cachePath(name, 'bin')`. */
export const condaInstall = (name, packages) =>
  cached(name, packages, (folder) => {
    // micromamba refuses a folder that it did not make.
    rmSync(folder, { recursive: true });
    run('micromamba', [
      'create',
      '-qy',
      '-p',
      folder,
      '--override-channels',
      '-c',
      'conda-forge',
      ...packages,
    ]);
  });

/** Installs what the lockfile in `source` names into `cachePath(name, 'node_modules')`. */
export function npmInstall(name, source) {
  const files = ['package.json', 'package-lock.json'];
  const inputs = files.map((file) => readFileSync(join(source, file)));
  return cached(name, inputs, (folder) => {
    for (const file of files) copyFileSync(join(source, file), join(folder, file));
    run('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: folder });
  });
}
