/** Reads of a list whose pages a script draws. */
import { errandsOn, expect } from '../support/errands';
import { app as roundcube } from './app';

const errand = errandsOn(roundcube);

/** Fifty fit on a page. Each name is there three times, so some that are alike lie on both sides of a break. */
const ADD_CONTACTS = `WITH RECURSIVE numbers(n) AS (SELECT 300 UNION ALL SELECT n + 1 FROM numbers WHERE n < 419)
  INSERT INTO contacts (user_id, name, surname, email) SELECT 1, 'Member ' || (n / 3), 'Member ' || (n / 3), n || '@example.test' FROM numbers`;

const everyone = (app) => ({ ok: true, items: app.select('SELECT name FROM contacts ORDER BY surname') });

errand('signs in', async ({ call }) => {
  expect(await call('sign_in', { username: 'ada', password: 'correct-horse' })).toMatchObject({ ok: true });
});

errand('lists the address book over all its pages', async ({ call, app }) => {
  app.select(ADD_CONTACTS);
  await call('open_address_book');
  expect(await call('list_everyone')).toEqual(everyone(app));
});

errand('lists all its pages again, from the last', async ({ call, app }) => {
  expect(await call('list_everyone')).toEqual(everyone(app));
});
