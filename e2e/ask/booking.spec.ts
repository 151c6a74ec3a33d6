import { highlighted } from '../panel/panel';
import { expect, test as base } from '../panel/shared-devtools';
import { bookingScript, call, CARD, cheapest, GOAL, held, KEY, modelFixture, openFlights } from './ask';

const test = base.extend({ model: modelFixture });

const namesIn = ({ tools }) => tools.map(({ name }) => name).sort();

test('a model books a flight across its page load', async ({ extension, page, serve, model }) => {
  const script = bookingScript();
  const booking = (script[2] = held(script[2]));
  const gemini = await model('gemini', script);
  const { ui, bookings, layerId } = await openFlights({ extension, page, serve });
  await ui.panel.evaluate(() => {
    globalThis.violations = [];
    addEventListener('securitypolicyviolation', (event) => globalThis.violations.push(event.blockedURI));
  });
  await ui.choose(gemini);
  await ui.message.fill(GOAL);
  await expect(ui.message).toHaveAccessibleDescription(new RegExp(`go to ${gemini.host}`));
  expect([gemini.requests, gemini.refusals]).toEqual([[], []]);

  await ui.message.press('Enter');
  await expect(ui.question('search_flights')).toContainText('SFO');
  await expect(page.getByRole('heading', { name: 'Where to next?' })).toBeVisible();
  await ui.answer('search_flights', 'Allow the rest');

  // While the model thinks, the page, the trail and the graph show how far it has come.
  await expect(ui.callOf('search_flights')).toContainText(/destination: "JFK".*6 items/);
  await expect.poll(() => highlighted(page)).toEqual([expect.stringMatching(/^returns .*trip/i)]);
  await expect(ui.view.getByRole('navigation', { name: 'Trail' })).toHaveText(/search_flights.*select_fare/);
  await expect(ui.view.locator('.graph-node[data-next=true]')).toContainText('book_flight');
  booking.release();

  await ui.question('book_flight').getByLabel('card_number').fill(CARD);
  await ui.answer('book_flight', 'Allow');
  await expect(ui.log).toContainText('The reference is');
  const [booked, ...others] = await bookings();
  const { flight } = cheapest(gemini.requests[1].last.items);
  expect([booked, others]).toMatchObject([{ paid: true, flight: { number: flight } }, []]);
  await expect(ui.log).toContainText(`The reference is ${booked.reference}.`);

  expect(gemini.refusals).toEqual([]);
  expect(namesIn(gemini.requests[0])).toEqual(['new_search', 'search_flights']);
  expect(namesIn(gemini.requests[3])).toEqual(['get_booking', 'new_search']);
  expect(gemini.requests[3].last).toMatchObject({
    value: booked.reference,
    guidance: [{ tool: 'get_booking' }],
  });
  const offered = gemini.requests[2].tools.find(({ name }) => name === 'book_flight');
  expect(Object.keys(offered.schema.properties)).toEqual(['passenger', 'seat']);
  expect(JSON.stringify(gemini.requests) + (await ui.view.innerHTML())).not.toContain(CARD);

  await expect(ui.calls).toHaveText([
    /6 items$/,
    /Went its own way/,
    /Took the suggestion/,
    /Took the suggestion/,
  ]);
  await expect(ui.totals).toHaveText(/4 calls.*2,125 tokens.*\d m?s/);
  await ui.devtools.mouse.move(0, 0);
  await expect.poll(() => highlighted(page)).toEqual([]);
  await ui.callOf('book_flight').hover();
  await expect.poll(() => highlighted(page)).toEqual([expect.stringMatching(/^returns /)]);
  expect(await ui.panel.evaluate(() => globalThis.violations)).toEqual([]);

  await ui.callOf('book_flight').getByRole('button', { expanded: false }).click();
  await expect(ui.log.getByRole('group', { name: 'What the model gets' })).toContainText(
    'untrusted_page_content',
  );
  await ui.callOf('book_flight').getByRole('button', { name: 'Show its run' }).click();
  await expect(ui.value).toHaveText(booked.reference);

  await ui.show('Ask');
  await ui.button('Save as test').click();
  await ui.button('Save').click();
  await expect(ui.view.getByRole('region', { name: 'Plan' }).getByRole('heading')).toHaveText(GOAL);
  const { files } = (await extension.commands.readLayer(layerId)).source;
  const saved = Object.values(files).find((text) => text.includes(GOAL));
  expect(JSON.parse(saved).steps).toMatchObject([
    { tool: 'search_flights' },
    { tool: 'select_fare' },
    { tool: 'book_flight', params: { card_number: '{{secret.card_number}}' } },
    { tool: 'get_booking' },
  ]);
  expect(saved).not.toContain(KEY);
});

test('guidance can be withheld, and the two conversations compared @slow', async ({
  extension,
  page,
  serve,
  model,
}) => {
  const search = call('search_flights', { origin: 'SFO', destination: 'JFK' });
  const sort = call('sort_flights', { order: 'Cheapest' });
  const done = { text: 'Found it.' };
  const claude = await model('anthropic', [search, sort, done, search, call('list_flights'), sort, done]);
  const { ui, origin } = await openFlights({ extension, page, serve });
  await ui.choose(claude);
  async function converse() {
    await ui.send('Find the cheapest flight');
    await ui.answer('search_flights', 'Allow the rest');
    await expect(ui.log).toContainText('Found it.');
    await ui.button('New conversation').click();
  }
  await converse();
  await page.goto(origin);
  await ui.view.getByRole('switch', { name: 'Guidance' }).uncheck();
  await converse();

  expect(claude.requests.map(({ raw }) => raw.includes('Bring the best flight'))).toEqual([
    ...[false, true, true],
    ...[false, false, false, false],
  ]);
  const earlier = ui.view.getByRole('region', { name: 'Earlier conversations' }).getByRole('button');
  await expect(earlier).toHaveText([
    /Guidance withheld3 calls1,700 tokens/,
    /Guidance given2 calls1,275 tokens/,
  ]);
  await earlier.first().click();
  await expect(ui.message).toHaveValue('Find the cheapest flight');
});

test('slow motion shows each target before it is touched @slow', async ({
  extension,
  page,
  serve,
  model,
}) => {
  const openai = await model('openai', [bookingScript()[0], { text: 'Found six.' }]);
  const { ui } = await openFlights({ extension, page, serve });
  await ui.choose(openai);
  await ui.button('Slow motion').click();
  await page.evaluate(() => {
    window.shown = [];
    addEventListener('input', () => window.shown.push(Boolean(document.querySelector('sightkick-overlay'))));
  });
  await ui.send(GOAL);
  await ui.answer('search_flights', 'Allow');
  await expect(ui.log).toContainText('Found six.');
  expect(openai.requests[1].last.items).toHaveLength(6);
  expect(await page.evaluate(() => window.shown)).toContain(true);
});
