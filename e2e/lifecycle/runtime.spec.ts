import { callAcrossLoad, callTool, toolNames } from '../support/agent';
import { INSECURE_HOST } from '../support/browser';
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
    expect(await toolNames(page)).toEqual(HOME_TOOLS);
    expect(await page.evaluate(() => [__sightkick.polyfilled, __sightkick.ir.name])).toEqual([
      polyfilled,
      'counter',
    ]);
    expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });
    expect(await page.evaluate(() => __sightkick.call('on_b'))).toEqual({ ok: true, value: '1' });
    expect(await page.evaluate(() => __sightkick.call('nope'))).toEqual({
      ok: false,
      message: 'unknown tool "nope"',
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
  await expect(load(text.replace('"click"', '"hover"'))).rejects.toThrow('unknown op "hover"');
  await expect(load(text.replace('"kind":"text"', '"kind":"smell"'))).rejects.toThrow(
    'unknown extractor "smell"',
  );
  await page.evaluate(() => __sightkick.refresh());
  expect(await toolNames(page)).toEqual(HOME_TOOLS);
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
