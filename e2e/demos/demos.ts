import { join } from 'node:path';
import { createHandler } from '../../examples/flights/server';
import tasksHandler from '../../examples/tasks/server';
import { callAcrossLoad, callTool, toolNames } from '../support/agent';
import { ROOT } from '../support/browser';
import { fixturePath } from '../support/fixtures';
import { layerFromFolder } from '../support/layer';
import { expect, test as base } from '../support/test';

const test = base.extend({
  /** Serves a site with the layer of a folder enabled on it, and opens it. */
  open: ({ extension, page, serve }, use) =>
    use(async (site, folder) => {
      const origin = await serve(site);
      await extension.enable(layerFromFolder(join(ROOT, folder)), origin);
      await page.goto(origin);
      return origin;
    }),
});

const bookingsAt = (origin) => fetch(`${origin}/api/bookings`).then((response) => response.json());

/** Calls a tool as an agent would, and collects a booking's result from the page that it leads to. */
async function callToEnd(page, name, args) {
  if (name !== 'book_flight') return callTool(page, name, args);
  const loaded = page.waitForEvent('domcontentloaded');
  const envelope = await callAcrossLoad(page, name, args);
  expect(envelope).toMatchObject({ ok: true, pending: true });
  await loaded;
  return callTool(page, envelope.guidance[0].tool);
}

/** Arguments from nothing but a tool's schema and the last rows that were returned. */
async function argumentsFor(page, name, rows) {
  await expect.poll(() => toolNames(page)).toContain(name);
  const schema = await page.evaluate(
    async (name) => (await document.modelContext.getTools()).find((tool) => tool.name === name).inputSchema,
    name,
  );
  // Chromium 150 lists it as JSON.
  const { properties } = typeof schema === 'string' ? JSON.parse(schema) : schema;
  const guess = ([key, param]) => [
    key,
    rows[0]?.[key] ?? param.enum?.[0] ?? /e\.g\. ([^.]+)/.exec(param.description)?.[1],
  ];
  return Object.fromEntries(Object.entries(properties).map(guess));
}

export function testDemos() {
  test('flights: guidance alone leads from a search to a booking', async ({ page, open }) => {
    const origin = await open(createHandler(), 'examples/flights');
    const results = {};
    let rows = [];
    for (let name = 'search_flights'; name; name = results[name].guidance?.[0].tool) {
      results[name] = await callToEnd(page, name, await argumentsFor(page, name, rows));
      expect(results[name], name).toMatchObject({ ok: true });
      rows = results[name].items ?? rows;
    }

    const [booking, ...others] = await bookingsAt(origin);
    const prices = results.sort_flights.items.map(({ price }) => Number(price.slice(1)));
    expect(others).toEqual([]);
    expect(prices).toHaveLength(6);
    expect(booking).toMatchObject({
      from: 'SFO',
      to: 'JFK',
      seat: 'Window',
      paid: true,
      fare: { price: Math.min(...prices) },
    });
    expect(results.book_flight.value).toBe(booking.reference);
    expect(results.get_booking.data).toMatchObject({
      reference: booking.reference,
      passenger: 'Amelia Earhart',
      flight: booking.flight.number,
    });
  });

  test("flights: on another build, refusals come back in the site's own words", async ({ page, open }) => {
    const origin = await open(createHandler({ build: 2 }), 'examples/flights');
    const refusal = (words) => ({ ok: false, message: expect.stringContaining(words) });
    const search = (destination) =>
      callTool(page, 'search_flights', { origin: 'Boston', destination, date: '2031-05-06' });
    expect(await search('XXX')).toMatchObject(refusal('We do not fly to XXX'));
    expect(await search('XXX')).toMatchObject(refusal('We do not fly to XXX'));
    expect((await search('DEN')).items[0].flight).toBe('SK214');
    await callTool(page, 'select_fare', { flight: 'sk101', fare: 'Flex' });
    const declined = await callToEnd(page, 'book_flight', {
      passenger: 'Ada',
      card_number: '4000000000000002',
    });
    expect(declined).toMatchObject(refusal('That card was declined'));
    expect(await bookingsAt(origin)).toEqual([]);
    expect(await callTool(page, 'new_search')).toMatchObject({ ok: true });
    await expect(page.getByRole('heading', { name: 'Where to next?' })).toBeVisible();
  });

  test('tasks: add once, review, complete and delete', async ({ page, open }) => {
    await open(tasksHandler, 'examples/tasks');
    const task = { title: 'Buy "oat" milk', priority: 'High' };
    expect(await callTool(page, 'add_task', task)).toMatchObject({
      value: task.title,
      guidance: [{ tool: 'list_tasks' }],
    });
    expect(await callTool(page, 'add_task', task)).toMatchObject({ ok: true, skipped: true });
    await callTool(page, 'complete_task', { title: task.title });
    await callTool(page, 'delete_task', { title: 'Renew passport' });

    const stored = await page.evaluate(() => JSON.parse(localStorage.tasks));
    expect(stored).toMatchObject([
      { title: 'Water the plants' },
      { title: 'Book the dentist' },
      { ...task, done: true },
    ]);
    const { items } = await callTool(page, 'list_tasks');
    expect(items).toEqual(stored.map((row) => ({ ...row, done: String(row.done) })));
  });

  for (const framework of ['angularjs', 'backbone']) {
    test(`TodoMVC in ${framework}`, async ({ page, open }) => {
      await open(fixturePath('todomvc/examples', framework), 'e2e/demos/todomvc');
      const act = async (name, title) => expect(await callTool(page, name, { title })).toEqual({ ok: true });
      for (const title of ['Walk', 'Cook', 'Read']) await act('add_todo', title);
      await act('complete_todo', 'Cook');
      await act('delete_todo', 'Walk');

      // After a reload, the list is drawn from what the app stored.
      await page.reload();
      await expect(page.locator('#todo-list label')).toHaveText(['Cook', 'Read']);
      expect((await callTool(page, 'list_todos')).items).toEqual([
        { title: 'Cook', done: 'true' },
        { title: 'Read', done: 'false' },
      ]);
    });
  }
}
