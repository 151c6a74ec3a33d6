/** What the extension costs a page. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { callTool, toolNames } from '../support/agent';
import { EXTENSION, ROOT } from '../support/browser';
import { layerOf } from '../support/layer';
import { expect, test } from '../support/test';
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

/** Gives a function that reads the CPU time of the page's main thread, in milliseconds. */
async function threadClock(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  return async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value *
    1000;
}

test('size', () => {
  const kB = (...files) =>
    (files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0) / 1000).toFixed(1);
  const injected = ['main-world', 'isolated-world'].map((name) =>
    join(EXTENSION, `src/extension/content/${name}.js`),
  );
  report(
    'gzipped',
    {},
    `injected ${kB(...injected)} kB`,
    `standalone runtime ${kB(join(ROOT, 'dist/sightkick-runtime.js'))} kB`,
  );
});

test('a page load, and then nothing', async ({ extension, page, serve }) => {
  const site = { '*': '<!doctype html><p>Hello</p>' };
  const origins = { enabled: await serve(site), 'not enabled': await serve(site) };
  await extension.enable(bigLayer(30, 3), origins.enabled);
  const pages = { enabled: page, 'not enabled': await extension.context.newPage() };
  const contenders = {};
  const idling = {};
  for (const [name, tab] of Object.entries(pages)) {
    await tab.goto(`${origins[name]}/v0`);
    const clock = await threadClock(tab);
    const spentOn = (action) => async () => {
      const before = await clock();
      await action();
      return (await clock()) - before;
    };
    contenders[name] = spentOn(() => tab.reload().then(() => sleep(250)));
    idling[name] = spentOn(() => sleep(1000));
  }
  const times = await interleave(contenders, { rounds: 31 });
  expect(await toolNames(page)).toHaveLength(10);
  report(
    'main thread in a page load, 30 tools',
    times,
    `ours ${(times.enabled.median - times['not enabled'].median).toFixed(1)} ms`,
  );
  report('main thread in an idle second', await interleave(idling, { rounds: 3, warmUps: 1 }));
});

for (const viewCount of [30, 2]) {
  test(`registration, ${300 / viewCount} tools a view`, async ({ extension, page, serve }) => {
    const perView = 300 / viewCount;
    const html = `<!doctype html><script>
      window.untilOffered = (start, name) => new Promise((resolve) => {
        const stop = new AbortController();
        let isAsking = false;
        document.modelContext.addEventListener('toolchange', async () => {
          if (isAsking) return;
          isAsking = true;
          for (;;) {
            const tools = await document.modelContext.getTools();
            if (tools.length === ${perView} && tools.some((tool) => tool.name === name)) break;
          }
          stop.abort();
          resolve(performance.now() - start);
        }, { signal: stop.signal });
      });
      window.loaded = untilOffered(performance.getEntriesByType('navigation')[0].responseStart, 'tool_0');
    </script>`;
    const origin = await serve({ '*': html }, PRECISE_CLOCK);
    const layer = bigLayer(300, viewCount);
    for (let i = 1; i < 50; i++) await extension.enable(layer, `https://site${i}.example`);
    await extension.enable(layer, origin);
    const load = async () => {
      await sleep(200);
      await page.goto(`${origin}/v0`);
      return page.evaluate(() => window.loaded);
    };
    const route = (round) =>
      page.evaluate(
        async (view) => {
          await new Promise((resolve) => setTimeout(resolve, 100));
          const offered = window.untilOffered(performance.now(), `tool_${view}`);
          history.pushState(null, '', `/v${view}`);
          return offered;
        },
        (round + 1) % 2,
      );
    const times = {
      ...(await interleave({ 'after the first byte': load })),
      ...(await interleave({ 'after a route change': route })),
    };
    report(`tools listed; 300 in the layer, ${perView} a view, 50 layers`, times);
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
  const clock = await threadClock(page);
  const spentOn = (action) => async () => {
    const before = await clock();
    await action();
    return (await clock()) - before;
  };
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
