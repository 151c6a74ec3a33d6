import { createHandler } from '../../examples/flights/server.js';
import { toolNames } from '../support/agent';
import { expect, test } from '../support/test';
import { example, openUi } from './panel';

/** From an empty panel to a booked flight. `surface` is how the panel should name the page's WebMCP. */
export async function doMainJob({ extension, page, serve }, surface) {
  const origin = await serve(createHandler());
  await page.goto(origin);
  const ui = await openUi(extension, page);
  const guidance = ui.result.getByRole('region', { name: 'Guidance' });

  await test.step('an empty panel says what to do next', async () => {
    await expect(ui.view).toContainText('Drop an app folder here');
    await expect(ui.button('New layer for this site')).toBeEnabled();
  });

  await test.step('a dropped folder is listed, and offers nothing until it is enabled', async () => {
    await ui.drop(example('flights'));
    await expect(ui.tools.getByRole('option')).toHaveCount(7);
    await expect(ui.detail).toContainText(`is not enabled on ${origin}`);
    await expect(ui.button('Run')).toBeDisabled();
    expect(await toolNames(page)).toEqual([]);
  });

  await test.step('enabling offers the tools of this view, with no reload', async () => {
    await page.evaluate(() => (window.sameDocument = true));
    await ui.button('Enable on this site').click();
    await expect(ui.surface).toHaveText(`${surface} · 2 tools`);
    await expect(ui.view.getByText('only Sightkick and the page see')).toHaveCount(
      Number(surface === 'Polyfill'),
    );
    expect(await toolNames(page)).toEqual(['new_search', 'search_flights']);
    expect(await page.evaluate(() => window.sameDocument)).toBe(true);
    await expect(ui.tool('get_booking')).toContainText('/bookings/:reference');
    await expect(ui.tool('get_booking')).toHaveAttribute('aria-description', 'Not offered here');
  });

  await test.step('tools are searched by name and description', async () => {
    const filter = ui.view.getByRole('searchbox', { name: 'Filter tools' });
    await filter.fill('AIRPORTS one-way');
    await expect(ui.tools.getByRole('option')).toHaveText(['search_flights']);
    await filter.press('Enter');
    await expect(ui.field('origin')).toBeFocused();
    await filter.clear();
  });

  await test.step('a required field holds the run back, and a failure shows the page’s words', async () => {
    await expect(ui.field('origin')).toHaveAccessibleDescription(/Airport code to leave from/);
    await ui.run({ origin: 'XXX' });
    await expect(ui.field('destination')).toBeFocused();
    await expect(ui.result).toBeHidden();
    await ui.run({ destination: 'JFK' });
    await expect(ui.outcome).toHaveText('Failed');
    await expect(ui.result.getByRole('alert')).toContainText('XXX');
  });

  let flight;
  await test.step('Ctrl+Enter runs it, and the envelope can be read and copied', async () => {
    await ui.fill({ origin: 'SFO' });
    await expect(ui.button('Run')).toBeEnabled();
    await ui.field('origin').press('ControlOrMeta+Enter');
    await expect(ui.outcome).toHaveText('OK');
    await expect(ui.result).toContainText(/OK[\d.]+ m?s/);
    const { ok, items } = JSON.parse(await ui.copied('Copy result as JSON'));
    expect(ok).toBe(true);
    const table = ui.result.getByRole('table', { name: 'Items' });
    await expect(table.getByRole('row').nth(1).getByRole('cell')).toHaveText(Object.values(items[0]));
    await expect(table.getByRole('row')).toHaveCount(items.length + 1);
    await ui.button('Show raw JSON').click();
    expect(JSON.parse(await ui.result.getByRole('group', { name: 'Raw JSON' }).innerText()).items).toEqual(
      items,
    );
    flight = items[0].flight;
    const runs = await extension.commands.listRuns(await extension.tabId(page));
    expect(runs.at(-1).args).toEqual({ origin: 'SFO', destination: 'JFK' });
  });

  await test.step('guidance leads through the views, and across a full page load', async () => {
    await expect(ui.offered).toHaveText(['select_fare', /list_flights/, 'sort_flights', 'new_search']);
    await guidance.getByRole('button', { name: 'sort_flights Bring the best flight to the top' }).click();
    await ui.run({ order: 'Cheapest' });
    await guidance.getByRole('button', { name: 'select_fare' }).click();
    await ui.run({ flight, fare: 'Standard' });
    await expect(ui.value).toHaveText(/^\$\d+$/);
    await guidance.getByRole('button', { name: 'book_flight' }).click();
    await ui.run({ passenger: 'Amelia Earhart' });
    await expect(guidance.getByRole('button', { name: 'get_booking' })).toBeEnabled();
    const bookings = await (await fetch(`${origin}/api/bookings`)).json();
    expect(bookings).toMatchObject([{ passenger: 'Amelia Earhart' }]);
    await expect(ui.value).toHaveText(bookings[0].reference);
  });

  await test.step('after_navigation guidance is alive only on its view', async () => {
    const booking = page.url();
    await page.goto(origin);
    await expect(guidance.getByRole('button', { name: /get_booking.*waits for Booking/ })).toBeDisabled();
    await page.goto(booking);
    await expect(guidance.getByRole('button', { name: 'get_booking' })).toBeEnabled();
  });

  await test.step('the trail shows the path, and opens its tools', async () => {
    const crumbs = ui.view.getByRole('navigation', { name: 'Trail' }).getByRole('listitem');
    await expect(crumbs).toHaveText(['search_flights', 'sort_flights', 'select_fare', 'book_flight']);
    await crumbs.first().click();
    await expect(ui.field('origin')).toHaveValue('SFO');
  });

  await test.step('disabling takes the tools away', async () => {
    await ui.button('Disable on this site').click();
    await expect(ui.offered).toHaveCount(0);
    await expect.poll(() => toolNames(page)).toEqual([]);
  });
}
