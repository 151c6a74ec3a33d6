/**
 * Opening DevTools takes seconds, so the tests that use this `test` share a tab and its DevTools. Each gets a
 * newly loaded panel and empty storage, and a failure starts a new browser.
 */
import { openPanel } from '../support/devtools';
import { expect, test as base } from '../support/test';

export { expect };

const SIZE = { width: 1200, height: 700 };

/** By tab, what `openPanel` gave. */
const panels = new WeakMap();

const panelOf = (page) => (panels.get(page)?.devtools.isClosed() === false ? panels.get(page) : undefined);

async function navigate(frame, url) {
  // The frame may be at `url` already, so the URL alone does not show that it has loaded anew.
  await Promise.all([
    frame.page().waitForEvent('framenavigated', (navigated) => navigated === frame),
    frame.evaluate((url) => void setTimeout(() => location.replace(url)), url),
  ]);
  await frame.waitForURL(url);
}

/** As `openPanel`, but in the DevTools that an earlier test left open, if there is one. */
export async function showPanel(extension, page, size = SIZE) {
  const kept = panelOf(page);
  if (kept) {
    await navigate(kept.panel, kept.url);
    // The last test may have left DevTools on another of its tabs.
    await kept.devtools.evaluate(
      (id) => globalThis.InspectorFrontendAPI.showPanel(id),
      `chrome-extension://${extension.id}Sightkick`,
    );
    await kept.resize(size);
    return kept;
  }
  const opened = await openPanel(extension, page, size);
  panels.set(page, { ...opened, url: opened.panel.url() });
  return opened;
}

async function forgetTest(extension, page) {
  const { devtools, panel } = panelOf(page) ?? {};
  const tabId = await extension.tabId(page);
  const unended = async () => (await extension.commands.listRuns(tabId)).filter(({ envelope }) => !envelope);
  for (const { id } of await unended()) await extension.commands.cancelRun(tabId, id);
  await expect.poll(unended).toEqual([]);
  // Any file of the extension will do to stop the panel and still reach its storage.
  if (panel) await navigate(panel, `chrome-extension://${extension.id}/manifest.json`);
  await panel?.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  await devtools?.emulateMedia({ colorScheme: 'light' });
  for (const other of extension.context.pages().slice(1))
    if (other !== page && !other.url().startsWith('devtools:')) await other.close();
  await page.goto('about:blank');
  await (
    await extension.serviceWorker()
  ).evaluate(async () => {
    await Promise.all([chrome.storage.local.clear(), chrome.storage.session.clear()]);
    for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
  });
  await extension.commands.clearRuns(tabId);
  await extension.commands.setPaused(false);
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  shared: [({}, use) => use({}), { scope: 'worker' }],

  page: async ({ extension, shared }, use) => {
    shared.page ??= await extension.context.newPage();
    await use(shared.page);
    await forgetTest(extension, shared.page);
  },
});
