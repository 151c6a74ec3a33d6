import { createHandler } from '../../examples/flights/server.js';
import { expectAccessible } from '../panel/axe';
import { callTool } from '../support/agent';
import { expect, test } from '../support/test';
import { callAcrossLoads, expectBuilds, openBuild, type } from './build';

const CARD = '4242424242424242';

test('a booking recorded across views and a page load outlives a new build @slow', async ({
  extension,
  page,
  serve,
}) => {
  let site = createHandler();
  const origin = await serve((request, response) => site(request, response));
  await page.goto(origin);
  const ui = await openBuild(extension, page);
  await ui.newLayer();
  const messages = await ui.overhear();

  await ui.record(async () => {
    await page.getByRole('heading', { name: 'Where to next?' }).click();
    await type(page.getByLabel('From'), 'SFO');
    await type(page.getByLabel('To', { exact: true }), 'JFK');
    await page.getByRole('button', { name: 'Search flights' }).click();
    await page.getByRole('button', { name: /^Sort/ }).click();
    await page.getByRole('menuitemradio', { name: 'Cheapest' }).click();
    await page.getByTestId('flight').filter({ hasText: 'SK440' }).getByRole('button').click();
    await page.getByTestId('fare').filter({ hasText: 'Standard' }).getByRole('button').click();
    await type(page.getByLabel('Passenger'), 'Amelia Earhart');
    await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowDown');
    await type(page.getByLabel('Card number'), CARD);
    await page.getByRole('button', { name: 'Book flight' }).click();
    await page.locator('.reference').waitFor();
  });
  await ui.pick(page.locator('.reference'), 'Pick a result');
  await expect(ui.yaml).toContainText('get_reference');
  for (const theme of ['dark', 'light']) {
    await ui.setTheme(theme);
    await expectAccessible(ui.panel, `the review, ${theme}`);
  }
  const [search, choose, book, reference] = await ui.keep();

  await test.step('one tool for each view, with params and no positions', async () => {
    expect([search, choose, book, reference].map((tool) => `${tool.name} on ${tool.ensure_view}`)).toEqual([
      'search_flights on Home',
      'choose_fare on Flights',
      'book_flight on Checkout',
      'get_reference on Booking',
    ]);
    expect(search.steps).toHaveLength(4);
    expect(choose.params[0]).toMatchObject({
      type: 'enum',
      values: ['Recommended', 'Cheapest', 'Fastest', 'Earliest'],
    });
    expect(book.params).toMatchObject([
      { name: 'passenger' },
      { name: 'seat', type: 'enum', values: ['Any', 'Window', 'Aisle'] },
      { name: 'card_number', secret: true },
    ]);
    const text = Object.values(await ui.files()).join('\n');
    expect(text).toContain('route: /bookings/:booking_id');
    expect(text).not.toMatch(/__|nth-|unstable/);
  });

  await test.step('the card number never left the page', async () => {
    const heard = await messages();
    expect(heard).toContain('Amelia Earhart');
    // The field's placeholder is the test card, with spaces; a part of it would be what was typed so far.
    expect(heard.replaceAll('4242 4242 4242 4242\\"', '')).not.toMatch(/4242 ?4/);
  });

  await expectBuilds(ui);

  await test.step('other class names, another order of rows, other arguments', async () => {
    site = createHandler({ build: 2 });
    await page.goto(origin);
    const found = await callTool(page, 'search_flights', { from: 'SEA', to: 'MIA' });
    expect(found).toMatchObject({ ok: true, guidance: [{ tool: 'choose_fare', when: 'after_navigation' }] });
    const chosen = await callTool(page, 'choose_fare', {
      sort_by: 'Recommended',
      flight_number: 'SK101',
      fare: 'Flex',
    });
    expect(chosen).toMatchObject({ ok: true, guidance: [{ tool: 'book_flight' }] });
    const args = { passenger: 'Bessie Coleman', seat: 'Aisle', card_number: CARD };
    expect(await callAcrossLoads(extension, page, 'book_flight', args)).toMatchObject({ ok: true });
    const bookings = await (await fetch(`${origin}/api/bookings`)).json();
    expect(bookings).toMatchObject([
      {
        from: 'SEA',
        to: 'MIA',
        flight: { number: 'SK101' },
        fare: { name: 'Flex' },
        passenger: 'Bessie Coleman',
        seat: 'Aisle',
        paid: true,
      },
    ]);
    expect((await callTool(page, 'get_reference')).value).toBe(bookings[0].reference);
  });
});
