import { toolNames } from '../support/agent';
import { openUi } from './panel';
import { expect, test } from './shared-devtools';
import { openShop, SHOP } from './shop';

/** The panel, with no layer, on a page that has tools of its own. */
async function openOwnTools({ extension, page, serve }) {
  await page.goto(await serve(SHOP));
  const ui = await openUi(extension, page, { width: 1200, height: 900 });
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
        labels: { type: 'object', additionalProperties: { type: 'string' } },
        login: { type: 'object', properties: { user: { type: 'string' }, password: { type: 'string' } } },
      },
      ['quantity'],
    );
    await register('remote', { a: { $ref: 'elsewhere.json' } }, [], window.lifetime.signal);
  });
  let calls = 0;
  async function expectSent(args, press = () => ui.button('Run').click()) {
    await press();
    await expect(ui.value).toHaveText(`call ${++calls}`);
    expect(await page.evaluate(() => window.received)).toEqual(args);
  }
  const json = () => ui.field('Arguments as JSON');
  const mode = (name) => ui.form.getByRole('radio', { name }).click();

  await ui.tool('order').click();
  return { ui, expectSent, json, mode };
}

test('the schema is checked, and what is untouched is left out', async ({ extension, page, serve }) => {
  const { ui, expectSent } = await openOwnTools({ extension, page, serve });
  await ui.run({ quantity: 0 });
  await expect(ui.form.getByRole('alert')).toContainText('quantity: 0 is less than 1');
  await ui.fill({ quantity: 2, city: 'x' });
  await ui.field('city').clear();
  await expectSent({ quantity: 2 });
});

test('the form sends objects, lists and alternatives, and JSON mode has the same', async ({
  extension,
  page,
  serve,
}) => {
  const { ui, expectSent, json, mode } = await openOwnTools({ extension, page, serve });
  await ui.button('Add to tags').click();
  await ui.fill({ quantity: 2, rush: false, 'tags[0]': 'new', city: 'Oslo', anything: '[1, {}]' });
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
  await mode('JSON');
  expect(JSON.parse(await json().inputValue())).toEqual(await page.evaluate(() => window.received));
});

test('JSON is sent as typed or refused, and the form hides none of it', async ({
  extension,
  page,
  serve,
}) => {
  const { ui, expectSent, json, mode } = await openOwnTools({ extension, page, serve });
  await mode('JSON');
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
  await ui.fill({ quantity: 3 });
  await expectSent({ quantity: 3 });
});

test('a secret is in no run, and a draft outlasts DevTools without it', async ({
  extension,
  page,
  serve,
}) => {
  const { ui, expectSent } = await openOwnTools({ extension, page, serve });
  await ui.fill({ quantity: 3, phrase: 'open sesame' });
  await expect(ui.field('phrase')).toHaveAttribute('type', 'password');
  await expectSent({ quantity: 3, phrase: 'open sesame' });
  expect(JSON.stringify(await extension.commands.listRuns(await extension.tabId(page)))).not.toContain(
    'sesame',
  );
  await ui.devtools.close();
  const reopened = await openUi(extension, page);
  await expect(reopened.field('quantity')).toHaveValue('3');
  await expect(reopened.field('phrase')).toHaveValue('');
});

test('a schema that has no form still runs, and a withdrawn tool keeps its result', async ({
  extension,
  page,
  serve,
}) => {
  const { ui, expectSent, json, mode } = await openOwnTools({ extension, page, serve });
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

test('Enter in a dictionary’s key sends the key as typed', async ({ extension, page, serve }) => {
  const { ui, expectSent } = await openOwnTools({ extension, page, serve });
  await ui.fill({ quantity: 1 });
  await ui.button('Add to labels').click();
  await ui.fill({ newKey: 'red' });
  for (const [key, press] of [
    ['colour', 'Enter'],
    ['shade', 'Control+Enter'],
  ]) {
    await expect(ui.button('Run')).toBeEnabled();
    await ui.fill({ Key: key });
    await expectSent({ quantity: 1, labels: { [key]: 'red' } }, () => ui.field('Key').press(press));
  }
});

test('a secret inside an object masks only itself', async ({ extension, page, serve }) => {
  const { ui, expectSent } = await openOwnTools({ extension, page, serve });
  await ui.fill({ quantity: 1, user: 'ada', password: 'hunter2' });
  await expectSent({ quantity: 1, login: { user: 'ada', password: 'hunter2' } });
  await ui.fill({ user: 'grace' });
  await ui.show('Runs');
  await expect(ui.view.getByRole('definition').last()).toHaveText('{"user":"ada","password":"••••••"}');
  await ui.button('Edit').click();
  await expect(ui.field('user')).toHaveValue('ada');
  await expect(ui.field('password')).toHaveValue('');
});

test('a refusal by the page’s tool is a failure, with its words', async ({ extension, page, serve }) => {
  const { ui } = await openShop({ extension, page, serve });
  await page.evaluate(() =>
    document.modelContext.registerTool({
      name: 'book',
      description: 'Books',
      execute: () => ({ success: false, error: 'Sold out' }),
    }),
  );
  await ui.tool('book').click();
  await ui.run();
  await expect(ui.outcome).toHaveText('Failed');
  await expect(ui.result.getByRole('alert')).toHaveText('Sold out');
});

test('a frame’s tool is run apart from those that have its name', async ({ extension, page, serve }) => {
  const offering = (answer, names) => `<script>for (const name of ${JSON.stringify(names)})
    document.modelContext.registerTool({ name, description: 'Says where', execute: () => '${answer}' })</script>`;
  const { ui } = await openShop(
    { extension, page, serve },
    {
      '/': `${offering('top', ['where'])}<iframe src="/frame"></iframe>`,
      '/frame': offering('frame', ['where', 'list_items']),
    },
  );
  for (const name of ['where', 'list_items']) {
    const framed = ui.tool(name).filter({ hasText: 'frame 1' });
    await framed.click();
    await expect(framed).toHaveAttribute('aria-selected', 'true');
    await ui.run();
    await expect(ui.value).toHaveText('frame');
  }
  await ui.tool('where').filter({ hasNotText: 'frame' }).click();
  await ui.run();
  await expect(ui.value).toHaveText('top');
});
