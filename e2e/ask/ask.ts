import { createHandler } from '../../examples/flights/server.js';
import { call, startModel } from '../../src/panel/ask/testing/scripted-model';
import { example, openUi } from '../panel/panel';
import { layerFromFolder } from '../support/layer';

export { call, KEY } from '../../src/panel/ask/testing/scripted-model';

/** A fixture: `await model(provider, script)` serves a scripted model for the test. */
// eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
export async function modelFixture({}, use) {
  const models = [];
  await use(async (provider, script) => {
    models.push(await startModel(provider, script));
    return models.at(-1);
  });
  for (const model of models) model.close();
}

/** A step of a script that is held back until the test lets it go. */
export function held(step) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const later = (seen) => released.then(() => (typeof step === 'function' ? step(seen) : step));
  return Object.assign(later, { release });
}

/** Opens Ask in a panel, and names its parts as a user would. */
export async function showAsk(ui) {
  await ui.show('Ask');
  const log = ui.view.getByRole('log', { name: 'Conversation' });
  const dialog = ui.panel.getByRole('dialog', { name: 'Model' });
  const setting = (name) => dialog.getByLabel(name, { exact: true });
  const message = ui.view.getByRole('textbox', { name: 'Message' });
  const question = (tool) => log.getByRole('form', { name: `Allow ${tool}?` });
  return {
    ...{ ...ui, log, dialog, setting, message, question },
    calls: log.getByRole('region', { name: /^Call of/ }),
    callOf: (tool) => log.getByRole('region', { name: `Call of ${tool}` }),
    totals: ui.view.getByRole('group', { name: 'Totals' }),
    answer: (tool, name) => question(tool).getByRole('button', { name, exact: true }).click(),

    /** The address is always the scripted server's. */
    async choose({ settings }, { key = settings.key, keeps = false, turns = 20 } = {}) {
      await ui.button(/^Model:/).click();
      await setting('Provider').selectOption(settings.provider);
      await setting('Address').fill(settings.address);
      await setting('Model name').fill(settings.model);
      await setting('Key').fill(key);
      await setting('Turn limit').fill(String(turns));
      await dialog.getByRole('checkbox').setChecked(keeps);
      await ui.button('Save').click();
    },

    async send(text) {
      await message.fill(text);
      await ui.button('Send').click();
    },
  };
}

export async function openFlights({ extension, page, serve }, size = undefined) {
  const origin = await serve(createHandler());
  const layerId = await extension.enable(layerFromFolder(example('flights')), origin);
  await page.goto(origin);
  const bookings = () => fetch(`${origin}/api/bookings`).then((response) => response.json());
  return { ui: await showAsk(await openUi(extension, page, size)), origin, bookings, layerId };
}

export const GOAL = 'Book the cheapest flight from SFO to JFK for Amelia Earhart';
export const CARD = '4242424242424242';

const priceOf = ({ price }) => Number(price.slice(1));
export const cheapest = (flights) => flights.toSorted((a, b) => priceOf(a) - priceOf(b))[0];

/** It passes over the suggestion to sort, and takes the others. */
export const bookingScript = () => [
  call('search_flights', { origin: 'SFO', destination: 'JFK' }),
  ({ last }) => {
    const { flight, price } = cheapest(last.items);
    return call('select_fare', { flight, fare: 'Light' }, `${flight} is the cheapest, at ${price}.`);
  },
  call('book_flight', { passenger: 'Amelia Earhart' }),
  call('get_booking'),
  ({ last: { data } }) => ({
    text: `${data.passenger} is booked on ${data.flight} for $${data.total}. The reference is ${data.reference}.`,
  }),
];
