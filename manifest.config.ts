import { defineManifest } from '@crxjs/vite-plugin';
import pkg from './package.json' with { type: 'json' };

const icons = Object.fromEntries([16, 32, 48, 128].map((size) => [size, `icons/icon-${size}.png`]));

export default defineManifest({
  manifest_version: 3,
  name: 'Sightkick DevTools',
  version: pkg.version,
  description: 'Give any web page tools that an AI agent can call through WebMCP.',
  minimum_chrome_version: '133',
  icons,
  background: { service_worker: 'src/extension/background/worker.ts', type: 'module' },
  devtools_page: 'src/extension/devtools/devtools.html',
  action: {
    default_popup: 'src/extension/popup/popup.html',
    default_title: 'Sightkick',
    default_icon: icons,
  },
  permissions: [
    'storage',
    'unlimitedStorage',
    'scripting',
    'debugger',
    'webNavigation',
    'webRequest',
    'declarativeNetRequestWithHostAccess',
    'alarms',
    // `scripts/package.js` makes it optional. Only a packed extension is disabled by a new warning.
    'downloads',
  ],
  // It has a warning, so requiring it would disable the extension at its update.
  optional_permissions: ['nativeMessaging'],
  host_permissions: ['http://*/*', 'https://*/*'],
});
