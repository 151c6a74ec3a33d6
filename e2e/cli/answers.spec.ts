import { chromium } from '@playwright/test';
import { ECHO_PAGE, readTool, tool, writeEchoApp } from './echo-app';
import { expect, freePort, test } from './test';

const SCRIPT = `<script>
  send.onclick = async () => (echo.textContent = await (await fetch('/pay')).text() + secret.value);
  trusted.hidden = true;
  trusted.textContent = 'x'.repeat(location.search.slice(1));
  document.modelContext.registerTool({ name: 'mute', description: 'Never answers.', execute: () => new Promise(() => {}) });
</script>`;

const pay = tool('pay', {
  params: [{ name: 'password' }],
  steps: [
    { fill: { query: 'Secret', value: '{{password}}' } },
    { click: { query: 'Send' } },
    { wait_for: { query: 'Echo[text^="Paid"]' } },
  ],
  returns: { value: { query: 'Echo', property: 'text' } },
});

test('every call gets one true answer', async ({ box, serve }) => {
  let whilePaying;
  let payments = 0;
  const origin = await serve({
    '/': ECHO_PAGE + SCRIPT,
    '/pay': async (_, response) => {
      await whilePaying();
      response.end(`Paid ${++payments} with `);
    },
  });
  writeEchoApp(box, 'app', origin, [pay, readTool('read', 'Trusted')]);
  const port = await freePort();
  await box.sightkick('browser', 'app', '--cdp-port', String(port));
  const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts();
  const page = context.pages().find((one) => one.url().startsWith(origin));
  const session = await context.newCDPSession(page);
  const callPay = () => box.call('app', 'pay', { password: 'hunter2' });
  const unknown = {
    ok: false,
    acted: true,
    message: expect.stringContaining('Any of its steps may have run'),
  };

  await test.step('the worker stops', async () => {
    await session.send('ServiceWorker.enable');
    whilePaying = () => session.send('ServiceWorker.stopAllWorkers');
    expect(await callPay()).toEqual({ code: 0, ok: true, value: 'Paid 1 with hunter2' });
  });

  await test.step("a page's own tool never answers", async () => {
    expect(await box.call('app', 'mute', {}, '--timeout-ms', '100')).toMatchObject({
      ok: false,
      acted: true,
    });
  });

  await test.step('the result is too large', async () => {
    await page.goto(`${origin}/?17000000`);
    expect((await box.call('app', 'read')).message).toContain('over the limit of 16 MiB');
  });

  await test.step('the renderer dies', async () => {
    await page.goto(origin);
    whilePaying = () => new Promise(() => session.send('Page.crash').catch(() => {}));
    expect(await callPay()).toMatchObject(unknown);
  });

  await test.step('the browser is stopped', async () => {
    await box.sightkick('browser', 'app', '--url', origin);
    whilePaying = () => box.sightkick('stop', 'app');
    expect(await callPay()).toMatchObject(unknown);
  });
});
