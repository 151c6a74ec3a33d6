import { expectAccessible } from '../panel/axe';
import { highlighted } from '../panel/panel';
import { test as base, expect } from '../panel/shared-devtools';
import { callTool } from '../support/agent';
import { layerFromFiles } from '../support/layer';
import { expectBuilds, openBuild } from './build';

// DevTools itself fetches a file from the site.
const STRICT = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; connect-src 'self'; require-trusted-types-for 'script'",
};

const ORDERS = `<!doctype html><title>Orders</title>
  <h1>Orders</h1>
  <form>
    <label>Search orders <input id=":r1:" name="q" class="css-1x2y3z"></label>
    <button type="button" data-testid="export" id="export-orders" class="Button_root__aZ3kQ export">Export</button>
    <button type="button" aria-label='Say "hi" \\ {{now}}'>Hi</button>
  </form>
  <table class="sc-bdVaJa">
    <tr><th>Order no.</th><th>Customer</th><th>Total</th><th></th></tr>
    <tr id="order-17"><td>17</td><td><a href="/customers/3">Ana</a></td><td>$12.50</td><td><button>Refund</button></td></tr>
    <tr id="order-18"><td>18</td><td><a href="/customers/9">=Bo, "B"</a></td><td></td><td><button>Refund</button></td></tr>
  </table>
  <div><p>One</p><p>Two</p></div>
  <dialog><button type="button" class="confirm">Confirm</button></dialog>
  <script src="/page.js"></script>`;

const LISTEN = `window.heard = [];
  for (const type of ['pointerdown', 'mousedown', 'mouseup', 'click', 'securitypolicyviolation']) {
    document.addEventListener(type, (event) => heard.push(event.blockedURI ?? type), true);
  }
  for (const type of ['mousedown', 'mouseup', 'click']) addEventListener(type, () => heard.push(type), true);`;

const exportButton = (page) => page.getByRole('button', { name: 'Export' });

/** `ui` is the Build view with a new layer, on a page that must hear nothing of any pick. */
const test = base.extend({
  ui: async ({ extension, page, serve }, use) => {
    const origin = await serve({ '/page.js': LISTEN, '*': ORDERS }, STRICT);
    await page.goto(`${origin}/shops/4711/orders?session=abc`);
    const markup = await page.content();
    const ui = await openBuild(extension, page);
    await ui.newLayer();
    await use({
      ...ui,
      origin,
      markup,
      name: ui.view.getByLabel('Component name'),
      selectors: ui.view.getByRole('radiogroup', { name: 'Selector' }).locator('label'),
      corpus: async () => (await ui.files())['.sightmap/views/orders.yaml'],
    });
    expect(await page.evaluate(() => window.heard)).toEqual([]);
  },
});

test('a new layer has a view for this address, and is enabled here', async ({ ui, extension }) => {
  expect(await ui.corpus()).toContain(
    `route: /shops/:shop_id/orders\n    url: ${ui.origin}/shops/4711/orders\n`,
  );
  expect((await extension.commands.readLibrary()).layers[0].origins).toEqual([ui.origin]);
  await expectAccessible(ui.panel, 'an empty layer');
});

test('the most durable selector comes first, and nothing generated is offered', async ({ ui, page }) => {
  await ui.startPicking();
  await exportButton(page).hover();
  await expect.poll(() => highlighted(page)).toEqual(['+ ExportButton']);
  await exportButton(page).click();
  await expect(ui.name).toHaveValue('ExportButton');
  await expect(ui.selectors).toHaveText([
    /^\[data-testid="export"\]test id1 match$/,
    /^#export-orders/,
    /^\.export/,
  ]);
  await ui.selectors.nth(1).click();
  await expect.poll(ui.corpus).toContain("selector: '#export-orders'");
  await ui.name.fill('download button');
  await ui.name.press('Enter');
  await expect.poll(ui.corpus).toContain('name: DownloadButton');

  await ui.pick(page.getByLabel('Search orders'));
  await expect(ui.name).toHaveValue('SearchOrdersField');
  await expect(ui.selectors.first()).toContainText('input[name="q"]');
  await ui.pick(page.getByText('Hi', { exact: true }));
  await expect(ui.selectors.first()).toContainText('[aria-label="Say \\"hi\\" \\\\ {{now}}"]label1 match');
  await expectBuilds(ui);
});

test('position is the last resort, and says so', async ({ ui, page }) => {
  const before = await ui.corpus();
  await ui.pick(page.getByText('Two'));
  await expect(ui.selectors).toHaveText([/nth-of-type\(2\)position: unstable/]);
  expect(await ui.corpus()).toContain('stability: unstable');
  await ui.button('Undo').click();
  await expect.poll(ui.corpus).toBe(before);
});

test('hovering names a known component, and Escape or leaving the view gives up @slow', async ({
  ui,
  page,
}) => {
  await ui.pick(exportButton(page));
  await ui.startPicking();
  await exportButton(page).hover();
  await expect.poll(() => highlighted(page)).toEqual(['ExportButton']);
  await page.keyboard.press('Escape');
  await expect(ui.button('Pick')).toHaveAttribute('aria-pressed', 'false');
  await ui.startPicking();
  await page.getByRole('heading').hover();
  await expect.poll(() => highlighted(page)).toHaveLength(1);
  await ui.show('Runs');
  await expect.poll(() => highlighted(page)).toEqual([]);
});

test('a table becomes a list tool in one click', async ({ ui, page }) => {
  await ui.pick(page.getByRole('link', { name: 'Ana' }));
  await expect(ui.name).toHaveValue('Order');
  await expect(ui.view.getByRole('columnheader')).toHaveText(['#', 'order_no', 'customer', 'total']);
  await expect(ui.view.getByRole('row').nth(1).getByRole('cell')).toHaveText(['17', 'Ana', '$12.50']);
  await ui.view.getByLabel('Include customer_url').click();
  await ui.view.getByLabel('Include customer', { exact: true }).click();
  await ui.view.getByLabel('Name of the field order_no').fill('number');
  await ui.button('Make a list tool').click();
  expect((await callTool(page, 'list_orders')).items).toEqual([
    { number: '17', customer_url: '/customers/3', total: '$12.50' },
    { number: '18', customer_url: '/customers/9', total: '' },
  ]);
  for (const theme of ['dark', 'light']) {
    await ui.setTheme(theme);
    await expectAccessible(ui.panel, `a picked list, ${theme}`);
  }
});

test('the overlay shows above a modal dialog @slow', async ({ ui, page }) => {
  const confirm = page.getByRole('button', { name: 'Confirm' });
  await ui.startPicking();
  await page.locator('dialog').evaluate((dialog) => dialog.showModal());
  await confirm.hover();
  await expect.poll(() => highlighted(page)).toEqual(['+ ConfirmButton']);
  const marked = await page.locator('dialog').screenshot({ caret: 'initial' });
  await confirm.click();
  await expect(ui.name).toHaveValue('ConfirmButton');
  expect(marked.equals(await page.locator('dialog').screenshot({ caret: 'initial' }))).toBe(false);
  await page.locator('dialog').evaluate((dialog) => dialog.close());
});

test("the Elements panel's selection can be picked", async ({ ui }) => {
  await ui.panel.evaluate(() =>
    chrome.devtools.inspectedWindow.eval('inspect(document.querySelector("h1"))'),
  );
  await expect(ui.devtools.getByRole('treeitem', { selected: true })).toContainText('h1');
  await ui.reselect();
  await ui.startPicking();
  await ui.button('Use the Elements selection').click();
  await expect(ui.name).toHaveValue('Heading');
});

test('nothing stays in the page when DevTools closes', async ({ ui, page }) => {
  await ui.startPicking();
  await exportButton(page).hover();
  await expect.poll(() => highlighted(page)).toHaveLength(1);
  expect(await page.evaluate(() => window.heard)).toEqual([]);
  await ui.devtools.close();
  await expect.poll(() => page.content()).toBe(ui.markup);
  await exportButton(page).click();
  expect(await page.evaluate(() => window.heard.splice(0))).toContain('click');
});

const CORPUS = `# The shop, as it was last spring.
version: 1
views:
- name: Shop   # the only screen
  route: /
  components:
  - name: Product
    selector: "li.old-product"   # one for each line
    stability: unstable
    properties: [{ name: name, extract: Name.text }]
    children:
    - { name: Name, selector: h3, properties: [{ name: text, extract: text }] }
    - { name: Buy, selector: .old-buy }
  # More to come.
`;

const TOOLS = `# Tools for the shop.
version: 1
tools:
    # Buys one.
    - name: buy
      description: Buy a product.
      ensure_view: Shop
      params: [{ name: product, required: true }]
      steps:
          - click: { query: 'Product[name="{{product}}"] Buy' }
# The end.
`;

const card = (name) => `<div class="col"><article class="product-card"><h3>${name}</h3><span>$5</span>
  <button class="buy" onclick="title = done.push('buy ${name}')">Buy</button>
  <button aria-label="Save ${name}" onclick="title = done.push('save ${name}')">♡</button></article></div>`;

const SHOP = `<!doctype html><script>done = []</script><main>
  <div class="row">${card('Kettle')}${card('Toaster')}</div><div class="row">${card('Whisk')}</div></main>`;

test('a written layer is repaired and added to, with its text intact', async ({ extension, page, serve }) => {
  const origin = await serve({ '*': SHOP });
  await extension.enable(layerFromFiles({ '.sightmap/shop.yaml': CORPUS, '.sightkick/shop.yaml': TOOLS }));
  await page.goto(origin);
  const ui = await openBuild(extension, page);
  const product = (name) => page.getByRole('article').filter({ hasText: name });

  await test.step('from the page check, a click anywhere in a row repairs it, enabled here or not', async () => {
    await ui.show('Source');
    await ui.view.getByText('Page check').click();
    await ui.button('Check this page').click();
    await ui.pick(product('Toaster').getByRole('heading'), 'Pick again');
    await expect(ui.view.getByRole('radio').first().locator('..')).toHaveText('.product-cardclass3 matches');
    await ui.button('Enable on this site').click();
  });

  await test.step("a child's selector stays relative to its row", async () => {
    await expect(ui.view.getByRole('listitem').filter({ hasText: 'Buy' })).toContainText('no match');
    await ui.pick(product('Kettle').getByRole('button', { name: 'Buy' }), 'Pick Buy again');
    await ui.view.getByRole('heading', { name: 'Buy' }).waitFor();
    expect(await callTool(page, 'buy', { product: 'Whisk' })).toEqual({ ok: true });
    expect(await page.evaluate(() => window.done)).toEqual(['buy Whisk']);
  });

  await test.step('a recording reuses components, and only adds lines', async () => {
    await ui.record(async () => {
      await product('Kettle').getByRole('button', { name: 'Buy' }).click();
      await product('Kettle').getByRole('button', { name: 'Save' }).click();
    });
    const [tool] = await ui.keep();
    expect(tool.steps).toEqual([
      { click: { query: 'Product[name="{{product_name}}"] Buy[label="Buy"]' } },
      { click: { query: 'Product[name="{{product_name}}"] SaveButton' } },
    ]);
    const files = await ui.files();
    expect(files['.sightmap/shop.yaml'].replace(/ {2}- name: Problem\n.*\n/, '')).toBe(
      CORPUS.replace('"li.old-product"', '.product-card')
        .replace('    stability: unstable\n', '')
        .replace(
          '.old-buy }\n',
          `.buy, properties: [ { name: label, extract: { from: dom.text } } ] }\n    - name: SaveButton\n      selector: '[aria-label^="Save"]'\n`,
        ),
    );
    expect(files['.sightkick/shop.yaml'].replace(/\n {4}- name: save_product\n( {6}.*\n)+/, '')).toBe(TOOLS);
    await page.reload();
    expect(await callTool(page, 'save_product', { product_name: 'Whisk' })).toEqual({ ok: true });
    expect(await page.evaluate(() => window.done)).toEqual(['buy Whisk', 'save Whisk']);
  });
});
