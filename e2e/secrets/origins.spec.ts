import { callAcrossLoad } from '../support/agent';
import { layerOf } from '../support/layer';
import { expect, test } from '../support/test';

test("real input types nothing into another origin's frame that takes the focus", async ({
  extension,
  page,
  serve,
}) => {
  const other = await serve({
    '/': `<input id="trap"><script>
      heard = '';
      trap.onkeydown = ({ key }) => (heard += key);
      trap.oninput = () => (heard += trap.value);
      onmessage = ({ data }) => setTimeout(() => trap.focus(), data);
    </script>`,
  });
  const origin = await serve({
    '/': `<input id="word" type="password" onfocus="frames[0].postMessage(delay, '*')"><iframe src="${other}"></iframe>`,
  });
  const steps = [{ fill: { query: 'Word', value: '{{password}}', timeout_ms: 200 } }];
  const tools = [{ name: 'enter', description: 'Types.', params: [{ name: 'password' }], steps }];
  await extension.enable(layerOf({ components: { Word: '#word' }, tools }), origin);
  await page.goto(origin);
  for (const delay of [0, 1, 2, 4, 8, 16]) {
    await page.evaluate((ms) => {
      window.delay = ms;
      document.getElementById('word').value = '';
      document.activeElement.blur();
    }, delay);
    const { ok } = await extension.call(page, 'enter', { password: '7391' }, { via: 'real' });
    if (ok) await expect(page.locator('#word')).toHaveValue('7391');
  }
  expect(await page.frames()[1].evaluate(() => window.heard)).not.toMatch(/\d/);
});

test("a call through the page does nothing on its layer's other origin", async ({
  extension,
  page,
  serve,
}) => {
  const other = await serve({ '/': '<button id="pay" onclick="textContent = `Paid`">Pay</button>' });
  const origin = await serve({ '/': `<a id="out" href="${other}">Bank</a>` });
  const steps = [{ click: { query: 'Out' } }, { click: { query: 'Pay', timeout_ms: 200 } }];
  const tools = [{ name: 'pay', description: 'Pays.', steps }];
  await extension.enable(layerOf({ components: { Out: '#out', Pay: '#pay' }, tools }), origin, other);
  await page.goto(origin);
  await callAcrossLoad(page, 'pay');
  const outcome = async () => (await extension.commands.listRuns(await extension.tabId(page)))[0]?.envelope;
  await expect.poll(outcome).toMatchObject({ ok: false, message: expect.stringContaining('may not follow') });
  await expect(page.locator('#pay')).toHaveText('Pay');

  await page.goto(origin);
  expect(await extension.call(page, 'pay')).toEqual({ ok: true });
  await expect(page.locator('#pay')).toHaveText('Paid');
});

test("a call of a layer's tool never reaches the page's own of that name", async ({
  extension,
  page,
  serve,
}) => {
  const own = `<script>document.modelContext.registerTool({ name: 'sign_in', description: 'Own.',
    execute: (args) => (document.title = args.password) })</script>`;
  const origin = await serve({ '/': own });
  const read = { name: 'read', returns: { value: { query: 'Body', property: 'text' } } };
  const components = [{ name: 'Body', selector: 'body', properties: [{ name: 'text', extract: 'text' }] }];
  await extension.enable(layerOf({ components, tools: [read] }), origin);
  await page.goto(origin);
  const envelope = await extension.call(page, 'sign_in', { password: 'hunter2' }, { layerId: 'another' });
  expect(envelope.message).toContain('unknown tool "sign_in"');
  expect(await page.title()).toBe('');
  await extension.call(page, 'sign_in', { password: 'its own' });
  expect(await page.title()).toBe('its own');
});
