import { errandsOn, expect } from '../support/errands';
import { django } from './app';

const errand = errandsOn(django);

const BOOK = { id: 12, author: 'Mara Fujita', shelf: 'Archive', genres: ['Poetry', 'Travel'] };

errand('signs in', async ({ call }) => {
  expect(await call('sign_in', { username: 'librarian', password: 'quiet-please' })).toMatchObject({
    ok: true,
  });
});

errand('chooses an author, a shelf and two genres', async ({ call, app }) => {
  expect(await call('classify_book', BOOK)).toMatchObject({ ok: true });
  expect(app.book('B12')).toMatchObject({
    author: 'Mara Fujita',
    shelf: 'archive',
    genres: 'Poetry, Travel',
  });
});

errand('is told the authors, for one that is not there', async ({ call, app }) => {
  const before = app.book('B13');
  expect(await call('classify_book', { ...BOOK, id: 13, author: 'Mara Fuji' })).toMatchObject({
    ok: false,
    message: expect.stringMatching(/no option "Mara Fuji" among .*"Mara Fujita"/),
  });
  expect(app.book('B13')).toEqual(before);
});
