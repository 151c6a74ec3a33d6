/** Whether the cost of gathering rows is in proportion to their number. */
import { layerOf } from '../support/layer';
import { expect, test } from '../support/test';
import { interleave, report, timed } from './measure';

const pageOf = (script) => `<!doctype html><style>p { height: 20px; margin: 0 }</style>
  <div id="box" style="height: 600px; overflow: auto; overflow-anchor: none"></div><script>
    const count = +location.search.slice(1);
    const rows = (from, to) =>
      Array.from({ length: Math.min(to, count) - from }, (_, i) => '<p>Row ' + (from + i) + '</p>').join('');
    (box.onscroll = () => { ${script} })();
  </script>`;

const LISTS = {
  'a virtual list': pageOf(`const from = Math.floor(box.scrollTop / 20);
    box.innerHTML = '<div style="box-sizing: border-box; height: ' + count * 20 + 'px; padding-top: ' + from * 20 +
      'px; padding-bottom: ' + Math.max(count - from - 40, 0) * 20 + 'px">' + rows(from, from + 40) + '</div>'`),
  'a feed': pageOf(`if (box.scrollTop + 700 > box.scrollHeight)
    box.insertAdjacentHTML('beforeend', rows(box.children.length, box.children.length + 50))`),
};

const layer = layerOf({
  components: { Box: '#box', Row: { selector: 'p', properties: [{ name: 'text', extract: 'text' }] } },
  tools: [
    {
      name: 'gather',
      returns: { list: { rows: 'Row', fields: { text: 'text' }, more: { scroll: 'Box' }, limit: 10_000 } },
    },
  ],
});

for (const [name, html] of Object.entries(LISTS))
  test(`gathering ${name}`, async ({ extension, page, serve }) => {
    const origin = await serve({ '*': html });
    await extension.enable(layer, origin);
    const session = await page.context().newCDPSession(page);
    const heap = async () => {
      await session.send('HeapProfiler.collectGarbage');
      return (await session.send('Runtime.getHeapUsage')).usedSize;
    };
    const heaps = {};
    const contender = (length) => async () => {
      await page.goto(`${origin}/?${length}`);
      let envelope;
      const ms = await timed(async () => (envelope = await extension.call(page, 'gather')));
      expect(envelope).toEqual({
        ok: true,
        items: Array.from({ length }, (_, at) => ({ text: `Row ${at}` })),
      });
      heaps[length] = `${((await heap()) / 1e6).toFixed(1)} MB`;
      return ms;
    };
    const times = await interleave(
      { 1000: contender(1000), 10000: contender(10_000) },
      { rounds: 3, warmUps: 0 },
    );
    report(`${name}, by rows`, times, `heap after: ${JSON.stringify(heaps)}`);
  });
