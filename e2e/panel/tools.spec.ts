import { toolNames } from '../support/agent';
import { expect, test } from '../support/test';
import { openUi } from './panel';
import { SHOP, shopLayer } from './shop';

test('every absent tool has a reason, and a button where one can fix it', async ({
  extension,
  page,
  serve,
}) => {
  const origin = await serve({
    ...SHOP,
    '/strict': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'permissions-policy': 'tools=()' })
        .end('Strict'),
  });
  await extension.enable(shopLayer());
  await page.goto(origin);
  const ui = await openUi(extension, page);

  async function fix(reason, label) {
    await expect(ui.detail).toContainText(reason);
    await expect(ui.button('Run')).toBeDisabled();
    await ui.button(label).click();
    await expect(ui.button('Run')).toBeEnabled();
  }

  await test.step('not enabled here', () => fix('is not enabled on', 'Enable here'));

  await test.step('wrong route', async () => {
    await ui.tool('read_order').click();
    await ui.button('Get there with read_cart').click();
    await fix('It belongs to the view Cart', 'Go to /cart');
    await expect(page).toHaveURL(`${origin}/cart`);
  });

  await test.step('read-only site, and paused', async () => {
    await ui.tool('add_item').click();
    await extension.commands.setReadOnly(origin, true);
    await fix('limited to read-only tools', 'Allow all tools here');
    await extension.commands.setPaused(true);
    await fix('is paused', 'Resume');
  });

  await test.step('name clash with another layer', async () => {
    await extension.enable(shopLayer('rival'), origin);
    await ui.tool('add_item').filter({ hasText: 'name clash' }).click();
    await fix('The layer "shop" has a tool with this name', 'Disable “shop” here');
  });

  await test.step('name clash with the page', async () => {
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
    await ui.show('Tools');
  });

  await test.step('connection lost', async () => {
    await ui.tool('add_item').click();
    // As if the worker had died after storing a change, before it could tell the page.
    const worker = await extension.serviceWorker();
    const site = await worker.evaluate((key) => chrome.storage.local.get(key), `site:${origin}`);
    await ui.button('Disable on this site').click();
    await ui.button('Enable here').waitFor();
    await worker.evaluate((site) => chrome.storage.local.set(site), site);
    await extension.commands.setReadOnly('https://elsewhere.test', false);
    await fix('has not connected', 'Reconnect');
  });

  await test.step('site policy', async () => {
    await page.goto(`${origin}/strict`);
    await ui.tool('add_item').filter({ hasText: 'site policy' }).click();
    await expect(ui.detail).toContainText(/Permissions.Policy/i);
  });

  await test.step('a page that extensions cannot touch', async () => {
    await page.goto('about:blank');
    await expect(ui.detail).toContainText('Extensions cannot touch this page');
    await expect(ui.button('Enable on this site')).toBeHidden();
    await page.goto(origin);
    await expect(ui.button('Run')).toBeEnabled();
  });
});

test('runs the page’s own tools, with no layer, and sends what the form shows', async ({
  extension,
  page,
  serve,
}) => {
  await page.goto(await serve(SHOP));
  let ui = await openUi(extension, page, { width: 1200, height: 900 });
  await ui.button('Choose a folder').waitFor();
  await page.evaluate(async () => {
    const register = (name, properties, required, signal) =>
      document.modelContext.registerTool(
        {
          name,
          description: `The page’s ${name}`,
          inputSchema: { type: 'object', properties, required, $defs: { city: { type: 'string' } } },
          execute(args) {
            window.received = args;
            return {
              content: [
                { type: 'text', text: JSON.stringify({ ok: true, value: `call ${++window.calls}` }) },
              ],
            };
          },
        },
        { signal },
      );
    const kind = (name, properties) => ({
      title: name,
      type: 'object',
      properties,
      required: Object.keys(properties),
    });
    window.calls = 0;
    window.lifetime = new AbortController();
    await register(
      'order',
      {
        quantity: { type: 'integer', minimum: 1 },
        rush: { type: 'boolean' },
        colour: { type: 'string', default: 'red' },
        tags: { type: 'array', items: { type: 'string' } },
        address: { type: 'object', properties: { city: { $ref: '#/$defs/city' } }, required: ['city'] },
        payment: {
          oneOf: [
            kind('Cash', { amount: { type: 'number' } }),
            kind('Voucher', { voucher: { type: 'string' } }),
          ],
        },
        phrase: { type: 'string', format: 'password' },
        note: { anyOf: [{ type: 'string' }, { type: 'null' }] },
        anything: {},
      },
      ['quantity'],
    );
    await register('remote', { a: { $ref: 'elsewhere.json' } }, [], window.lifetime.signal);
  });
  let calls = 0;
  async function expectSent(args) {
    await ui.button('Run').click();
    await expect(ui.value).toHaveText(`call ${++calls}`);
    expect(await page.evaluate(() => window.received)).toEqual(args);
  }
  const json = () => ui.field('Arguments as JSON');
  const mode = (name) => ui.form.getByRole('radio', { name }).click();

  await test.step('the schema is checked, and what is untouched is left out', async () => {
    await ui.tool('order').click();
    await ui.run({ quantity: 0 });
    await expect(ui.form.getByRole('alert')).toContainText('quantity: 0 is less than 1');
    await ui.fill({ quantity: 2, city: 'x' });
    await ui.field('city').clear();
    await expectSent({ quantity: 2 });
  });

  await test.step('objects, lists and alternatives', async () => {
    await ui.button('Add to tags').click();
    await ui.fill({ rush: false, 'tags[0]': 'new', city: 'Oslo', anything: '[1, {}]' });
    await ui.field('Kind of payment').selectOption('Voucher');
    await ui.fill({ voucher: 'V1', note: 'soon' });
    await expectSent({
      quantity: 2,
      rush: false,
      tags: ['new'],
      address: { city: 'Oslo' },
      payment: { voucher: 'V1' },
      note: 'soon',
      anything: [1, {}],
    });
  });

  await test.step('JSON mode has the same arguments, and the form hides none of its own', async () => {
    await mode('JSON');
    expect(JSON.parse(await json().inputValue())).toEqual(await page.evaluate(() => window.received));
    await json().fill('{"quantity": ');
    await ui.button('Run').click();
    await expect(ui.form.getByRole('alert')).toContainText('This is not JSON');
    await json().fill('{"quantity": 1234567890123456789}');
    await ui.button('Run').click();
    await expect(ui.form.getByRole('alert')).toContainText('too many digits');
    await json().fill('{"quantity": -1, "extra": [1]}');
    await expectSent({ quantity: -1, extra: [1] });
    await mode('Form');
    await expect(ui.form).toContainText('Also sentextra: [1]');
    await ui.button('Leave out extra').click();
    await ui.fill({ quantity: 3, phrase: 'open sesame' });
    await expect(ui.field('phrase')).toHaveAttribute('type', 'password');
    await expectSent({ quantity: 3, phrase: 'open sesame' });
    expect(JSON.stringify(await extension.commands.listRuns(await extension.tabId(page)))).not.toContain(
      'sesame',
    );
  });

  await test.step('a schema that has no form still runs, and a withdrawn tool keeps its result', async () => {
    await ui.tool('remote').click();
    await expect(ui.form).toContainText('No form can be made');
    await mode('JSON');
    await json().fill('{"a": 1}');
    await expectSent({ a: 1 });
    await page.evaluate(() => window.lifetime.abort());
    await expect(ui.detail).toContainText('no longer offers this tool');
    await expect(ui.value).toBeVisible();
    expect(await toolNames(page)).toEqual(['order']);
  });

  await test.step('a draft outlasts DevTools, less its secrets', async () => {
    await ui.devtools.close();
    ui = await openUi(extension, page);
    await expect(ui.field('quantity')).toHaveValue('3');
    await expect(ui.field('phrase')).toHaveValue('');
  });
});
