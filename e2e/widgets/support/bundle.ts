import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../support/browser';
import { FIXTURES } from '../../support/fixtures';

const APPS = join(ROOT, 'e2e/widgets/apps');

export const BUNDLES = join(ROOT, '.cache/widgets');

/** Bundles each file of `apps/` with its libraries, unless that has been done for these very sources. */
export async function bundleApps() {
  const input = readdirSync(APPS).map((name) => join(APPS, name));
  const sources = [...input, join(APPS, '../support/react.jsx'), join(FIXTURES, 'package-lock.json')];
  const hash = sources.reduce((sum, file) => sum.update(readFileSync(file)), createHash('sha1'));
  const stamp = join(BUNDLES, hash.digest('hex'));
  if (existsSync(stamp)) return;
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
      outDir: BUNDLES,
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
}
