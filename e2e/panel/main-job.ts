import { createHandler } from '../../examples/flights/server.js';
import { toolNames } from '../support/agent';
import { layerFromFolder } from '../support/layer';
import { example, openUi } from './panel';
import { test as base, expect } from './shared-devtools';

export { expect };

export const test = base.extend({
  origin: async ({ page, serve }, use) => {
    await page.goto(await serve(createHandler()));
    await use(new URL(page.url()).origin);
  },

  /** The panel on the flights demo, with its layer enabled. */
  ui: async ({ extension, page, origin }, use) => {
    await extension.enable(layerFromFolder(example('flights')), origin);
    const ui = await openUi(extension, page);
    await expect(ui.offered).toHaveCount(2);
    await use({ ...ui, guidance: ui.result.getByRole('region', { name: 'Guidance' }) });
  },
});

/** Declares the tests that depend on the page's WebMCP. `surface` is how the panel should name that. */
export function testOnSurface(surface) {
  test('a dropped folder offers its tools only while it is enabled, with no reload', async ({
    extension,
    page,
    origin,
  }) => {
    const ui = await openUi(extension, page);
    await expect(ui.view).toContainText('Drop an app folder here');
    await expect(ui.button('New layer for this site')).toBeEnabled();
    await ui.drop(example('flights'));
    await expect(ui.tools.getByRole('option')).toHaveCount(7);
    await expect(ui.detail).toContainText(`is not enabled on ${origin}`);
    await expect(ui.button('Run')).toBeDisabled();
    expect(await toolNames(page)).toEqual([]);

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

    await ui.button('Disable on this site').click();
    await expect(ui.offered).toHaveCount(0);
    await expect.poll(() => toolNames(page)).toEqual([]);
  });

  test('guidance leads to a booking across a page load, and is alive only on its view', async ({
    ui,
    page,
    origin,
  }) => {
    const next = (name) => ui.guidance.getByRole('button', { name });
    await ui.tool('search_flights').click();
    await ui.run({ origin: 'SFO', destination: 'JFK' });
    await expect(ui.offered).toHaveText(['select_fare', /list_flights/, 'sort_flights', 'new_search']);
    await next('sort_flights Bring the best flight to the top').click();
    await ui.run({ order: 'Cheapest' });
    await next('select_fare').click();
    await ui.run({ flight: 'SK101', fare: 'Standard' });
    await expect(ui.value).toHaveText(/^\$\d+$/);
    await next('book_flight').click();
    await ui.run({ passenger: 'Amelia Earhart' });
    await expect(next('get_booking')).toBeEnabled();
    const bookings = await (await fetch(`${origin}/api/bookings`)).json();
    expect(bookings).toMatchObject([{ passenger: 'Amelia Earhart' }]);
    await expect(ui.value).toHaveText(bookings[0].reference);

    const booking = page.url();
    await page.goto(origin);
    await expect(next(/get_booking.*waits for Booking/)).toBeDisabled();
    await page.goto(booking);
    await expect(next('get_booking')).toBeEnabled();
  });
}
