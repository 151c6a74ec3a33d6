import { callAcrossLoad, callTool, toolNames } from '../support/agent';
import { INSECURE_HOST } from '../support/browser';
import { layerOf } from '../support/layer';
import { runtimeScript } from '../support/runtime';
import { expect, test } from '../support/test';
import { counterLayer, counterPage, HOME_TOOLS } from './counter';
import { createShop, shopLayer, textsOf } from './shop';

// No layer is enabled in these tests, so the extension puts nothing in the pages.
const HEAD = '<script src="/ir.js"></script><script src="/runtime.js"></script>';
const scripts = ({ ir }) => ({
  '/ir.js': `window.__sightkick_ir = ${JSON.stringify(ir)}`,
  '/runtime.js': runtimeScript(),
});

for (const [host, polyfilled] of [
  ['localhost', false],
  [INSECURE_HOST, true],
]) {
  test(`loaded first, it reads the global IR and follows routes (polyfilled: ${polyfilled})`, async ({
    page,
    serve,
  }) => {
    const origin = await serve({ '*': counterPage(HEAD), ...scripts(counterLayer()) });
    await page.goto(origin.replace('localhost', host));
    await expect.poll(() => toolNames(page)).toEqual(HOME_TOOLS);
    expect(await page.evaluate(() => [__sightkick.polyfilled, __sightkick.ir.name])).toEqual([
      polyfilled,
      'counter',
    ]);
    expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });
    expect(await page.evaluate(() => __sightkick.call('on_b'))).toEqual({ ok: true, value: '1' });
    expect(await page.evaluate(() => __sightkick.call('nope'))).toEqual({
      ok: false,
      message: 'unknown tool "nope"',
      url: page.url(),
    });
    expect(await callTool(page, 'leave')).toEqual({ ok: true, value: 'left' });
    expect(await page.evaluate(() => __sightkick.tools().map(({ name }) => name))).toEqual([
      'add',
      'on_b',
      'slow',
    ]);
  });
}

test('loaded late, and twice, it takes an IR and refuses one that it cannot run', async ({ page, serve }) => {
  await page.goto(await serve({ '*': counterPage() }));
  await page.addScriptTag({ content: runtimeScript() });
  await page.addScriptTag({ content: runtimeScript() });
  const { ir } = counterLayer();
  const load = (text) => page.evaluate((text) => __sightkick.load(JSON.parse(text)), text);
  const text = JSON.stringify(ir);
  await load(text);
  await expect(load(text.replace('"version":1', '"version":2'))).rejects.toThrow('unknown version 2');
  await expect(load(text.replace('"click"', '"teleport"'))).rejects.toThrow('unknown op "teleport"');
  await expect(load(text.replace('"kind":"text"', '"kind":"smell"'))).rejects.toThrow(
    'unknown extractor "smell"',
  );
  await page.evaluate(() => __sightkick.refresh());
  await expect.poll(() => toolNames(page)).toEqual(HOME_TOOLS);
  expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });
});

test('a run crosses a page load, and its secret is not stored', async ({ page, serve }) => {
  const spy = `<script>addEventListener('pagehide', () => (localStorage.seen = JSON.stringify(sessionStorage)))</script>`;
  const shop = createShop({ head: HEAD + spy });
  await page.goto(`${await serve({ '*': shop.handler, ...scripts(shopLayer()) })}/notes`);
  const loaded = page.waitForEvent('load');
  expect((await callAcrossLoad(page, 'post', { note: 'one', key: 'hunter2' })).pending).toBe(true);
  await loaded;
  expect(textsOf(await callTool(page, 'sightkick_result'))).toEqual(['one']);
  expect(shop.posts).toEqual(['one']);
  const stored = await page.evaluate(() => localStorage.seen);
  expect(stored).toContain('sightkick:run');
  expect(stored).not.toContain('hunter2');
});

test('a run acts on both sides of two page loads', async ({ page, serve }) => {
  const shop = createShop({ head: HEAD });
  await page.goto(await serve({ '*': shop.handler, ...scripts(shopLayer()) }));
  expect((await callAcrossLoad(page, 'go_and_post', { note: 'one' })).pending).toBe(true);
  await page.getByText('one').waitFor();
  expect(textsOf(await callTool(page, 'sightkick_result'))).toEqual(['one']);
  expect(shop.posts).toEqual(['one']);
  await expect.poll(() => toolNames(page)).not.toContain('sightkick_result');
});

const BROKEN_STORAGE = `<script>Storage.prototype.setItem = () => { throw new Error('full') }</script>`;

for (const [title, head, param, cause] of [
  ['still needs a secret', '', 'password', '"password" is still needed'],
  ['has nowhere to wait', BROKEN_STORAGE, 'note', 'no sessionStorage'],
]) {
  test(`a run that ${title} ends as its page is left`, async ({ page, serve }) => {
    const steps = [{ click: { query: 'Notes' } }, { fill: { query: 'Note', value: `{{${param}}}` } }];
    const layer = layerOf({
      components: { Notes: '#notes', Note: '#note' },
      tools: [{ name: 'write', params: [{ name: param }], steps }],
    });
    await page.goto(await serve({ '*': createShop({ head: HEAD + head }).handler, ...scripts(layer) }));
    const { ok, message } = await callAcrossLoad(page, 'write', { [param]: 'hunter2' });
    expect([ok, message]).toEqual([false, expect.stringContaining(cause)]);
    expect(message).toContain("Already run: step 1 (click 'Notes')");
    await page.waitForURL('**/notes');
    await expect.poll(() => toolNames(page)).toEqual(['write']);
    await expect(page.locator('#note')).toHaveValue('');
  });
}

test('a name that the page has taken is reported in the console', async ({ page, serve }) => {
  const own = `<script>document.modelContext.registerTool({ name: 'add', description: 'Own', execute: () => ({ own: true }) })</script>`;
  const logged = page.waitForEvent('console', (line) =>
    line.text().includes('Sightkick cannot register add'),
  );
  await page.goto(await serve({ '*': counterPage(own + HEAD), ...scripts(counterLayer()) }));
  await logged;
  expect(await callTool(page, 'add')).toEqual({ own: true });
  expect(await callTool(page, 'leave')).toEqual({ ok: true, value: 'left' });
});
