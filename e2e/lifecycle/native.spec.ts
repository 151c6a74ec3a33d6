import { callTool, toolNames } from '../support/agent';
import { INSECURE_HOST } from '../support/browser';
import { expect, test } from '../support/test';
import { counterLayer, counterPage } from './counter';
import { surfaceCases } from './surface-cases';

surfaceCases('native');

test('plain http, which has no native WebMCP, gets the polyfill', async ({ extension, page, serve }) => {
  const origin = (await serve({ '/': counterPage() })).replace('localhost', INSECURE_HOST);
  await extension.enable(counterLayer(), origin);
  await page.goto(origin);
  expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });
  expect((await extension.commands.tabStatus(await extension.tabId(page))).surface).toBe('polyfill');
});

test('a page that WebMCP refuses still has tools for our own callers', async ({ extension, page, serve }) => {
  const origin = await serve({ '/': counterPage() }, { 'origin-agent-cluster': '?0' });
  await extension.enable(counterLayer(), origin);
  await page.goto(origin);
  expect(await extension.call(page, 'add')).toEqual({ ok: true, value: '1' });
  expect(await page.evaluate(() => '__sightkickPolyfill' in document.modelContext)).toBe(false);
});

test('asking for the tools while pages come and go does not crash the browser', async ({
  extension,
  page,
  serve,
}) => {
  const origin = await serve({ '*': counterPage() });
  const origins = [origin, origin, origin.replace('localhost', '127.0.0.1')];
  await extension.enable(counterLayer(), ...origins);
  const tabId = await extension.tabId(page);
  let isBrowsing = true;
  const asking = (async () => {
    while (isBrowsing) await extension.commands.tabStatus(tabId, { attach: true });
  })();
  for (let i = 0; i < 24; i++) await page.goto(`${origins[i % 3]}/?${i}`);
  isBrowsing = false;
  await asking;
  expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });
});

test("nothing goes around a site's policy", async ({ extension, page, serve }) => {
  const origin = await serve({ '/': counterPage() }, { 'permissions-policy': 'tools=()' });
  await extension.enable(counterLayer(), origin);
  await page.goto(origin);
  const { offered, absent } = await extension.commands.tabStatus(await extension.tabId(page));
  expect(offered).toEqual([]);
  expect(absent).toContainEqual(expect.objectContaining({ name: 'add', reason: 'policy' }));
  expect(await toolNames(page).catch(() => [])).toEqual([]);
  for (const via of ['webmcp', 'real']) {
    expect((await extension.call(page, 'add', {}, { via })).message).toContain(
      'The site does not allow tools',
    );
  }
});
