import { chmodSync } from 'node:fs';
import { crx, type CrxPlugin } from '@crxjs/vite-plugin';
import react from '@vitejs/plugin-react';
import { defineConfig, type UserConfig } from 'vite';
import { asArrows } from './scripts/as-arrows.ts';
import { publicNames } from './scripts/public-names.ts';
import manifest from './manifest.config.ts';

/** crxjs would let every site fetch our page scripts, and so detect the extension. None needs to. */
const noWebAccessibleResources: CrxPlugin = {
  name: 'no-web-accessible-resources',
  enforce: 'post',
  renderCrxManifest(built) {
    delete built.web_accessible_resources;
    return built;
  },
};

const extension = (): UserConfig => ({
  plugins: [react(), crx({ manifest }), noWebAccessibleResources],
  build: {
    outDir: 'dist/extension',
    target: 'chrome133',
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      input: {
        panel: 'src/panel/panel.html',
        folder: 'src/extension/folder/folder.html',
        approval: 'src/extension/approval/approval.html',
      },
    },
  },
});

/** It has a size limit, which takes both minifiers, arrow functions and shorter names for our own properties. */
const runtime = (): UserConfig => ({
  plugins: [asArrows],
  publicDir: false,
  resolve: {
    alias: [
      {
        find: /^[./]+(?:input\/)?(bridge|relay|column-search|restyling)$/,
        replacement: '/src/runtime/$1.ts',
      },
    ],
  },
  oxc: {
    assumptions: { setPublicClassFields: true },
    typescript: { removeClassFieldsWithoutInitializer: true },
  },
  build: {
    emptyOutDir: false,
    target: 'es2022',
    minify: 'terser',
    terserOptions: {
      ecma: 2020,
      mangle: false,
      compress: { passes: 4, inline: 1, unsafe_arrows: true, pure_getters: true, unsafe: true },
    },
    rolldownOptions: {
      optimization: { inlineConst: false },
      output: { minify: { mangleProps: { include: /^[a-z]/, reserved: publicNames() } } },
    },
    lib: {
      entry: 'src/runtime/main.ts',
      formats: ['iife'],
      name: 'sightkick',
      fileName: () => 'sightkick-runtime.js',
    },
  },
});

/** Everything is bundled, and each command is a chunk of its own, so that a command starts quickly. */
const cli = (): UserConfig => ({
  publicDir: false,
  // `npm link` makes it executable only once, and each build writes it anew.
  plugins: [{ name: 'executable', writeBundle: () => chmodSync('dist/cli.js', 0o755) }],
  ssr: { noExternal: true, external: ['playwright-core'] },
  build: {
    ssr: true,
    emptyOutDir: false,
    target: 'node20.19',
    minify: true,
    license: { fileName: 'cli/THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      input: {
        cli: 'src/cli/main.ts',
        'cli/host': 'src/cli/session/host.ts',
        'cli/relay': 'src/cli/attach/relay.ts',
      },
      output: { chunkFileNames: 'cli/[name].js' },
    },
  },
});

const targets: Record<string, () => UserConfig> = { extension, runtime, cli };

export default defineConfig(({ mode }) => (targets[mode] ?? extension)());
