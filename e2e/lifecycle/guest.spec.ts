/** A page that brings a published polyfill is the same with a layer as without. */
import { readFileSync } from 'node:fs';
import { callTool, toolNames } from '../support/agent';
import { fixturePath } from '../support/fixtures';
import { expect, test } from '../support/test';
import { counterLayer, counterPage, HOME_TOOLS, watchErrors } from './counter';

test.use({ native: false });

const POLYFILLS = {
  "MCP-B's": '@mcp-b/webmcp-polyfill/dist/index.iife.js',
  "MCP-B's version 4": 'mcp-b-polyfill-4/dist/index.iife.js',
  "MCP-B's with its server": '@mcp-b/global/dist/index.iife.js',
  "the W3C's": '@w3c/webmcp-polyfill/dist/polyfill.js',
};

/** As they are written, since their sources are laid out unlike their bundles. */
const MODULES = {
  "MCP-B's": ['@mcp-b/webmcp-polyfill', 'initializeWebMCPPolyfill'],
  "the W3C's": ['@w3c/webmcp-polyfill', 'installWebMCP'],
};

const FORM = '<form toolname="form_tool" tooldescription="A form"><input name="q"></form>';
const USE = `document.modelContext.registerTool({ name: 'own', description: 'Own', execute: ({ n }) => ({ ok: true, value: typeof n }) })`;

/** What a page's script can tell of the polyfill that it has. */
const traits = (page) =>
  page.evaluate(() => ({
    context: String(document.modelContext),
    ours: '__sightkickPolyfill' in document.modelContext,
    alias: 'modelContext' in navigator,
    interface: typeof window.ModelContext,
    respondWith: 'respondWith' in SubmitEvent.prototype,
    chain: Object.getPrototypeOf(Document.prototype) === Node.prototype,
  }));

/** `open` loads the page and its polyfill, first with no layer and then with one. */
async function expectSameWithLayer({ extension, page }, origin, open) {
  const errors = await watchErrors(page);
  await open(false);
  await expect.poll(() => toolNames(page)).toContain('own');
  const alone = { traits: await traits(page), tools: await toolNames(page) };

  await page.goto('about:blank');
  await extension.enable(counterLayer(), origin);
  await open(true);
  await expect.poll(() => toolNames(page)).toEqual([...HOME_TOOLS, ...alone.tools].sort());
  expect(await traits(page)).toEqual(alone.traits);
  expect(await extension.call(page, 'own', { n: 1 })).toEqual({ ok: true, value: 'number' });
  expect(await extension.call(page, 'add')).toEqual({ ok: true, value: '1' });
  expect(await callTool(page, 'leave')).toEqual({ ok: true, value: 'left' });
  expect(errors).toEqual([]);
}

for (const [whose, file] of Object.entries(POLYFILLS)) {
  const scripts = { '/theirs.js': readFileSync(fixturePath(file)) };

  test(`${whose} polyfill, in the head`, async ({ extension, page, serve }) => {
    const head = `<script src="/theirs.js"></script><script>${USE}</script>`;
    const origin = await serve({ '*': counterPage(head) + FORM, ...scripts });
    await expectSameWithLayer({ extension, page }, origin, () => page.goto(origin));
  });

  test(`${whose} polyfill, after our tools are there`, async ({ extension, page, serve }) => {
    const origin = await serve({ '*': counterPage() + FORM, ...scripts });
    await expectSameWithLayer({ extension, page }, origin, async (hasLayer) => {
      await page.goto(origin);
      if (hasLayer) await expect.poll(() => toolNames(page)).toEqual([...HOME_TOOLS, 'form_tool'].sort());
      await page.addScriptTag({ url: '/theirs.js' });
      await page.evaluate(USE);
    });
  });
}

for (const [whose, [name, install]] of Object.entries(MODULES)) {
  test(`${whose} polyfill, as a module`, async ({ extension, page, serve }) => {
    const head = `<script type="module">import { ${install} } from '/index.js'; ${install}(); ${USE}</script>`;
    const origin = await serve({
      '/': counterPage(head) + FORM,
      '/favicon.ico': '',
      '*': ({ url }, response) =>
        response
          .writeHead(200, { 'content-type': 'text/javascript' })
          .end(readFileSync(fixturePath(name, 'dist', url))),
    });
    await expectSameWithLayer({ extension, page }, origin, () => page.goto(origin));
  });
}

test('a polyfill that is known only by the name of its file finds the place free', async ({
  extension,
  page,
  serve,
}) => {
  const origin = await serve({
    '/': counterPage('<script src="/webmcp-polyfill.js"></script>'),
    '/webmcp-polyfill.js': 'window.isFree = !document.modelContext',
  });
  await extension.enable(counterLayer(), origin);
  await page.goto(origin);
  expect(await page.evaluate(() => window.isFree)).toBe(true);
  expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });
});

test('ours stays for a page in which some other code reads isSecureContext', async ({
  extension,
  page,
  serve,
}) => {
  const bundle = `const has = 'modelContext' in document; window.canCopy = isSecureContext; /*${' '.repeat(400)}*/
    ${'\n'.repeat(10)} if (has && 'modelContext' in document && document instanceof Node) ${USE}`;
  const origin = await serve({ '/': counterPage(`<script>${bundle}</script>`) });
  await extension.enable(counterLayer(), origin);
  await page.goto(origin);
  await expect.poll(() => toolNames(page)).toEqual([...HOME_TOOLS, 'own'].sort());
  expect(await traits(page)).toMatchObject({ ours: true, chain: true });
});
