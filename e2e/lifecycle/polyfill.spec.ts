import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { callAcrossLoad, callTool, toolNames } from '../support/agent';
import { ROOT } from '../support/browser';
import { expect, test } from '../support/test';
import { counterLayer, counterPage, HOME_TOOLS, watchErrors } from './counter';
import { createShop, shopLayer, textsOf } from './shop';
import { surfaceCases } from './surface-cases';

test.use({ native: false });

surfaceCases('polyfill');

test('the polyfill takes a bare name and arguments as JSON, and carries a run across a load', async ({
  extension,
  page,
  serve,
}) => {
  const origin = await serve(createShop().handler);
  await extension.enable(shopLayer(), origin);
  await page.goto(origin);
  await expect.poll(() => toolNames(page)).toContain('search');
  const refused = await page.evaluate(() => document.modelContext.executeTool({ name: 'search' }, '{"q":7}'));
  expect(JSON.parse(refused)).toEqual({ ok: false, message: 'argument "q" must be a string' });
  expect((await callAcrossLoad(page, 'search', { q: 'tea' })).pending).toBe(true);
  await page.waitForURL(/q=tea/);
  expect(textsOf(await callTool(page, 'sightkick_result'))).toEqual(['tea 0', 'tea 1']);
});

const THEIRS = readFileSync(join(ROOT, 'node_modules/@mcp-b/webmcp-polyfill/dist/index.iife.js'), 'utf8');
const OWN_TOOL = `document.modelContext.registerTool({ name: 'own', description: 'Own', execute: () => ({ content: [{ type: 'text', text: 'hi' }] }) })`;

for (const [order, before, surface] of [
  ['before ours', '', 'page-polyfill'],
  ['after ours', '', 'polyfill'],
  ['over ours', '<script>delete Document.prototype.modelContext</script>', 'page-polyfill'],
]) {
  test(`a page's own polyfill, loaded ${order}`, async ({ extension, page, serve }) => {
    const head = `${before}<script src="/theirs.js"></script><script>${OWN_TOOL}</script>`;
    const origin = await serve({ '*': counterPage(head), '/theirs.js': THEIRS });
    const errors = await watchErrors(page);
    if (order === 'before ours') await page.goto(origin);
    await extension.enable(counterLayer(), origin);
    if (order !== 'before ours') await page.goto(origin);

    await expect.poll(() => toolNames(page)).toEqual([...HOME_TOOLS, 'own'].sort());
    expect((await extension.commands.tabStatus(await extension.tabId(page))).surface).toBe(surface);
    expect(await extension.call(page, 'own')).toEqual({ ok: true, value: 'hi' });
    expect(await extension.call(page, 'add')).toEqual({ ok: true, value: '1' });
    const left = await page.evaluate(async () => {
      const leave = (await document.modelContext.getTools()).find(({ name }) => name === 'leave');
      return document.modelContext.executeTool(leave, '{}');
    });
    expect(JSON.parse(left)).toEqual({ ok: true, value: 'left' });
    await expect.poll(() => toolNames(page)).toEqual(['add', 'on_b', 'own', 'slow']);
    expect(errors).toEqual([]);
  });
}
