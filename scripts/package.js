/** Makes what the Chrome Web Store asks for: a zip with the manifest at its top, and web-store/ for the listing. */
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { build, fail, installDependencies, provideBrowser, readJson, runAside } from './setup.js';

installDependencies();
build();

const { zipSync } = await import('fflate');
const folder = 'dist/extension';
const files = readdirSync(folder, { recursive: true })
  .filter((path) => statSync(join(folder, path)).isFile())
  .sort()
  .map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path))]);
const manifest = readJson(join(folder, 'manifest.json'));
// Requiring it would disable the extension at its update, until each user has agreed to the new warning.
manifest.permissions = manifest.permissions.filter((permission) => permission !== 'downloads');
manifest.optional_permissions.push('downloads');
const extras = { 'manifest.json': Buffer.from(JSON.stringify(manifest)), LICENSE: readFileSync('LICENSE') };
const { name, version } = readJson('package.json');
const archive = `${name}-${version}.zip`;
writeFileSync(archive, zipSync({ ...Object.fromEntries(files), ...extras }, { level: 9 }));
console.log(archive);

rmSync('web-store', { recursive: true, force: true });
cpSync('docs/privacy.md', 'web-store/privacy.md');
await provideBrowser();
if (!runAside('playwright', ['test', '--config', 'e2e/store/playwright.config.ts']))
  fail('the pictures for the listing could not be made');
console.error('The pictures and the privacy statement are in web-store/.');
