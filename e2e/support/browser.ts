import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';

// Without it, a DevTools window never becomes a Playwright page.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const EXTENSION = join(ROOT, 'dist/extension');

/** Resolves to loopback, yet is not a secure context. */
export const INSECURE_HOST = 'plain.test';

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
  profile = undefined,
  extension = EXTENSION,
  args = [],
  ...options
} = {}) {
  const folder = profile ?? newProfile();
  const context = await chromium.launchPersistentContext(folder, {
    executablePath: process.env.SIGHTKICK_BROWSER ?? '/usr/bin/chromium',
    headless: true,
    viewport: null,
    ignoreDefaultArgs: ['--disable-back-forward-cache'],
    args: [
      `--disable-extensions-except=${extension}`,
      `--load-extension=${extension}`,
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1`,
      '--window-size=1280,900',
      ...(native ? ['--enable-features=WebMCP'] : []),
      ...args,
    ],
    ...options,
  });
  const isOurs = (worker) => worker.url().startsWith('chrome-extension:');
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

  return {
    context,
    id,
    commands,
    serviceWorker,

    async tabId(page) {
      const session = await context.newCDPSession(page);
      const { targetInfo } = await session.send('Target.getTargetInfo');
      await session.detach();
      const targets = await (await serviceWorker()).evaluate(() => chrome.debugger.getTargets());
      return targets.find((target) => target.id === targetInfo.targetId).tabId;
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
