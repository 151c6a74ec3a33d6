/** The worker stops just as a page is left, before it has stored the run's checkpoint. */
import { stopWorker } from '../support/worker';
import { expect, held, html, test } from './support';

const PAGE = `<a class="go" hidden href="/pay">Pay</a><p id="out">Unsaved</p>
  <button id="save" onclick="out.textContent = 'Saved'">Save</button>`;
const TOOL = {
  steps: [{ click: { query: 'Go' } }, { click: { query: 'Save' } }],
  returns: { value: { query: 'Out', property: 'text' } },
};

function dropCheckpoints() {
  const area = chrome.storage.session;
  const set = area.set.bind(area);
  area.set = async (items) => Object.values(items).join().includes('"isClaimed":false') || set(items);
}

async function payWith(answer, { app, extension, page }) {
  const gate = held(answer);
  const { origin } = await app({ '/': PAGE, '/pay': gate.route }, TOOL);
  const bystander = await extension.context.newPage();
  await page.bringToFront();
  const tabId = await extension.tabId(page);
  const request = { tabId, runId: crypto.randomUUID(), tool: 'act', args: {}, caller: 'cli', via: 'webmcp' };
  const lastRun = async () => (await extension.commands.listRuns(tabId)).at(-1);
  await (await extension.serviceWorker()).evaluate(dropCheckpoints);
  // The answer goes with the worker, so the history is asked instead.
  extension.commands.callTool(request).catch(() => {});
  await expect.poll(async () => (await lastRun())?.layerId).toBeDefined();
  await page.locator('.go').evaluate((link) => (link.hidden = false));
  await expect.poll(async () => gate.asked && (await lastRun()).status).toBe('navigating');
  await stopWorker(bystander);
  await bystander.goto(origin);
  gate.release();
  await expect.poll(async () => (await lastRun()).status).toBe('ended');
  await bystander.close();
  return { ...(await lastRun()).envelope, payments: gate.asked };
}

test('a run whose page stays goes on', async ({ app, extension, page }) => {
  const outcome = await payWith((_, response) => response.writeHead(204).end(), { app, extension, page });
  expect(outcome).toEqual({ ok: true, value: 'Saved', payments: 1 });
});

test('a run whose page goes fails, and repeats nothing', async ({ app, extension, page }) => {
  expect(await payWith(html(PAGE), { app, extension, page })).toMatchObject({
    ok: false,
    acted: true,
    message: 'the page went away before the run ended. Any of its steps may have run.',
    payments: 1,
  });
});
