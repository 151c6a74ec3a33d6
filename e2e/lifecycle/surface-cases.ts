/** What must hold on native WebMCP and on the polyfill alike. */
import { callTool, toolNames } from '../support/agent';
import { expect, test } from '../support/test';
import { counterLayer, counterPage, HOME_TOOLS, showLate, watchErrors } from './counter';

const OWN_TOOL = `window.own = new AbortController();
  document.modelContext.registerTool({ name: 'add', description: 'Own', execute: () => ({ ok: true, value: 'own' }) }, { signal: own.signal })`;

const FORM_TOOLS = `<form toolname="order" tooldescription="Order." toolautosubmit id="order">
    <label>Dish <input name="dish" required></label> <input type="number" name="elements" min="1" toolparamdescription="How many">
    <input type="checkbox" name="hot"> <input type="hidden" name="table" value="7">
    <input type="radio" name="size" value="s" checked><input type="radio" name="size" value="l">
    <select name="sides" multiple><option value="r">Rice<option selected>Bread</select>
  </form>
  <form toolname="pay" tooldescription="Pay." id="pay"><input name="tip"><button>Pay</button></form>
  <script>
    addEventListener('submit', (event) => {
      event.preventDefault();
      if (event.agentInvoked) event.respondWith(Promise.resolve({ ok: true, value: String(new URLSearchParams(new FormData(event.target))) }));
    });
  </script>`;

export function surfaceCases(surface) {
  let origin;
  let layerId;
  let errors;
  const statusOf = async (extension, page) => extension.commands.tabStatus(await extension.tabId(page));
  const expectTools = (page, names) => expect.poll(() => toolNames(page)).toEqual(names);

  test.describe(surface, () => {
    test.beforeEach(async ({ extension, page, serve }) => {
      origin = await serve({
        '*': counterPage(),
        '/own': counterPage(`<script>${OWN_TOOL}</script>`),
        '/forms': FORM_TOOLS,
      });
      errors = await watchErrors(page);
      await page.goto(origin);
      layerId = await extension.enable(counterLayer(), origin);
      await expectTools(page, HOME_TOOLS);
    });
    test.afterEach(() => expect(errors).toEqual([]));

    test('tools appear with no reload, stay across loads and tabs, and go when disabled', async ({
      extension,
      page,
    }) => {
      expect(await statusOf(extension, page)).toMatchObject({ connection: 'connected', surface });
      expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });
      await page.reload();
      await expectTools(page, HOME_TOOLS);
      const second = await extension.context.newPage();
      await second.goto(`${origin}/b`);
      await expectTools(second, ['add', 'on_b', 'slow']);
      const [onB] = await second.evaluate(async () =>
        (await document.modelContext.getTools()).slice(1).map((tool) => tool.annotations),
      );
      expect(onB).toMatchObject({ readOnlyHint: true, untrustedContentHint: true });
      const worker = await extension.serviceWorker();
      const tabId = await extension.tabId(second);
      await expect
        .poll(() => worker.evaluate((tabId) => chrome.action.getBadgeText({ tabId }), tabId))
        .toBe('3');
      await extension.commands.setEnabled(layerId, origin, false);
      await expectTools(page, []);
      await expectTools(second, []);
      await page.reload();
      expect(await statusOf(extension, page)).toMatchObject({ connection: 'no-script' });
    });

    test('the tools are there for an agent that looks once, at load', async ({ page }) => {
      await page.addInitScript(() =>
        addEventListener('load', () => (window.seen = document.modelContext.getTools())),
      );
      for (let visit = 0; visit < 3; visit++) {
        await page.goto(`${origin}/?${visit}`);
        expect(await page.evaluate(async () => (await window.seen).map(({ name }) => name))).toEqual(
          HOME_TOOLS,
        );
      }
    });

    test('tools follow pushState, navigation.navigate(), the hash and the back button', async ({ page }) => {
      await page.evaluate(() => history.pushState(null, '', '/b'));
      await expectTools(page, ['add', 'on_b', 'slow']);
      await page.evaluate(() => {
        navigation.addEventListener('navigate', (event) => event.intercept(), { once: true });
        navigation.navigate('/');
      });
      await expectTools(page, HOME_TOOLS);
      await page.evaluate(() => (location.hash = '#/tab/7'));
      await expectTools(page, ['add', 'leave', 'on_tab', 'slow']);
      await page.evaluate(() => history.back());
      await expectTools(page, HOME_TOOLS);
    });

    test('a tool that unregisters itself by changing route delivers its result', async ({ page }) => {
      expect(await callTool(page, 'leave')).toEqual({ ok: true, value: 'left' });
      await expectTools(page, ['add', 'on_b', 'slow']);
    });

    test('a page from the back/forward cache has the changes that it missed', async ({ extension, page }) => {
      await page.evaluate(() => (window.isCached = true));
      await page.goto(`${origin}/b`);
      await extension.commands.saveLayer({
        id: layerId,
        name: 'counter',
        ir: counterLayer({ description: 'New.' }).ir,
      });
      await page.goBack({ waitUntil: 'commit' });
      const descriptions = async () =>
        (await statusOf(extension, page)).offered.map((tool) => tool.description);
      await expect
        .poll(descriptions)
        .toEqual([expect.stringMatching(/^New\./), expect.anything(), expect.anything()]);
      expect(await page.evaluate(() => window.isCached)).toBe(true);
      expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });
    });

    test('five saves at once leave the last, once', async ({ extension, page }) => {
      const save = (n) =>
        extension.commands.saveLayer({
          id: layerId,
          name: 'counter',
          ir: counterLayer({ description: `v${n}` }).ir,
        });
      await Promise.all([1, 2, 3, 4, 5].map(save));
      await expect.poll(async () => (await statusOf(extension, page)).offered[0]?.description).toMatch(/^v5/);
      await expectTools(page, HOME_TOOLS);
      expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });
    });

    test('of two layers with one tool name, the first keeps it', async ({ extension, page }) => {
      const other = await extension.enable(counterLayer({ name: 'other' }), origin);
      await expect
        .poll(async () => (await statusOf(extension, page)).absent)
        .toContainEqual({
          name: 'add',
          layerId: other,
          reason: 'clash',
          detail: 'The layer "counter" has a tool with this name.',
        });
      await expectTools(page, HOME_TOOLS);
      await extension.commands.removeLayer(layerId);
      await expect
        .poll(async () => (await statusOf(extension, page)).offered.map((tool) => tool.layerId))
        .toEqual([other, other, other]);
    });

    for (const when of ['before', 'after']) {
      test(`the page keeps a name that it registers ${when} us`, async ({ extension, page }) => {
        if (when === 'before') await page.goto(`${origin}/own`);
        else await page.evaluate(OWN_TOOL);
        await expect
          .poll(async () => (await statusOf(extension, page)).absent)
          .toContainEqual(expect.objectContaining({ name: 'add', reason: 'clash' }));
        await expect
          .poll(async () => (await toolNames(page)).filter((name) => name === 'add'))
          .toHaveLength(1);
        expect(await extension.call(page, 'add')).toEqual({ ok: true, value: 'own' });
        await page.evaluate(() => window.own.abort());
        await expect.poll(async () => (await statusOf(extension, page)).offered[0]?.layerId).toBe(layerId);
        expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });
      });
    }

    test('50 calls at once take turns, and all reach the history', async ({ extension, page }) => {
      const values = await page.evaluate(async () => {
        const [add] = await document.modelContext.getTools();
        const results = await Promise.all(
          Array.from({ length: 50 }, () => document.modelContext.executeTool(add, { toString: () => '{}' })),
        );
        return results.map((result) => Number(JSON.parse(result).value));
      });
      expect(values).toEqual(Array.from({ length: 50 }, (_, i) => i + 1));
      const ended = async () =>
        (await extension.commands.listRuns(await extension.tabId(page))).filter((run) => run.envelope?.ok);
      await expect.poll(ended).toHaveLength(50);
    });

    test('a cancel in the middle of a wait ends the run, and frees its turn', async ({ extension, page }) => {
      const isOld =
        surface === 'native' && !(await page.evaluate(() => 'ontoolcancel' in document.modelContext));
      test.skip(isOld, 'Chromium 150 does not tell a tool that its call was aborted');
      const tabId = await extension.tabId(page);
      const waiting = () =>
        expect
          .poll(async () => (await extension.commands.listRuns(tabId)).at(-1)?.trace[0]?.outcome)
          .toBe('running');
      await page.evaluate(async () => {
        window.abort = new AbortController();
        const slow = (await document.modelContext.getTools()).at(-1);
        document.modelContext
          .executeTool(slow, { toString: () => '{}' }, { signal: window.abort.signal })
          .catch(() => {});
      });
      await waiting();
      await page.evaluate(() => window.abort.abort());
      await expect
        .poll(async () => (await extension.commands.listRuns(tabId))[0].envelope?.message)
        .toContain('cancelled by the caller');

      const running = extension.call(page, 'slow', {}, { runId: `cancel-${surface}` });
      await waiting();
      await extension.commands.cancelRun(tabId, `cancel-${surface}`);
      expect(await running).toEqual({
        ok: false,
        message: "step 1 (wait_for 'Late'): cancelled. No earlier step had run.",
        url: page.url(),
      });
      await showLate(page);
      expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });
    });

    test("a page's forms are tools", async ({ extension, page }) => {
      await page.goto(`${origin}/forms`);
      const formTools = async () =>
        (await statusOf(extension, page)).offered.filter(({ name }) => /order|pay/.test(name));
      await expect.poll(formTools).toHaveLength(2);
      const [{ inputSchema }] = await formTools();
      expect(Object.keys(inputSchema.properties)).toEqual(['dish', 'elements', 'hot', 'size', 'sides']);
      expect(inputSchema).toMatchObject({
        required: ['dish'],
        properties: {
          dish: { type: 'string', description: 'Dish' },
          elements: { type: 'number', minimum: 1, description: 'How many' },
          hot: { type: 'boolean' },
          size: { enum: ['s', 'l'] },
          sides: { type: 'array', items: { enum: ['r', 'Bread'] } },
        },
      });

      for (const args of [
        {},
        { dish: 'a', size: 'xl' },
        { dish: 'a', elements: 'two' },
        { dish: 'a', table: '8' },
      ])
        await expect(callTool(page, 'order', args)).rejects.toThrow();
      expect(
        await callTool(page, 'order', { dish: 'Dal', elements: 2, hot: true, size: 'l', sides: ['r'] }),
      ).toEqual({
        ok: true,
        value: 'dish=Dal&elements=2&hot=on&table=7&size=l&sides=r',
      });

      const paid = callTool(page, 'pay', { tip: '5' });
      await expect(page.getByRole('button')).toBeFocused();
      await page.getByRole('button').click();
      expect(await paid).toEqual({ ok: true, value: 'tip=5' });

      await page.locator('#pay').evaluate((form) => form.remove());
      await expect.poll(formTools).toHaveLength(1);
    });

    test('read-only and paused take tools away, from real input too', async ({ extension, page }) => {
      await page.evaluate(() => history.pushState(null, '', '/b'));
      await extension.commands.setReadOnly(origin, true);
      await expectTools(page, ['on_b']);
      expect((await extension.call(page, 'add', {}, { via: 'real' })).message).toContain(
        'limited to read-only tools',
      );
      await extension.commands.setPaused(true);
      await expectTools(page, []);
      await page.reload();
      expect(await extension.call(page, 'on_b')).toEqual({
        ok: false,
        message: 'Sightkick is paused',
        url: page.url(),
      });
      await extension.commands.setPaused(false);
      await expectTools(page, ['on_b']);
    });
  });
}
