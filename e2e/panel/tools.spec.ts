import { openUi } from './panel';
import { expect, test } from './shared-devtools';
import { openShop, SHOP, shopLayer } from './shop';

/** The open tool is absent for a reason, until a button puts it right. */
async function fix(ui, reason, label) {
  await expect(ui.detail).toContainText(reason);
  await expect(ui.button('Run')).toBeDisabled();
  await ui.button(label).click();
  await expect(ui.button('Run')).toBeEnabled();
}

test('a tool of a layer that is not enabled here', async ({ extension, page, serve }) => {
  await extension.enable(shopLayer());
  await page.goto(await serve(SHOP));
  await fix(await openUi(extension, page), 'is not enabled on', 'Enable here');
});

test('a tool of another view', async ({ extension, page, serve }) => {
  const { ui, origin } = await openShop({ extension, page, serve });
  await ui.tool('read_order').click();
  await ui.button('Get there with read_cart').click();
  await fix(ui, 'It belongs to the view Cart', 'Go to /cart');
  await expect(page).toHaveURL(`${origin}/cart`);
});

test('a tool on a read-only site, and while paused', async ({ extension, page, serve }) => {
  const { ui, origin } = await openShop({ extension, page, serve });
  await ui.tool('add_item').click();
  await extension.commands.setReadOnly(origin, true);
  await fix(ui, 'limited to read-only tools', 'Allow all tools here');
  await extension.commands.setPaused(true);
  await fix(ui, 'is paused', 'Resume');
});

test('a tool whose name another layer has', async ({ extension, page, serve }) => {
  const { ui, origin } = await openShop({ extension, page, serve });
  await extension.enable(shopLayer('rival'), origin);
  await ui.tool('add_item').filter({ hasText: 'name clash' }).click();
  await fix(ui, 'The layer "shop" has a tool with this name', 'Disable “shop” here');
});

test('a tool whose name the page has', async ({ extension, page, serve }) => {
  const { ui } = await openShop({ extension, page, serve });
  await ui.tool('read_order').click();
  await page.evaluate(async () => {
    await document.modelContext.registerTool({
      name: 'read_order',
      description: 'Mine',
      execute: () => '',
    });
    history.pushState(null, '', '/orders/7');
  });
  await expect(ui.tool('read_order').filter({ hasText: 'name clash' })).toBeVisible();
  await ui.button('Rename it').click();
  await expect(ui.view.locator('.cm-activeLine')).toContainText('read_order');
});

test('a tool of a page that has lost its connection', async ({ extension, page, serve }) => {
  const { ui, origin } = await openShop({ extension, page, serve });
  await ui.tool('add_item').click();
  // As if the worker had died after storing a change, before it could tell the page.
  const worker = await extension.serviceWorker();
  const site = await worker.evaluate((key) => chrome.storage.local.get(key), `site:${origin}`);
  await ui.button('Disable on this site').click();
  await ui.button('Enable here').waitFor();
  await worker.evaluate((site) => chrome.storage.local.set(site), site);
  await extension.commands.setReadOnly('https://elsewhere.test', false);
  await fix(ui, 'has not connected', 'Reconnect');
});

test('a tool that the site’s policy forbids', async ({ extension, page, serve }) => {
  const { ui, origin } = await openShop(
    { extension, page, serve },
    {
      ...SHOP,
      '/strict': (_, response) =>
        response
          .writeHead(200, { 'content-type': 'text/html', 'permissions-policy': 'tools=()' })
          .end('Strict'),
    },
  );
  await page.goto(`${origin}/strict`);
  await ui.tool('add_item').filter({ hasText: 'site policy' }).click();
  await expect(ui.detail).toContainText(/Permissions.Policy/i);
});

test('a tool on a page that extensions cannot touch', async ({ extension, page, serve }) => {
  const { ui, origin } = await openShop({ extension, page, serve });
  await ui.tool('add_item').click();
  await page.goto('about:blank');
  await expect(ui.detail).toContainText('Extensions cannot touch this page');
  await expect(ui.button('Enable on this site')).toBeHidden();
  await page.goto(origin);
  await expect(ui.button('Run')).toBeEnabled();
});
