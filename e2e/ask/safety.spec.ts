import { approvalWindows } from '../attach/approval-window';
import { openUi } from '../panel/panel';
import { expect, test as base } from '../panel/shared-devtools';
import { layerOf } from '../support/layer';
import { withRuntime } from '../support/runtime';
import { stopWorker } from '../support/worker';
import { call, KEY, modelFixture, showAsk } from './ask';

const SITE = `<!doctype html><title>Notes</title>
  <input id="text" aria-label="Text"> <input id="file" type="file" aria-label="File">
  <button id="add">Add</button> <button id="wipe">Wipe</button> <button id="dead">Dead</button> <ul></ul>
  <script>
    const $ = (selector) => document.querySelector(selector);
    const note = (textContent) => $('ul').append(Object.assign(document.createElement('li'), { textContent }));
    $('#add').onclick = () => note($('#text').value);
    $('#wipe').onclick = () => note('wiped for ' + $('#file').files[0].name);
    document.modelContext.registerTool({
      name: 'own.pay',
      description: 'Pays.',
      annotations: { consequentialHint: true },
      inputSchema: { type: 'object', properties: { with: { type: 'string', format: 'password' } }, required: ['with'] },
      execute: (args) => (note('paid with ' + args.with), 'Paid with ' + args.with),
    });
  </script>`;

const adding = (name) => [{ fill: { query: 'Text', value: `{{${name}}}` } }, { click: { query: 'Add' } }];

const LAYER = layerOf({
  components: {
    ...{ Text: '#text', File: '#file', Add: '#add', Wipe: '#wipe', Dead: '#dead', Never: '#never' },
    Note: { selector: 'li', properties: [{ name: 'text', extract: 'text' }] },
  },
  tools: [
    { name: 'add', params: [{ name: 'text' }], steps: adding('text') },
    { name: 'add_code', params: [{ name: 'code', secret: true, required: true }], steps: adding('code') },
    { name: 'list', returns: { list: { rows: 'Note', fields: { text: 'text' } } } },
    {
      name: 'wipe',
      effect: 'destructive',
      params: [{ name: 'receipt', type: 'file', required: true }],
      steps: [{ upload: { query: 'File', file: '{{receipt}}' } }, { click: { query: 'Wipe' } }],
    },
    { name: 'press_dead', steps: [{ click: { query: 'Dead' } }] },
    { name: 'wait_long', steps: [{ wait_for: { query: 'Never', timeout_ms: 60_000 } }] },
  ],
});

const DONE = { text: 'All done.' };

const test = base.extend({
  model: modelFixture,
  site: ({ extension, page, serve }, use) =>
    use(async (pages = {}) => {
      const origin = await serve({ '/': SITE, ...pages });
      await extension.enable(LAYER, origin);
      await page.goto(origin);
      return { origin, ui: await showAsk(await openUi(extension, page)), notes: page.locator('li') };
    }),
});

test('a destructive tool asks once, always, and no secret comes back', async ({ extension, site, model }) => {
  const wipe = call('wipe', { receipt: { text: 'paid', name: 'r.txt' } });
  const script = [
    call('add', { text: 'tea' }),
    wipe,
    wipe,
    call('own_pay'),
    call('add_code'),
    call('list'),
    DONE,
  ];
  const openai = await model('openai', script);
  const { ui, notes } = await site();
  await ui.choose(openai);
  await ui.send('Tidy up');
  await ui.answer('add', 'Allow the rest');

  await expect(ui.question('wipe')).toContainText('Destructive');
  await expect(ui.question('wipe').getByRole('button')).toHaveText(['Allow', 'Decline']);
  await expect(ui.panel.getByRole('tab', { name: 'Ask' })).toHaveAttribute(
    'title',
    /waiting for your answer/,
  );
  await ui.answer('wipe', 'Decline');
  await expect(ui.callOf('wipe')).toContainText('Not run. The person declined');
  await expect(notes).toHaveText(['tea']);
  await ui.answer('wipe', 'Allow');

  await expect(ui.question('own_pay')).toContainText('Destructive');
  expect(approvalWindows(extension)).toEqual([]);
  await ui.question('own_pay').getByLabel('with').fill('hunter-two');
  await ui.answer('own_pay', 'Allow');
  await ui.question('add_code').getByLabel('code', { exact: true }).fill('open sesame');
  await ui.devtools.keyboard.press('Enter');
  await expect(ui.log).toContainText('All done.');

  await expect(notes).toHaveText(['tea', 'wiped for r.txt', 'paid with hunter-two', 'open sesame']);
  const read = openai.requests.at(-1).last.items.map(({ text }) => text);
  expect(read).toEqual(['tea', 'wiped for r.txt', 'paid with ••••••', '••••••']);
  expect(JSON.stringify(openai.requests)).not.toMatch(/hunter-two|sesame/);
});

test('each failure has its message, and none repeats an action', async ({ site, model }) => {
  const local = await model('compatible', [
    call('add', { text: 'tea' }),
    { status: 429, message: 'Too many requests' },
    { ...call('add', { text: 'tea' }), ending: 'drop' },
    call('fly'),
    call('list'),
    call('wait_long'),
    DONE,
  ]);
  const { ui, notes } = await site();
  const alert = ui.log.getByRole('alert').last();
  await ui.choose(local, { key: 'wrong-key' });
  await ui.send('Add tea');
  await expect(alert).toContainText(`${local.host} refused the key.`);
  await ui.choose(local, { turns: 2 });
  await ui.button('Try again').click();
  await ui.answer('add', 'Allow the rest');
  await expect(alert).toContainText('rate limit');
  await ui.button('Try again').click();
  // A browser may drop what it has received of a connection that is cut.
  await expect(alert).toContainText(/broke off|cannot be reached/);
  await ui.button('Try again').click();
  await expect(ui.callOf('fly')).toContainText('There is no tool “fly” on this page.');
  await expect(ui.log).toContainText('has not answered in 2 turns');
  await ui.button('Continue').click();
  await expect(ui.callOf('wait_long')).toContainText('wait_for Never');
  await ui.button('Stop').click();
  await expect(ui.callOf('wait_long')).toContainText('cancelled');
  await ui.button('Continue').click();
  await expect(ui.log).toContainText('All done.');
  await expect(notes).toHaveText(['tea']);
});

test('a long result is cut, and the model’s text stays text', async ({ page, site, model }) => {
  const script = [call('list')];
  const local = await model('compatible', script);
  const fetched = [];
  const { ui, origin } = await site({ '/leak': ({ url }, response) => (fetched.push(url), response.end()) });
  const text = `![a](${origin}/leak) [b](${origin}/leak) <img src="${origin}/leak"> <a href="${origin}/leak">c</a>`;
  script.push({ text });
  await page.locator('ul').evaluate((list) => (list.innerHTML = `<li>${'word '.repeat(200)}`.repeat(40)));
  await page.context().addCookies([{ name: 'session', value: 'mine', url: `http://${local.host}` }]);
  await ui.choose(local);
  await ui.send('Read the notes');
  await expect(ui.log).toContainText(text);
  await expect(ui.log.locator('img, a')).toHaveCount(0);
  await expect(ui.callOf('list')).toContainText('40 itemsCut for the model');
  expect(local.requests[1].results[0].note).toContain('the first 19 items of 40');
  expect([fetched, local.requests[0].headers.cookie]).toEqual([[], undefined]);
  await page.context().clearCookies();
});

test('the key is kept only on request, where no content script can read it', async ({
  extension,
  page,
  site,
  model,
}) => {
  const local = await model('openai', [call('list'), DONE]);
  let { ui } = await site();
  const reopen = async () => (ui = await showAsk(await openUi(extension, page)));
  const kept = () => ui.panel.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  await ui.choose(local);
  expect(await kept()).not.toContain(KEY);
  await reopen();
  await ui.message.fill('Hello');
  await expect(ui.button('Send')).toBeDisabled();
  await expect(ui.view).toContainText('The key was not kept.');

  await ui.choose(local, { keeps: true });
  await reopen();
  await ui.send('Read the notes');
  await expect(ui.log).toContainText('All done.');
  const seen = await (
    await extension.serviceWorker()
  ).evaluate(
    async (tabId) => {
      const func = async () =>
        JSON.stringify([await chrome.storage.local.get(), localStorage, sessionStorage]);
      const [{ result }] = await chrome.scripting.executeScript({ target: { tabId }, func });
      return result + JSON.stringify(await chrome.storage.session.get());
    },
    await extension.tabId(page),
  );
  expect(seen).toContain('press_dead');
  expect(seen + local.requests[1].raw).not.toContain(KEY);

  await ui.button(/^Model:/).click();
  await ui.setting('Address').fill('http://localhost:1/v1');
  await expect(ui.setting('Key')).toHaveValue('');
  await ui.button('Forget it').click();
  await expect(ui.button('Choose a model')).toBeVisible();
  expect(await kept()).not.toContain(KEY);
});

test('a call outlives the worker, and runs once @slow', async ({ page, site, model }) => {
  const local = await model('compatible', [call('wait_long'), call('list'), DONE]);
  const { ui } = await site();
  await ui.choose(local);
  await ui.send('Wait for it');
  await expect(ui.callOf('wait_long')).toContainText('wait_for Never');
  await stopWorker(page);
  await page.locator('ul').evaluate((list) => (list.innerHTML = '<li id="never">here'));
  await expect(ui.log).toContainText('All done.');
  expect(local.requests[2].results.map((result) => result.untrusted_page_content)).toEqual([
    { ok: true },
    { ok: true, items: [{ text: 'here' }] },
  ]);
});

test('a page’s own tools are followed across a load, but not to another site @slow', async ({
  page,
  serve,
  model,
  extension,
}) => {
  const leadingTo = (name, url) => `<!doctype html><script>
    document.modelContext.registerTool({
      name: '${name}',
      description: 'Goes on.',
      annotations: { readOnlyHint: true },
      execute: () => (location.assign('${url}'), 'On its way'),
    });
  </script>`;
  const other = await serve({ '*': leadingTo('third', '/') });
  await page.goto(await serve({ '/': leadingTo('first', '/next'), '/next': leadingTo('second', other) }));
  const local = await model('compatible', [call('first'), call('second'), DONE]);
  const ui = await showAsk(await openUi(extension, page));
  await ui.choose(local);
  await ui.send('Go on');
  await expect(ui.log).toContainText(`The tab is now on ${other}`);
  expect(local.requests.map(({ tools }) => tools.map(({ name }) => name))).toEqual([['first'], ['second']]);
});

test('a site whose own tools are the standalone runtime’s hands over its pending result @slow', async ({
  extension,
  page,
  serve,
  model,
}) => {
  const head = withRuntime(
    layerOf({
      components: { Link: 'a', Title: { selector: 'h1', properties: [{ name: 'text', extract: 'text' }] } },
      tools: [
        {
          name: 'next',
          steps: [{ click: { query: 'Link' } }, { wait_for: { query: 'Title' } }],
          returns: { value: { query: 'Title', property: 'text' } },
        },
      ],
    }),
  );
  await page.goto(
    await serve({ '/': `${head}<a href="/next">Next</a>`, '/next': `${head}<h1>Arrived</h1>` }),
  );
  const local = await model('compatible', [call('next'), call('sightkick_result'), DONE]);
  const ui = await showAsk(await openUi(extension, page));
  await ui.choose(local);
  await ui.send('Go on');
  await ui.answer('next', 'Allow');
  await expect(ui.log).toContainText('All done.');
  expect(local.requests.map(({ last }) => last)).toMatchObject([
    undefined,
    { pending: true },
    { value: 'Arrived' },
  ]);
});

test('a highlight is not taken for the page’s answer to a click', async ({ extension, page, site }) => {
  await site();
  // The panel's highlight may come or go at any moment. Here it comes at the worst one.
  await page.locator('#dead').evaluate((button) => {
    button.onclick = () => document.documentElement.append(document.createElement('sightkick-overlay'));
  });
  expect(await extension.call(page, 'press_dead')).toMatchObject({
    ok: false,
    message: expect.stringContaining('the page did nothing in answer'),
  });
});
