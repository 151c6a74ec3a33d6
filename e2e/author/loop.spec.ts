/** From an empty folder to working tools, with nothing but the commands. */
import { readFileSync } from 'node:fs';
import { expect, test } from '../cli/test';
import { commandsIn, createShelf, refAfter } from './shelf';

const TOOLS = `version: 1
tools:
  - name: add_book
    description: Add a book.
    params: [{ name: title }]
    steps:
      - fill: { query: TitleField, value: '{{title}}' }
      - click: { query: AddButton }
      - wait_for: { query: Success }
    fail_on: { query: Problem }
    returns: { list: { rows: Book, fields: { title: title, year: year } } }
`;

test('a layer is written from an empty folder, and repaired after a redesign', async ({ box, serve }) => {
  const app = createShelf();
  const { run, ok, json } = commandsIn(box, 'app');
  await ok('init', '--url', await serve(app.handler));
  const first = await ok('open');
  expect(first).toContain('+10 more like it');
  expect(first).not.toContain('Book 3');

  const [title, add] = [refAfter(first, 'textbox "Title"'), refAfter(first, 'button "Add"')];
  const added = await ok('try', '--map', `fill ${title} = 007 {{x}}`, `click ${add}`);
  expect(app.books.at(-1)).toEqual({ title: '007 {{x}}', year: '1999' });
  expect(added).toContain('- wait_for: { query: Success } # proposed');
  expect(added).toMatch(/textbox "Title" \w+:TitleField/);

  // The page has been loaded again, and has the same button in the same place.
  expect(await json('try', `click ${add}`)).toEqual({
    ok: false,
    error: expect.stringContaining('is stale'),
  });
  const refused = await run('try', '--map', 'click AddButton');
  expect(refused).toMatchObject({ code: 1, stdout: expect.stringContaining('fail_on: { query: Problem }') });

  const { elements } = await json('map', refAfter(refused.stdout, '"Book 2"'), '--name', 'Book');
  expect(elements).toMatchObject([{ query: 'Book', rows: 13, sample: { title: 'Book 1', year: '1950' } }]);
  expect(await ok('query', 'Book[year=1952]')).toBe('1 match.\n#0 title="Book 3" year="1952"\n');

  box.write('app/.sightkick/tools.yaml', TOOLS);
  await ok('browser', '.', '--no-start');
  expect((await box.call('app', 'add_book', { title: 'Dune' })).items).toEqual(app.books);
  expect(app.books).toHaveLength(14);

  app.addButtonId = 'book-add';
  await ok('open', '/', '--quiet');
  expect(await box.call('app', 'add_book', { title: 'Emma' }, '--timeout-ms', '500')).toMatchObject({
    ok: false,
  });
  const { ok: fits, findings } = await json('check');
  expect(fits).toBe(false);
  expect(findings.filter(({ isProblem }) => isProblem)).toMatchObject([
    { tool: 'add_book', step: 1, broken: { name: 'AddButton', suggestion: { selector: '#book-add' } } },
  ]);
  box.write(
    'app/.sightmap/views/home.yaml',
    box.read('app/.sightmap/views/home.yaml').replace('#add-book', '#book-add'),
  );
  expect(await ok('check')).toContain('No problems');
  await ok('screenshot');
  expect(readFileSync(box.path('app/screenshot.png')).subarray(1, 4).toString()).toBe('PNG');
  await ok('stop');
});
