/** What the extension costs a page. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { callTool, toolNames } from '../support/agent';
import { EXTENSION, ROOT } from '../support/browser';
import { layerOf } from '../support/layer';
import { expect, test } from '../support/test';
import { loadCost } from './load-cost';
import { interleave, report } from './measure';
import { PRECISE_CLOCK } from './page';

function bigLayer(toolCount, viewCount) {
  const Row = { selector: '.row', properties: [{ name: 'title', extract: 'text' }] };
  const tool = (_, i) => ({
    name: `tool_${i}`,
    description: `Adds a row to list ${i}, and returns the rows that it then holds.`,
    ensure_view: `View${i % viewCount}`,
    params: [{ name: 'title', required: true, description: 'The title of the new row.' }],
    steps: [
      { fill: { query: 'Field', value: '{{title}}' } },
      { click: { query: 'Add' } },
      { wait_for: { query: 'Row[title="{{title}}"]' } },
    ],
    returns: { list: { rows: 'Row', fields: { title: 'title' } } },
  });
  return layerOf({
    views: Array.from({ length: viewCount }, (_, i) => ({ name: `View${i}`, route: `/v${i}` })),
    components: { Field: '#field', Add: '#add', Row },
    tools: Array.from({ length: toolCount }, tool),
  });
}

/** Gives a function that turns an action into a measurement of the page's main-thread CPU time. */
async function threadMeter(page) {
  const session = await page.context().newCDPSession(page);
  const read = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
  return (action) => async () => {
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const before = await read();
    await action();
    const spent = (await read()) - before;
    await session.send('Performance.disable');
    return spent * 1000;
  };
}

test('size', () => {
  const kB = (...files) =>
    (files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0) / 1000).toFixed(1);
  const script = (name) => join(EXTENSION, `src/extension/content/${name}.js`);
  report(
    'gzipped',
    {},
    `injected at load ${kB(script('main-world'), script('isolated-world'))} kB`,
    `at the first run ${kB(script('engine'))} kB`,
    `standalone runtime ${kB(join(ROOT, 'dist/sightkick-runtime.js'))} kB`,
  );
});

test('a page load, and then nothing', async ({ extension, page, serve }) => {
  const site = { '*': '<!doctype html><p>Hello</p>' };
  const origins = { enabled: await serve(site), 'not enabled': await serve(site) };
  await extension.enable(bigLayer(30, 3), origins.enabled);
  const [loading, idling] = [{}, {}];
  for (const [name, origin] of Object.entries(origins)) {
    const tab = name === 'enabled' ? page : await extension.context.newPage();
    await tab.goto(`${origin}/v0`);
    const spentOn = await threadMeter(tab);
    loading[name] = () => loadCost(tab);
    idling[name] = spentOn(() => sleep(2000));
  }
  const times = await interleave(loading, { rounds: 15 });
  expect(await toolNames(page)).toHaveLength(10);
  const ours = times.enabled.median - times['not enabled'].median;
  report('main thread in a page load, 30 tools', times, `ours ${ours.toFixed(1)} ms`);
  report('main thread in two idle seconds', await interleave(idling, { rounds: 3, warmUps: 1 }));
});

for (const viewCount of [30, 2]) {
  test(`registration, ${300 / viewCount} tools a view`, async ({ extension, page, serve }) => {
    const perView = 300 / viewCount;
    const html = `<!doctype html><script>
      window.startedAt = performance.now();
      document.modelContext.addEventListener('toolchange', () => (window.changedAt = performance.now()));
    </script>`;
    const origin = await serve({ '*': html }, PRECISE_CLOCK);
    const layer = bigLayer(300, viewCount);
    for (let i = 1; i < 50; i++) await extension.enable(layer, `https://site${i}.example`);
    await extension.enable(layer, origin);
    const untilLastChange = async (view) => {
      await sleep(250);
      const names = await toolNames(page);
      expect([names.length, names.includes(`tool_${view}`)]).toEqual([perView, true]);
      return page.evaluate(() => window.changedAt - window.startedAt);
    };
    const load = () => page.goto(`${origin}/v0`).then(() => untilLastChange(0));
    const route = async (round) => {
      const view = (round + 1) % 2;
      await page.evaluate((path) => {
        window.startedAt = performance.now();
        history.pushState(null, '', path);
      }, `/v${view}`);
      return untilLastChange(view);
    };
    const times = {
      ...(await interleave({ 'from the first script': load })),
      ...(await interleave({ 'from a route change': route })),
    };
    // The floor is a page that swaps as many tools of its own.
    await page.goto(await serve({ '*': html }, PRECISE_CLOCK));
    await page.evaluate((tools) => {
      let current;
      navigation.addEventListener('currententrychange', () => {
        current?.abort();
        const { signal } = (current = new AbortController());
        for (const tool of tools.filter(({ ensureView }) => ensureView.route === location.pathname)) {
          document.modelContext.registerTool({ ...tool, execute() {} }, { signal });
        }
      });
    }, layer.ir.tools);
    Object.assign(times, await interleave({ 'floor for a route change': route }));
    report(`tools registered; 300 in the layer, ${perView} a view, 50 layers`, times);
  });
}

test('a wait on a busy page', async ({ extension, page, serve }) => {
  const origin = await serve({
    '/': `<!doctype html><div style="contain: strict; height: 20px" id="ticker">0</div>
      ${'<div class="row"><b>name</b><i>a</i><i>b</i><i>c</i></div>'.repeat(10_000)}
      <script>(function tick(time) { ticker.textContent = time; requestAnimationFrame(tick); })()</script>`,
  });
  const WAIT_MS = 3000;
  const waitFor = (name, query) => ({ name, steps: [{ wait_for: { query, timeout_ms: WAIT_MS } }] });
  const components = {
    Done: '.done',
    Row: { selector: '.row', properties: [{ name: 'name', extract: 'b' }] },
  };
  await extension.enable(
    layerOf({ components, tools: [waitFor('selector', 'Done'), waitFor('text', 'Row[name=other]')] }),
    origin,
  );
  await page.goto(origin);
  const spentOn = await threadMeter(page);
  const waiting = (tool) =>
    spentOn(async () => expect((await callTool(page, tool)).message).toContain(`for ${WAIT_MS}ms`));
  const times = await interleave(
    { 'no wait': spentOn(() => sleep(WAIT_MS)), selector: waiting('selector'), text: waiting('text') },
    { rounds: 5, warmUps: 1 },
  );
  const share = (name) =>
    `${name} ${(((times[name].median - times['no wait'].median) / WAIT_MS) * 100).toFixed(1)}%`;
  report(
    'main thread in a 3 s wait_for; 50000 elements, a change each frame',
    times,
    share('selector'),
    share('text'),
  );
});
