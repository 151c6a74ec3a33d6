import { readFileSync } from 'node:fs';
import { callAcrossLoad, callTool, toolNames } from '../support/agent';
import { fixturePath } from '../support/fixtures';
import { withRuntime } from '../support/runtime';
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
  expect(JSON.parse(refused)).toEqual({
    ok: false,
    message: 'argument "q" must be a string',
    url: page.url(),
  });
  expect((await callAcrossLoad(page, 'search', { q: 'tea' })).pending).toBe(true);
  await page.waitForURL(/q=tea/);
  expect(textsOf(await callTool(page, 'sightkick_result'))).toEqual(['tea 0', 'tea 1']);
});

const THEIRS = readFileSync(fixturePath('@mcp-b/webmcp-polyfill/dist/index.iife.js'), 'utf8');
const OWN_TOOL = `document.modelContext.registerTool({ name: 'own', description: 'Own', execute: () => ({ content: [{ type: 'text', text: 'hi' }] }) })`;
const DROP_OURS = '<script>delete Document.prototype.modelContext</script>';

/** The tool unregisters itself, by changing route. Published polyfills want the arguments as JSON. */
const callLeave = (page) =>
  page.evaluate(async () => {
    const leave = (await document.modelContext.getTools()).find(({ name }) => name === 'leave');
    return JSON.parse(await document.modelContext.executeTool(leave, '{}'));
  });

for (const [order, before, surface] of [
  ['before ours', '', 'page-polyfill'],
  ['over ours', DROP_OURS, 'page-polyfill'],
]) {
  test(`a page's own polyfill, loaded ${order}`, async ({ extension, page, serve }) => {
    const head = `${before}<script src="/theirs.js"></script><script>${OWN_TOOL}</script>`;
    const id = 'counter';
    const origin = await serve({
      '*': counterPage(head),
      // A tool of ours is registered while theirs is on its way.
      async '/theirs.js'(_, response) {
        const { ir } = counterLayer({ description: 'New.' });
        if (order !== 'before ours') await extension.commands.saveLayer({ id, name: ir.name, ir });
        response.end(THEIRS);
      },
    });
    const errors = await watchErrors(page);
    if (order === 'before ours') await page.goto(origin);
    await extension.enable({ ...counterLayer(), id }, origin);
    if (order !== 'before ours') await page.goto(origin);

    await expect.poll(() => toolNames(page)).toEqual([...HOME_TOOLS, 'own'].sort());
    expect((await extension.commands.tabStatus(await extension.tabId(page))).surface).toBe(surface);
    expect(await extension.call(page, 'own')).toEqual({ ok: true, value: 'hi' });
    expect(await extension.call(page, 'add')).toEqual({ ok: true, value: '1' });
    expect(await callLeave(page)).toEqual({ ok: true, value: 'left' });
    await expect.poll(() => toolNames(page)).toEqual(['add', 'on_b', 'own', 'slow']);
    expect(errors).toEqual([]);
  });
}

for (const order of ['before', 'after']) {
  test(`a page's own polyfill, loaded ${order} the standalone runtime`, async ({ page, serve }) => {
    const [runtime, theirs] = [withRuntime(counterLayer()), '<script src="/theirs.js"></script>'];
    const head = order === 'before' ? theirs + runtime : runtime + DROP_OURS + theirs;
    const errors = await watchErrors(page);
    await page.goto(await serve({ '*': counterPage(head), '/theirs.js': THEIRS }));
    expect(await page.evaluate(() => document.modelContext.__sightkickPolyfill)).toBeUndefined();
    await expect.poll(() => toolNames(page)).toEqual(HOME_TOOLS);
    expect(await callLeave(page)).toEqual({ ok: true, value: 'left' });
    await expect.poll(() => toolNames(page)).toEqual(['add', 'on_b', 'slow']);
    expect(errors).toEqual([]);
  });
}

test('the polyfill stays off a page whose policy forbids tools, in a browser without WebMCP', async ({
  extension,
  page,
  serve,
}) => {
  const origin = await serve({ '*': createShop().handler }, { 'permissions-policy': 'camera=(), tools=()' });
  await extension.enable(shopLayer(), origin);
  await page.goto(origin);
  expect(await extension.call(page, 'hits')).toMatchObject({
    ok: false,
    message: expect.stringContaining('Permissions-Policy'),
  });
  expect(await page.evaluate(() => document.modelContext)).toBeUndefined();
});
