/** Gives each plan a new tab in a browser that remembers nothing, at a fraction of the cost of a new browser. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { poll } from '../wait';
import type { Cdp } from './cdp';
import { loadExtension } from './launch';

const LIMIT_MS = 30_000;

/**
 * The protocol clears one named origin at a time, or else our own extension's data too. `browsingData` clears
 * every site, partitioned storage and HTTP logins included. It takes an extension of its own, so that ours
 * needs no such permission.
 */
const WIPER = {
  manifest_version: 3,
  name: 'Sightkick clean storage',
  version: '1',
  permissions: ['browsingData'],
  background: { service_worker: 'worker.js' },
};

const KINDS = [
  'cache',
  'cacheStorage',
  'cookies',
  'fileSystems',
  'indexedDB',
  'localStorage',
  'serviceWorkers',
];
const WIPE = `chrome.browsingData.remove({}, { ${KINDS.map((kind) => `${kind}: true`).join()} })`;

/** Resolves to the session of its worker, which stays awake while we are attached. */
async function startWiper(cdp: Cdp, profile: string): Promise<string> {
  const folder = join(profile, 'wiper');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(WIPER));
  writeFileSync(join(folder, 'worker.js'), 'globalThis.isReady = true;');
  const scope = `chrome-extension://${await loadExtension(cdp, folder)}/`;
  const worker = await poll(LIMIT_MS, async () =>
    (await cdp.targets()).find(({ url }) => url.startsWith(scope)),
  );
  const sessionId = worker && (await cdp.attach(worker.targetId));
  if (sessionId && (await poll(LIMIT_MS, () => cdp.evaluate(sessionId, 'globalThis.isReady'))))
    return sessionId;
  throw new Error('the storage could not be cleared');
}

/**
 * Each call resolves to the target of a new blank tab, and closes the others. `throwaway` is the folder of a
 * profile that is ours to wipe. A person's own keeps its storage, and the tabs that it started with.
 */
export function freshTabs(cdp: Cdp, throwaway?: string): () => Promise<string> {
  let kept: string[] | undefined;
  let wiper: Promise<string> | undefined;
  const pages = async (): Promise<string[]> =>
    (await cdp.targets()).filter(({ type }) => type === 'page').map(({ targetId }) => targetId);

  async function closeAllBut(spared: string[]): Promise<boolean> {
    const others = (await pages()).filter((targetId) => !spared.includes(targetId));
    // A pop-up may have gone with its opener.
    for (const targetId of others) await cdp.send('Target.closeTarget', { targetId }).catch(() => {});
    return !others.length;
  }

  return async () => {
    const isUsed = kept !== undefined;
    const spared = (kept ??= throwaway ? [] : await pages());
    const { targetId } = await cdp.send<{ targetId: string }>('Target.createTarget', { url: 'about:blank' });
    // A page may still write as it goes, so the wipe comes after.
    if (!(await poll(LIMIT_MS, () => closeAllBut([...spared, targetId]))))
      throw new Error("the last plan's tabs do not close");
    if (throwaway && isUsed) await cdp.evaluate(await (wiper ??= startWiper(cdp, throwaway)), WIPE);
    return targetId;
  };
}
