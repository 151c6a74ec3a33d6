import { INSECURE_HOST } from '../support/browser';
import { layerOf } from '../support/layer';
import { expect, test } from '../support/test';

const BUTTON = '<button id="add" onclick="textContent = `Added`">Add</button>';
const add = { click: { query: 'Add' } };
const LAYER = {
  components: { Add: '#add' },
  tools: [
    { name: 'add', description: 'Adds.', steps: [add] },
    { name: 'go_and_add', description: 'Adds there.', steps: [{ goto: { url: '/closed' } }, add] },
  ],
};

test("neither the polyfill nor a run from another page goes around a site's policy", async ({
  extension,
  page,
  serve,
}) => {
  const served = await serve({
    '/': BUTTON,
    '/closed': (_, response) =>
      response.writeHead(200, { 'content-type': 'text/html', 'permissions-policy': 'tools=()' }).end(BUTTON),
  });
  // Plain http has no native WebMCP.
  const origin = served.replace('localhost', INSECURE_HOST);
  await extension.enable(layerOf(LAYER), origin);
  await page.goto(origin);
  expect((await extension.commands.tabStatus(await extension.tabId(page))).surface).toBe('polyfill');

  const refused = { ok: false, message: expect.stringContaining('Permissions-Policy') };
  expect(await extension.call(page, 'go_and_add')).toMatchObject(refused);
  for (const via of ['webmcp', 'real'])
    expect(await extension.call(page, 'add', {}, { via })).toMatchObject(refused);
  expect(await page.evaluate(() => document.modelContext)).toBeUndefined();
  await expect(page.locator('#add')).toHaveText('Add');
});
