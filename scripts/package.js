/** Zips dist/extension for the Chrome Web Store, with the manifest at the top of the archive. */
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { build, installDependencies, readJson } from './setup.js';

installDependencies();
build();

const { zipSync } = await import('fflate');
const folder = 'dist/extension';
const files = readdirSync(folder, { recursive: true })
  .filter((path) => statSync(join(folder, path)).isFile())
  .sort()
  .map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path))]);
const { name, version } = readJson('package.json');
const archive = `${name}-${version}.zip`;
writeFileSync(
  archive,
  zipSync({ ...Object.fromEntries(files), LICENSE: readFileSync('LICENSE') }, { level: 9 }),
);
console.log(archive);
