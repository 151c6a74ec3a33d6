import { counterLayer, counterPage } from '../lifecycle/counter';
import { createShop, shopLayer, textsOf } from '../lifecycle/shop';
import { toolNames } from '../support/agent';
import { expect, test } from '../support/test';

const ROUNDS = 10;

async function gauge(page) {
  const session = await page.context().newCDPSession(page);
  return async () => {
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize } = await session.send('Runtime.getHeapUsage');
    const { jsEventListeners } = await session.send('Memory.getDOMCounters');
    return { heapKb: Math.round(usedSize / 1000), listeners: jsEventListeners };
  };
}

/** Compares the last reading with one from when caches and compiled code had settled. */
function expectFlat(title, readings) {
  console.log(
    `${title}: heap ${readings.map((r) => r.heapKb).join(' ')} kB; listeners ${readings.map((r) => r.listeners).join(' ')}`,
  );
  const [settled, last] = [readings[3], readings.at(-1)];
  expect(last.heapKb).toBeLessThan(settled.heapKb * 1.1);
  expect(last.listeners).toBeLessThanOrEqual(settled.listeners + 2);
}

test('2,000 calls and 200 route changes in one document', async ({ extension, page, serve }) => {
  const origin = await serve({ '*': counterPage() });
  await extension.enable(counterLayer(), origin);
  await page.goto(origin);
  await expect.poll(() => toolNames(page)).toContain('add');
  const tabId = await extension.tabId(page);
  const read = await gauge(page);
  const readings = [];
  for (let round = 0; round < ROUNDS; round++) {
    const values = await page.evaluate(async () => {
      const [add] = await document.modelContext.getTools();
      const values = [];
      for (let i = 0; i < 200; i++) {
        if (i % 10 === 0) history.replaceState(null, '', i % 20 ? '/' : '/b');
        values.push(Number(JSON.parse(await document.modelContext.executeTool(add, {})).value));
      }
      return values;
    });
    expect(values).toEqual(Array.from({ length: 200 }, (_, i) => round * 200 + i + 1));
    await expect
      .poll(async () => (await extension.commands.listRuns(tabId)).at(-1)?.envelope?.value)
      .toBe(String(values.at(-1)));
    readings.push(await read());
  }
  expectFlat('one document', readings);
});

test('200 page loads in the middle of a run', async ({ extension, page, serve }) => {
  const shop = createShop();
  const origin = await serve(shop.handler, { 'cache-control': 'no-store' });
  await extension.enable(shopLayer(), origin);
  await page.goto(origin);
  const read = await gauge(page);
  const readings = [];
  const queries = Array.from({ length: 200 }, (_, i) => `q${i}`);
  for (const [i, q] of queries.entries()) {
    expect(textsOf(await extension.call(page, 'search', { q }, { via: i % 4 ? 'webmcp' : 'real' }))).toEqual([
      `${q} 0`,
      `${q} 1`,
    ]);
    if ((i + 1) % (queries.length / ROUNDS) === 0) readings.push(await read());
  }
  expect(shop.searches).toEqual(queries);
  expectFlat('page loads', readings);
});
