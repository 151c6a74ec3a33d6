import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { ROOT } from '../../support/browser';
import { FIXTURES } from '../../support/fixtures';

const APPS = join(ROOT, 'e2e/widgets/apps');
const SUPPORT = join(APPS, '../support');
const BUNDLES = join(ROOT, '.cache/widget-apps');

/** Bundles a file of `apps/` with its libraries, unless that has been done for these very sources. Gives the folder. */
export async function bundleApp(name) {
  const input = join(
    APPS,
    readdirSync(APPS).find((file) => parse(file).name === name),
  );
  const shared = readdirSync(SUPPORT).filter((file) => /\.jsx?$/.test(file));
  const sources = [input, ...shared.map((file) => join(SUPPORT, file)), join(FIXTURES, 'package-lock.json')];
  const hash = sources.reduce((sum, file) => sum.update(readFileSync(file)), createHash('sha1'));
  const outDir = join(BUNDLES, `${name}-${hash.digest('hex')}`);
  const stamp = join(outDir, 'complete');
  if (existsSync(stamp)) return outDir;
  const { build } = await import('vite');
  const { dependencies } = JSON.parse(readFileSync(join(FIXTURES, 'package.json'), 'utf8'));
  await build({
    root: FIXTURES,
    // Every library comes from the root above. The panel's own React, beside it, would be a second copy.
    resolve: { dedupe: Object.keys(dependencies) },
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    build: {
      outDir,
      assetsDir: '',
      emptyOutDir: true,
      reportCompressedSize: false,
      modulePreload: false,
      rolldownOptions: {
        input,
        preserveEntrySignatures: 'strict',
        output: { entryFileNames: '[name].js' },
      },
    },
  });
  writeFileSync(stamp, '');
  return outDir;
}
