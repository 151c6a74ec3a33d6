import { callAcrossLoad, callTool } from '../support/agent';
import { launchExtension } from '../support/browser';
import { layerOf } from '../support/layer';
import { expect, test } from '../support/test';
import { stopWorker, untilCheckpointIsStored } from '../support/worker';

const layer = layerOf({
  components: { Next: 'a', Row: { selector: 'p', properties: [{ name: 'text', extract: 'text' }] } },
  tools: [
    { name: 'list', returns: { list: { rows: 'Row', fields: { text: 'text' }, more: { click: 'Next' } } } },
  ],
});

test('the worker may stop between the pages of a list', { tag: '@slow' }, async ({ serve }) => {
  const extension = await launchExtension();
  const bystander = await extension.context.newPage();
  const page = await extension.context.newPage();
  const served = [];
  const origin = await serve(async ({ url }, response) => {
    const number = Number(/page=(\d)/.exec(url)?.[1]);
    if (number) served.push(number);
    if (number === 3) {
      await untilCheckpointIsStored(extension.context, 'row 2b');
      await stopWorker(bystander);
    }
    const next = number < 4 ? `<a href="?page=${number + 1}">Next</a>` : '';
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(`<p>row ${number}a<p>row ${number}b</p>${next}`);
  });
  await extension.enable(layer, origin);
  await bystander.goto(origin);
  await page.goto(`${origin}/?page=1`);

  await callAcrossLoad(page, 'list');
  await page.waitForURL(/page=4/);
  const items = [1, 2, 3, 4].flatMap((number) => [{ text: `row ${number}a` }, { text: `row ${number}b` }]);
  expect(await callTool(page, 'sightkick_result')).toEqual({ ok: true, items });
  expect(served).toEqual([1, 2, 3, 4]);
  await extension.close();
});
