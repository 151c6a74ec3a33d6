import { createHandler } from '../../examples/flights/server.js';
import { callTool } from '../support/agent';
import { layerFromFolder, layerOf } from '../support/layer';
import { example, highlighted, openUi } from './panel';
import { expect, test } from './shared-devtools';

async function openJourneys({ extension, page, serve }) {
  const origin = await serve(createHandler());
  await extension.enable(layerFromFolder(example('flights')), origin);
  await page.goto(origin);
  const ui = await openUi(extension, page);
  await ui.show('Journeys');
  const graph = ui.view.getByRole('group', { name: 'Guidance graph' });
  const node = (name) => graph.getByRole('button', { name });
  const here = graph.locator('.graph-group', { has: ui.panel.getByRole('img', { name: 'You are here' }) });

  return { ui, graph, node, here, walk: ui.view.getByRole('region', { name: 'Guided walk' }) };
}

test('the graph shows what has run, what is offered and what is next, and a node opens its tool', async ({
  extension,
  page,
  serve,
}) => {
  const { ui, graph, node, here } = await openJourneys({ extension, page, serve });
  await expect(graph.locator('.graph-group')).toHaveText(['Search', 'Results', 'Checkout', 'Booking']);
  await expect(here).toHaveText('Search');
  await expect(node('sort_flights')).toHaveAccessibleName(/Not offered here/);
  await callTool(page, 'search_flights', { origin: 'SFO', destination: 'JFK' });
  await expect(here).toHaveText('Results');
  await expect(node('search_flights')).toHaveAccessibleName(/OK Not offered here/);
  await expect(node('sort_flights')).toHaveAccessibleName(
    /Suggested next Offered now. Bring the best flight/,
  );
  await node('select_fare').click();
  await expect(ui.detail.getByRole('heading', { level: 2 })).toHaveText('select_fare');
});

test('a walk shows each target in the page, and a person starts each call @slow', async ({
  extension,
  page,
  serve,
}) => {
  const { ui, graph, walk } = await openJourneys({ extension, page, serve });
  await page.goto(new URL('/results', page.url()).href);
  await ui.button('Walk book_a_flight').click();
  await ui.button('Go to /').click();
  const seen = new Set();
  await ui.run({ origin: 'SFO', destination: 'JFK' });
  await expect
    .poll(async () => [...(await highlighted(page)).reduce((all, label) => all.add(label), seen)], {
      intervals: [50],
    })
    .toContain('click SearchButton');
  await walk.getByRole('radio', { name: 'Brisk' }).click();
  await expect(ui.result.getByRole('table')).toBeVisible();
  const tabId = await extension.tabId(page);
  const calls = {
    sort_flights: { order: 'Cheapest' },
    select_fare: { flight: 'SK101', fare: 'Flex' },
    book_flight: { passenger: 'Amelia Earhart' },
    get_booking: {},
  };
  for (const [tool, args] of Object.entries(calls)) {
    await ui.button(`Next: ${tool}`).click();
    await expect(walk.getByRole('heading', { level: 2 })).toHaveText(tool);
    await expect(ui.button('Run')).toBeEnabled();
    await expect(walk.getByRole('region', { name: 'Previous result' })).toBeVisible();
    expect((await extension.commands.listRuns(tabId)).map((run) => run.tool)).not.toContain(tool);
    await ui.run(args);
  }
  await expect(walk).toContainText('Check the details of the booking');
  await expect(ui.result).toContainText('Amelia Earhart');
  await ui.button('Finish the walk').click();
  await expect(graph.getByRole('img', { name: 'OK' })).toHaveCount(5);
});

test('in a small panel, a walk’s Run covers no field @slow', async ({ extension, page, serve }) => {
  const { ui } = await openJourneys({ extension, page, serve });
  await ui.resize({ width: 420, height: 420 });
  await ui.button('Walk book_a_flight').click();
  const [field, run] = [await ui.field('destination').boundingBox(), await ui.button('Run').boundingBox()];
  expect(run.y).toBeGreaterThan(field.y + field.height);
});

test('a graph that is larger than its pane can be fitted to it @slow', async ({ extension, page, serve }) => {
  const { ui, graph } = await openJourneys({ extension, page, serve });
  await ui.resize({ width: 400, height: 360 });
  await expect(graph).not.toBeInViewport({ ratio: 0.9 });
  await ui.button('Fit the whole graph').click();
  await expect(graph).toBeInViewport({ ratio: 0.99 });
});

test('past 150 tools, one journey is drawn at a time @slow', async ({ extension, page, serve }) => {
  const { ui, graph } = await openJourneys({ extension, page, serve });
  const names = Array.from({ length: 152 }, (_, i) => `tool_${i}`);
  const large = layerOf({
    name: 'large',
    components: { Go: 'button' },
    tools: names.map((name) => ({ name, steps: [{ click: { query: 'Go' } }] })),
    journeys: names.slice(1).map((name, i) => ({ name: `journey_${i}`, steps: [names[i], name] })),
  });
  await extension.enable(large);
  await ui.button(/^Layers:/).click();
  await ui.panel.getByRole('radio', { name: /^large/ }).click();
  await ui.button(/^Layers:/).click();
  await expect(ui.view).toContainText('It has 152 tools, and at most 150 are drawn. Choose one journey.');
  await ui.view.getByLabel('Journey').selectOption('journey_7');
  await expect(graph.getByRole('button')).toHaveText([/^tool_7/, /^tool_8/]);
});
