import { MASK } from '../../src/ir/secrets';
import { layerOf } from '../support/layer';
import { expect, test as base } from '../support/test';

const fillTool = (name, param) => ({
  ...{ name, description: 'Fills.', params: [param] },
  steps: [{ fill: { query: 'Field', value: `{{${param.name}}}`, timeout_ms: 100 } }],
});
const LAYER = {
  components: { Field: '#field' },
  tools: [fillTool('enter', { name: 'word' }), fillTool('plain', { name: 'token', secret: false })],
};
const PAGES = {
  '/': '<p>Nothing yet',
  '/hidden': '<input id="field" type="password">',
  '/named': '<input id="field" name="token">',
};

const test = base.extend({
  site: async ({ extension, page, serve }, use) => {
    const origin = await serve(PAGES);
    await extension.enable(layerOf(LAYER), origin);
    await use({
      callOn: (path, name, args) => page.goto(origin + path).then(() => extension.call(page, name, args)),
      runs: async () => extension.commands.listRuns(await extension.tabId(page)),
    });
  },
});

test('once a param proves secret, it is masked in the runs before and after', async ({ extension, site }) => {
  await site.callOn('/', 'enter', { word: 'hunter-before' });
  await site.callOn('/hidden', 'enter', { word: 'hunter-during' });
  await site.callOn('/', 'enter', { word: 'hunter-after' });
  expect(await site.runs()).toMatchObject(Array(3).fill({ args: { word: MASK }, secrets: ['word'] }));
  const worker = await extension.serviceWorker();
  const stored = () => worker.evaluate(async () => JSON.stringify(await chrome.storage.session.get(null)));
  await expect.poll(stored).not.toContain('hunter');
});

test("`secret: false` yields to a password field, and not to a field's name", async ({ site }) => {
  await site.callOn('/named', 'plain', { token: 'ETH' });
  expect(await site.runs()).toMatchObject([{ args: { token: 'ETH' } }]);
  await site.callOn('/hidden', 'plain', { token: 'hunter2' });
  expect((await site.runs())[1].args).toEqual({ token: MASK });
});

test("the password of a page's own form is masked", async ({ extension, page, serve }) => {
  const origin = await serve({
    '/': `<form toolname="log_in" tooldescription="Logs in." toolautosubmit
      onsubmit="event.preventDefault(); event.respondWith(Promise.resolve('Hi ' + this.word.value))">
      <input name="user"><input name="word" type="password"><button>Go</button></form>`,
  });
  await extension.enable(layerOf(LAYER), origin);
  await page.goto(origin);
  const tabId = await extension.tabId(page);
  const listed = async () => (await extension.commands.tabStatus(tabId)).offered;
  await expect.poll(listed).toContainEqual(expect.objectContaining({ name: 'log_in', secrets: ['word'] }));
  expect((await extension.call(page, 'log_in', { user: 'ada', word: 'hunter2' })).value).toBe('Hi hunter2');
  expect(await extension.commands.listRuns(tabId)).toMatchObject([
    { args: { user: 'ada', word: MASK }, envelope: { value: `Hi ${MASK}` } },
  ]);
});

test("a snapshot holds none of the server's tokens", async ({ extension, page, serve }) => {
  const origin = await serve({
    '/': `<meta name="csrf-token" content="LEAK-from-the-meta"><script>document.cookie = 'XSRF-TOKEN=LEAK-from-a-cookie'</script>
      <body hx-headers='{"X-CSRFToken": "LEAK-in-json", "Accept": "text/html"}' data-csrf="LEAK-named">
      <input type="hidden" name="csrfmiddlewaretoken" value="LEAK-from-a-field">
      <a href="/delete?id=7&_wpnonce=LEAK-in-url" onclick="post({ _csrf: 'LEAK-in-script' })">Delete</a>
      <p data-a="LEAK-from-the-meta" data-b="x LEAK-from-a-field" data-c="LEAK-from-a-cookie">Hello</p>`,
  });
  const layerId = await extension.enable(layerOf(LAYER), origin);
  await page.goto(origin);
  const snapshot = JSON.stringify(await extension.commands.capturePage(await extension.tabId(page), layerId));
  expect(snapshot).not.toContain('LEAK');
  for (const kept of ['/delete?id=7&', 'text/html', 'csrfmiddlewaretoken']) expect(snapshot).toContain(kept);
});
