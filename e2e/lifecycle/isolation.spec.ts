import { callTool, toolNames } from '../support/agent';
import { expect, test } from '../support/test';
import { counterLayer, counterPage, HOME_TOOLS } from './counter';
import { shopLayer } from './shop';

// The polyfill's bridge is the widest surface that a page has.
test.use({ native: false });

/** The URLs of the extension's scripts that a page has run, in any world. */
async function extensionScripts(page) {
  const session = await page.context().newCDPSession(page);
  const urls = [];
  session.on('Debugger.scriptParsed', ({ url }) => url.startsWith('chrome-extension:') && urls.push(url));
  await session.send('Debugger.enable');
  await session.detach();
  return urls;
}

test("one port of localhost gets neither another's tools nor any script", async ({
  extension,
  page,
  serve,
}) => {
  const enabled = await serve({ '*': counterPage() });
  const other = await serve({ '/': `<iframe src="${enabled}"></iframe>` });
  await extension.enable(counterLayer(), enabled);
  await page.goto(other);
  expect(await extensionScripts(page)).toEqual([]);
  expect(await page.evaluate(() => 'modelContext' in document)).toBe(false);
  expect(await toolNames(page.frames()[1])).toEqual([]);
  await page.goto(enabled);
  await expect.poll(() => toolNames(page)).toEqual(HOME_TOOLS);
  expect(await extensionScripts(page)).toHaveLength(2);
});

test("a default port's pattern does not cover the host's other ports", async ({ extension, page, serve }) => {
  await extension.enable(counterLayer(), 'http://localhost');
  await page.goto(await serve({ '/': counterPage() }));
  expect(await extensionScripts(page)).toEqual([]);
  for (const origin of ['http://*.localhost', 'file:///', 'http://localhost/path']) {
    await expect(extension.enable(counterLayer(), origin)).rejects.toThrow('is not an http or https origin');
  }
});

test('the bridge gives a page its own tools by name, and nothing else', async ({
  extension,
  page,
  serve,
}) => {
  const origin = await serve({ '*': counterPage() });
  const foreignId = await extension.enable(shopLayer(), await serve({}));
  await extension.enable(counterLayer(), origin);
  await page.goto(origin);
  await expect.poll(() => toolNames(page)).toEqual(HOME_TOOLS);

  const forge = (detail) =>
    page.evaluate(
      (detail) =>
        new Promise((resolve) => {
          document.addEventListener('sightkick:settle', (event) => resolve(JSON.parse(event.detail.result)), {
            once: true,
          });
          document.dispatchEvent(new CustomEvent('sightkick:execute', { detail: { id: 1, ...detail } }));
        }),
      detail,
    );
  expect(await forge({ name: 'add', args: {}, via: 'real', caller: 'cli' })).toEqual({
    ok: true,
    value: '1',
  });
  expect(await page.evaluate(() => window.trusted)).toBe(false);
  expect(await forge({ name: 'add', args: { via: 'real' } })).toMatchObject({ ok: false });
  expect(await forge({ name: 'search', args: {}, layerId: foreignId })).toEqual({
    ok: false,
    message: 'search is not offered on this page',
    url: page.url(),
  });
  expect(await forge({ name: 'on_b', args: {} })).toEqual({
    ok: false,
    message: 'on_b is not offered on this page',
    url: page.url(),
  });

  await page.evaluate(() => document.dispatchEvent(new CustomEvent('sightkick:standDown')));
  expect(await callTool(page, 'add')).toEqual({ ok: true, value: '2' });

  const reach = await page.evaluate(async (id) => {
    const file = `chrome-extension://${id}/src/extension/content/isolated-world.js`;
    return {
      runtime: typeof chrome.runtime,
      storage: typeof chrome.storage,
      file: await fetch(file).then(
        () => true,
        () => false,
      ),
    };
  }, extension.id);
  expect(reach).toEqual({ runtime: 'undefined', storage: 'undefined', file: false });
});

test('even a content script gets no real input or worker command unasked', async ({
  extension,
  page,
  serve,
}) => {
  const origin = await serve({ '*': counterPage() });
  await extension.enable(counterLayer(), origin);
  await page.goto(origin);
  const tabId = await extension.tabId(page);
  expect(await extension.call(page, 'add', {}, { via: 'real', runId: 'granted' })).toEqual({
    ok: true,
    value: '1',
  });
  expect(await page.evaluate(() => window.trusted)).toBe(true);

  const worker = await extension.serviceWorker();
  const send = (message) =>
    worker.evaluate(
      async ([tabId, message]) => {
        const func = (request) => chrome.runtime.sendMessage(request);
        return (await chrome.scripting.executeScript({ target: { tabId }, func, args: [message] }))[0].result;
      },
      [tabId, message],
    );
  for (const runId of ['granted', 'made-up']) {
    const request = { channel: 'page', command: 'input', args: [runId, { type: 'text', text: 'x' }] };
    expect(await send(request)).toEqual({ error: 'real input was not granted to this run' });
  }
  expect((await send({ channel: 'worker', command: 'readLibrary', args: [] })).error).toContain(
    'not a command for this sender',
  );

  const isAttached = () =>
    worker.evaluate(
      (tabId) =>
        chrome.debugger.sendCommand({ tabId }, 'Page.getFrameTree').then(
          () => true,
          () => false,
        ),
      tabId,
    );
  await expect.poll(isAttached, 'the debugger detaches when idle').toBe(false);
});
