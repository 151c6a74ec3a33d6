import { expect, OK, refusal, tasksOn, type } from '../support/tasks';
import { django } from './app';

const task = tasksOn(django);

const BOOKS = '/admin/library/book/';
const codes = ({ items }) => items?.map(({ code }) => code);
const done = (page) => page.locator('.messagelist .success').waitFor();

task('signs in', 'log_in(username, password)', async ({ page, record, visit, app }) => {
  const [signIn] = await record(async () => {
    await type(page.getByLabel('Username'), 'librarian');
    await type(page.getByLabel('Password'), 'quiet-please');
    await page.getByRole('button', { name: 'Log in' }).click();
    await page.getByText('Site administration').waitFor();
  });
  await page.getByRole('button', { name: 'Log out' }).click();
  await page.getByText('Log in again').waitFor();
  await visit('/admin/login/?next=/admin/');
  expect(await signIn('reader', 'a-guess')).toMatchObject(refusal('correct username'));
  expect(app.sessions()).toEqual([]);
  expect(await signIn('librarian', 'quiet-please')).toMatchObject(OK);
  expect(app.sessions()).toHaveLength(1);
});

task('lists the books of every page', 'list_books()', async ({ page, pick, ui, visit, app }) => {
  await visit(BOOKS);
  const list = await pick(page.getByText('Engines, volume 2'), () => ui.view.getByLabel('All pages').check());
  const result = await list();
  expect(codes(result)).toEqual(app.column('SELECT code FROM library_book ORDER BY code'));
  const { code, title, author, year } = app.book('B42');
  expect(result.items[41]).toEqual({ code, title, author, year: String(year), shelf: 'Open' });
});

task('searches', 'search_books(query)', async ({ page, record, visit, app }) => {
  await visit(BOOKS);
  const [search] = await record(async () => {
    await type(page.locator('#searchbar'), 'Rivers');
    await page.keyboard.press('Enter');
    await page.getByText('15 results').waitFor();
  }, page.getByText('Rivers, volume 8'));
  const found = app.column(
    `SELECT code FROM library_book WHERE instr(title, 'Gardens') ORDER BY code LIMIT 10`,
  );
  expect(codes(await search('Gardens'))).toEqual(found);
  expect(await search('Volcanoes')).toMatchObject({ ok: true, items: [] });
});

task('reads a book', 'get_book()', async ({ page, pick, ui, visit, app }) => {
  await visit(`${BOOKS}3/change/`);
  const read = await pick(page.getByLabel('Title:'), async () => {
    for (const label of ['Year:', 'Lendable']) await ui.pick(page.getByLabel(label), 'Add a value');
  });
  await visit(`${BOOKS}15/change/`);
  const { title, year } = app.book('B15');
  expect((await read()).data).toEqual({ title, year: String(year), lendable: 'false' });
});

task('adds a book', 'add_book(code, title, author, year)', async ({ page, record, visit, app }) => {
  await visit(`${BOOKS}add/`);
  const [add] = await record(async () => {
    await type(page.getByLabel('Code:'), 'N01');
    await type(page.getByLabel('Title:'), 'Salt');
    await page.locator('.field-author .select2-selection').click();
    await page.locator('.select2-results').getByText('Ines Brandt').click();
    await type(page.getByLabel('Year:'), '2020');
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await done(page);
  });
  const book = { code: 'N02', title: 'Salt & Tides', author: 'Mara Fujita', year: 2021 };
  await visit(`${BOOKS}add/`);
  expect(await add(...Object.values(book))).toMatchObject(OK);
  expect(app.book('N02')).toMatchObject(book);
  await visit(`${BOOKS}add/`);
  expect(await add('N02', 'Twin', 'Ines Abara', 1999)).toMatchObject(refusal('Please correct the error'));
  expect(app.book('N02')).toMatchObject(book);
});

task('archives a book', 'run_book_action(code, action)', async ({ page, record, visit, app }) => {
  await visit(BOOKS);
  const [archive] = await record(async () => {
    await page.getByRole('row', { name: 'B02' }).getByRole('checkbox').click();
    await page.locator('select[name=action]').press('End');
    await page.locator('.actions [type=submit]').click();
    await done(page);
  });
  expect(await archive('B07', 'Move to the archive')).toMatchObject(OK);
  expect(app.column(`SELECT code FROM library_book WHERE shelf = 'archive' ORDER BY code`)).toEqual([
    'B02',
    'B07',
  ]);
});
