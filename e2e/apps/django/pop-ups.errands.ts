import { errandsOn, expect } from '../support/errands';
import { django } from './app';

const errand = errandsOn(django);

const OK = { ok: true };

errand('signs in', async ({ call }) => {
  expect(await call('sign_in', { username: 'librarian', password: 'quiet-please' })).toMatchObject(OK);
});

errand('adds a book, and its author in a pop-up', async ({ call, app }) => {
  const book = { code: 'N02', title: 'Low Water', author: "Noor O'Hara" };
  expect(await call('add_book_by_new_author', book)).toMatchObject(OK);
  expect(app.book('N02')).toMatchObject({ ...book, year: 2024 });
});

errand('adds three authors, each in a pop-up', async ({ call, app }) => {
  const names = ['Oda Quill', 'Pia Quill', 'Rui Quill'];
  expect(await call('add_authors', { names })).toMatchObject(OK);
  expect(app.column("SELECT name FROM library_author WHERE name LIKE '% Quill' ORDER BY id")).toEqual(names);
});
