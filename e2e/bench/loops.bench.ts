/** Whether a loop's cost is in proportion to its length. */
import { layerOf } from '../support/layer';
import { expect, test } from '../support/test';
import { interleave, report, timed } from './measure';

const PAGE = `<!doctype html><input id="id"><button id="add">Add</button><output id="last"></output><script>
  let added = 0;
  add.onclick = () => (last.textContent = id.value, added++);
</script>`;

const layer = layerOf({
  components: {
    Id: '#id',
    Add: '#add',
    Last: { selector: '#last', properties: [{ name: 'text', extract: 'text' }] },
  },
  tools: [
    {
      name: 'add',
      params: [{ name: 'ids', list: true }],
      steps: [
        {
          for_each: {
            in: '{{ids}}',
            as: 'id',
            steps: [
              { fill: { query: 'Id', value: '{{id}}' } },
              { click: { query: 'Add' } },
              { wait_for: { query: 'Last[text="{{id}}"]' } },
            ],
          },
        },
      ],
    },
  ],
});

test('a loop of fill, click and wait', async ({ extension, page, serve }) => {
  const origin = await serve({ '*': PAGE });
  await extension.enable(layer, origin);
  const session = await page.context().newCDPSession(page);
  const heaps = {};
  const contender = (length) => async () => {
    await page.goto(origin);
    const ids = Array.from({ length }, (_, at) => `item ${at}`);
    const ms = await timed(async () =>
      expect(await extension.call(page, 'add', { ids })).toEqual({ ok: true }),
    );
    expect(await page.evaluate('added')).toBe(length);
    await session.send('HeapProfiler.collectGarbage');
    heaps[length] = `${((await session.send('Runtime.getHeapUsage')).usedSize / 1e6).toFixed(1)} MB`;
    return ms;
  };
  const times = await interleave({ 100: contender(100), 1000: contender(1000) }, { rounds: 3, warmUps: 1 });
  report('loop, by items', times, `heap after: ${JSON.stringify(heaps)}`);
});
