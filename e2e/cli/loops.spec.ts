import { chromium } from '@playwright/test';
import { untilCheckpointIsStored } from '../support/worker';
import { ECHO_PAGE, tool, writeEchoApp } from './echo-app';
import { expect, freePort, test } from './test';

const SCRIPT = `<script>send.onclick = () => location.assign('/pay' + location.search)</script>`;

const payAll = tool('pay_all', {
  params: [{ name: 'ids', list: true }],
  steps: [
    {
      for_each: {
        in: '{{ids}}',
        as: 'id',
        steps: [{ goto: { url: '/?{{id}}' } }, { click: { query: 'Send' } }],
      },
    },
  ],
});

test('a loop across page loads repeats and loses nothing, though the worker stops at each', async ({
  box,
  serve,
}) => {
  const paid = [];
  let stopWorker = () => {};
  const origin = await serve({
    '/': ECHO_PAGE + SCRIPT,
    '/pay': async ({ url }, response) => {
      paid.push(url.split('?')[1]);
      await stopWorker();
      response.writeHead(200, { 'content-type': 'text/html' }).end('Paid');
    },
  });
  writeEchoApp(box, 'app', origin, [payAll]);
  const port = await freePort();
  await box.sightkick('browser', 'app', '--cdp-port', String(port));
  const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts();
  const session = await context.newCDPSession(context.pages().find((one) => one.url().startsWith(origin)));
  await session.send('ServiceWorker.enable');
  stopWorker = () =>
    untilCheckpointIsStored(context).then(() => session.send('ServiceWorker.stopAllWorkers'));

  const ids = Array.from({ length: 14 }, (_, at) => `p${at}`);
  expect(await box.call('app', 'pay_all', { ids })).toEqual({ code: 0, ok: true });
  expect(paid).toEqual(ids);
  await box.sightkick('stop', 'app');
});
