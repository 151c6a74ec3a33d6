import { expect, test, testOnSurface } from './main-job';

testOnSurface('Native WebMCP');

test('tools are searched by name and description', async ({ ui }) => {
  const filter = ui.view.getByRole('searchbox', { name: 'Filter tools' });
  await filter.fill('AIRPORTS one-way');
  await expect(ui.tools.getByRole('option')).toHaveText(['search_flights']);
  await filter.press('Enter');
  await expect(ui.field('origin')).toBeFocused();
  await expect(ui.field('origin')).toHaveAccessibleDescription(/Airport code to leave from/);
});

test('a required field holds the run back, and a failure shows the page’s words', async ({ ui }) => {
  await ui.tool('search_flights').click();
  await ui.run({ origin: 'XXX' });
  await expect(ui.field('destination')).toBeFocused();
  await expect(ui.result).toBeHidden();
  await ui.run({ destination: 'JFK' });
  await expect(ui.outcome).toHaveText('Failed');
  await expect(ui.result.getByRole('alert')).toContainText('XXX');
});

test('Ctrl+Enter runs a tool, and the envelope can be read and copied', async ({ ui, extension, page }) => {
  await ui.tool('search_flights').click();
  await ui.fill({ origin: 'SFO', destination: 'JFK' });
  await ui.field('origin').press('ControlOrMeta+Enter');
  await expect(ui.outcome).toHaveText('OK');
  await expect(ui.result).toContainText(/OK[\d.]+ m?s/);
  const { ok, items } = JSON.parse(await ui.copied('Copy result as JSON'));
  expect(ok).toBe(true);
  const table = ui.result.getByRole('table', { name: 'Items' });
  await expect(table.getByRole('row').nth(1).getByRole('cell')).toHaveText(Object.values(items[0]));
  await expect(table.getByRole('row')).toHaveCount(items.length + 1);
  await ui.button('Show raw JSON').click();
  const raw = await ui.result.getByRole('group', { name: 'Raw JSON' }).innerText();
  expect(JSON.parse(raw).items).toEqual(items);
  const runs = await extension.commands.listRuns(await extension.tabId(page));
  expect(runs.at(-1).args).toEqual({ origin: 'SFO', destination: 'JFK' });
});

test('the trail shows the path, and opens its tools', async ({ ui }) => {
  await ui.tool('search_flights').click();
  await ui.run({ origin: 'SFO', destination: 'JFK' });
  await ui.button(/^sort_flights Bring/).click();
  await ui.run({ order: 'Cheapest' });
  const crumbs = ui.view.getByRole('navigation', { name: 'Trail' }).getByRole('listitem');
  await expect(crumbs).toHaveText(['search_flights', 'sort_flights']);
  await crumbs.first().click();
  await expect(ui.field('origin')).toHaveValue('SFO');
});
