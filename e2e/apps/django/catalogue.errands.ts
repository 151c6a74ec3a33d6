/** Reads of a list whose every page is a document, and of a record with lists in it. */
import { errandsOn, expect } from '../support/errands';
import { django } from './app';

const errand = errandsOn(django);

function catalogue(app) {
  const years = app.column('SELECT year FROM library_book ORDER BY code');
  const codes = app.column('SELECT code FROM library_book ORDER BY code');
  return { ok: true, items: codes.map((code, at) => ({ code, year: years[at] })) };
}

errand('signs in', async ({ call }) => {
  const result = await call('sign_in', { username: 'librarian', password: 'quiet-please' });
  expect(result).toMatchObject({ ok: true });
});

errand('lists the catalogue over all its pages', async ({ call, app }) => {
  expect(await call('open_catalogue')).toEqual(catalogue(app));
});

errand('lists all its pages again, from the last', async ({ call, app }) => {
  expect(await call('read_catalogue')).toEqual(catalogue(app));
});

errand('finds a book on a later page, and reads it as a nested record', async ({ call, app }) => {
  for (const barcode of ['C-1', 'C-2']) await call('add_copy', { id: 35, barcode });
  const { title, year, lendable, genres, copies } = app.book('B35');
  const { data } = await call('get_record', { code: 'B35' });
  expect(data).toEqual({
    title,
    year,
    lendable: Boolean(lendable),
    genres: genres.split(', ').map((name) => ({ name })),
    copies: copies.split(', ').map((barcode) => ({ barcode })),
  });
});
