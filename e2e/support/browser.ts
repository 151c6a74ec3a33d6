import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { noteReplacement } from './agent';

// Without it, a DevTools window never becomes a Playwright page.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const EXTENSION = join(ROOT, 'dist/extension');

/** Resolves to loopback, yet is not a secure context. */
export const INSECURE_HOST = 'plain.test';

const isOurs = (worker) => /^chrome-extension:.*service-worker-loader/.test(worker.url());

export function newProfile(devtoolsPreferences = {}) {
  const profile = mkdtempSync(join(tmpdir(), 'sightkick-test-'));
  const preferences = { currentDockState: '"undocked"', ...devtoolsPreferences };
  mkdirSync(join(profile, 'Default'));
  writeFileSync(join(profile, 'Default/Preferences'), JSON.stringify({ devtools: { preferences } }));
  return profile;
}

/** Starts Chromium with the built extension. A profile that is passed in outlives `close`. */
export async function launchExtension({
  native = true,
  debuggingBar = false,
  profile = undefined,
  extension = EXTENSION,
  args = [],
  beforeInstall = undefined,
  ...options
} = {}) {
  const folder = profile ?? newProfile();
  const context = await chromium.launchPersistentContext(folder, {
    executablePath: process.env.SIGHTKICK_BROWSER ?? '/usr/bin/chromium',
    headless: true,
    viewport: null,
    ignoreDefaultArgs: ['--disable-back-forward-cache', '--disable-extensions'],
    args: [
      beforeInstall ? '--enable-unsafe-extension-debugging' : `--load-extension=${extension}`,
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1`,
      '--window-size=1280,900',
      ...(native ? ['--enable-features=WebMCP'] : []),
      // The bar resizes the page when it leaves, seconds into some other test.
      ...(debuggingBar ? [] : ['--silent-debugger-extension-api']),
      ...args,
    ],
    ...options,
  });
  await context.addInitScript(noteReplacement);
  const install = async () => {
    const session = await context.browser().newBrowserCDPSession();
    const started = context.waitForEvent('serviceworker', isOurs);
    await session.send('Extensions.loadUnpacked', { path: extension });
    await started;
  };
  if (beforeInstall) await beforeInstall(context).then(install);
  const serviceWorker = async () =>
    context.serviceWorkers().findLast(isOurs) ?? context.waitForEvent('serviceworker', isOurs);
  const id = new URL((await serviceWorker()).url()).host;

  /** The worker's commands (`WorkerCommands`), reached as the command line reaches them. */
  const commands = new Proxy(
    {},
    {
      get: (_, name) =>
        name === 'then'
          ? undefined
          : async (...values) => {
              const call = async ([name, json]) => {
                while (!globalThis.sightkick) await new Promise((resolve) => setTimeout(resolve, 10));
                return JSON.stringify([await globalThis.sightkick.commands[name](...JSON.parse(json))]);
              };
              const reply = await (await serviceWorker()).evaluate(call, [name, JSON.stringify(values)]);
              return JSON.parse(reply)[0];
            },
    },
  );

  const tabIds = new WeakMap();

  return {
    context,
    id,
    commands,
    serviceWorker,
    /** In a browser launched with `beforeInstall`, reloads the extension. */
    install,

    async tabId(page) {
      if (tabIds.has(page)) return tabIds.get(page);
      const session = await context.newCDPSession(page);
      const { targetInfo } = await session.send('Target.getTargetInfo');
      await session.detach();
      const targets = await (await serviceWorker()).evaluate(() => chrome.debugger.getTargets());
      tabIds.set(page, targets.find((target) => target.id === targetInfo.targetId).tabId);
      return tabIds.get(page);
    },

    /** Calls a tool as the command line does, and resolves to its final envelope. */
    async call(page, tool, args = {}, settings = {}) {
      const tabId = await this.tabId(page);
      const request = { tabId, runId: randomUUID(), tool, args, caller: 'cli', via: 'webmcp' };
      return commands.callTool({ ...request, ...settings });
    },

    /** Stores a layer (`{ir, info?, source?}`) and enables it on the origins. Returns its id. */
    async enable(layer, ...origins) {
      const { saved } = await commands.saveLayer({ name: layer.ir.name, ...layer });
      for (const origin of origins) await commands.setEnabled(saved.id, origin, true);
      return saved.id;
    },

    /** Closes every tab but the first, and forgets everything that was stored. */
    async reset() {
      for (const page of context.pages().slice(1)) await page.close();
      await (await serviceWorker()).evaluate(() => chrome.storage.local.clear());
      await commands.setPaused(false);
    },

    async close() {
      await context.close();
      if (!profile) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
