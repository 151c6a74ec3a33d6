import { errandsOn, expect } from '../support/errands';
import { django } from './app';

const errand = errandsOn(django);

const OK = { ok: true };
const refusal = (words) => ({ ok: false, message: expect.stringContaining(words) });
const listOf = (codes) => ({ ok: true, items: codes.map((code) => ({ code })) });
const titled = (app, word) =>
  app.column('SELECT code FROM library_book WHERE instr(title, ?) ORDER BY code', word);

errand('is refused a wrong password', async ({ call, app }) => {
  const result = await call('sign_in', { username: 'librarian', password: 'a-guess' });
  expect(result).toMatchObject(refusal('Please enter the correct username and password'));
  expect(app.sessions()).toEqual([]);
});

errand('signs in', async ({ call, app }) => {
  expect(await call('sign_in', { username: 'librarian', password: 'quiet-please' })).toMatchObject(OK);
  expect(app.sessions()).toHaveLength(1);
});

errand('reads the second page of a search', async ({ call, app }) => {
  const result = await call('search_books', { q: 'Rivers', page: 2 });
  expect(result).toMatchObject(listOf(titled(app, 'Rivers').slice(10)));
});

errand('searches with the page left out', async ({ call, app }) => {
  const result = await call('search_books', { q: 'Gardens' });
  expect(result).toMatchObject(listOf(titled(app, 'Gardens').slice(0, 10)));
});

errand('searches from the box, over old results', async ({ call, app }) => {
  const result = await call('refine_search', { q: 'Engines' });
  expect(result).toMatchObject(listOf(titled(app, 'Engines').slice(0, 10)));
});

errand('finds nothing', async ({ call }) => {
  expect(await call('search_books', { q: 'Volcanoes', page: 1 })).toMatchObject(listOf([]));
});

errand('reads a book, with the widgets that scripts build', async ({ call, app }) => {
  const { title, author, year, genres } = app.book('B15');
  expect(await call('get_book', { id: 15 })).toMatchObject({
    ok: true,
    items: [{ title, author, year: String(year), lendable: 'false', genres }],
  });
});

errand('fails to read a book that does not exist', async ({ call }) => {
  // The admin redirects to its dashboard.
  expect(await call('get_book', { id: 999 })).toMatchObject({ ok: false });
});

errand('fails on a page that is not found', async ({ call }) => {
  expect(await call('list_loans')).toMatchObject(refusal('404'));
});

errand('adds a book, searching for its author', async ({ call, app }) => {
  const book = { code: 'N01', title: 'Salt & Tides', author: 'Mara Fujita', year: 2021 };
  const result = await call('add_book', book);
  expect(result).toMatchObject({ ok: true, value: expect.stringContaining('was added successfully') });
  expect(app.book('N01')).toMatchObject({ ...book, slug: 'salt-tides' });
});

errand('is refused a code that is taken', async ({ call, app }) => {
  const before = app.book('B01');
  const result = await call('add_book', { code: 'B01', title: 'Twin', author: 'Ines Abara', year: 1999 });
  expect(result).toMatchObject(refusal('Book with this Code already exists.'));
  expect(app.book('B01')).toEqual(before);
});

errand('edits some fields and keeps the rest', async ({ call, app }) => {
  const before = app.book('B07');
  expect(await call('edit_book', { id: 7, year: 1888, lendable: false })).toMatchObject(OK);
  expect(app.book('B07')).toEqual({ ...before, year: 1888, lendable: 0 });
});

errand('adds a genre', async ({ call, app }) => {
  expect(await call('add_genre', { id: 8, genre: 'Travel' })).toMatchObject(OK);
  expect(app.book('B08').genres).toBe('History, Travel');
});

errand('adds a copy in an inline row', async ({ call, app }) => {
  expect(await call('add_copy', { id: 9, barcode: '0042-7' })).toMatchObject(OK);
  expect(app.book('B09').copies).toBe('0042-7');
});

errand('deletes a book', async ({ call, app }) => {
  const result = await call('delete_book', { id: 10 });
  expect(result).toMatchObject({ ok: true, value: expect.stringContaining('Engines, volume 10') });
  expect(app.book('B10')).toBeUndefined();
});

errand('is refused the deletion of an author with books', async ({ call, app }) => {
  expect(await call('delete_author', { name: 'Lev Duval' })).toMatchObject(
    refusal('protected related objects'),
  );
  expect(app.column('SELECT id FROM library_author WHERE name = ?', 'Lev Duval')).toHaveLength(1);
});

errand('archives two pages of books at once', async ({ call, app }) => {
  const result = await call('archive_books', { q: 'Islands' });
  expect(result).toMatchObject({ ok: true, value: 'Moved 15 books to the archive.' });
  const archived = app.column(`SELECT code FROM library_book WHERE shelf = 'archive' ORDER BY code`);
  expect(archived).toEqual(titled(app, 'Islands'));
});

errand('filters by a link, over old results', async ({ call, app }) => {
  const codes = app.column(`SELECT code FROM library_book WHERE shelf = 'archive' ORDER BY code LIMIT 10`);
  expect(await call('list_shelf', { shelf: 'Archive' })).toMatchObject(listOf(codes));
});

errand('archives the ticked rows of one page', async ({ call, app }) => {
  const archived = () => app.column(`SELECT code FROM library_book WHERE shelf = 'archive' ORDER BY code`);
  const [before, codes] = [archived(), ['B04', 'B20', 'B12']];
  expect(await call('archive_chosen', { q: 'Rivers', codes })).toMatchObject(OK);
  expect(archived()).toEqual([...before, ...codes].sort());
});

errand('deletes books across pages, as far as one that does not exist', async ({ call, app }) => {
  const left = () => app.column('SELECT id FROM library_book WHERE id BETWEEN 51 AND 56 ORDER BY id');
  expect(await call('delete_books', { ids: [53, 51] })).toMatchObject(OK);
  const result = await call('delete_books', { ids: [52, 55, 999, 56] });
  expect(result).toMatchObject({ ...refusal('items done: "52", "55"'), acted: true });
  expect(left()).toEqual([54, 56]);
});

errand('signs out', async ({ call, app }) => {
  expect(await call('sign_out')).toMatchObject(OK);
  expect(app.sessions()).toEqual([]);
});

errand('fails to search when signed out', async ({ call }) => {
  expect(await call('search_books', { q: 'Rivers', page: 1 })).toMatchObject({ ok: false });
});
