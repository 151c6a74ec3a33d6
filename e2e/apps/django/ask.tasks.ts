/** Ask, with a scripted model of each provider, on a layer that has lists, enums and nested results. */
import { PROVIDER_NAMES } from '../../../src/panel/ask/testing/scripted-model';
import { call, modelFixture, showAsk } from '../../ask/ask';
import { openUi } from '../../panel/panel';
import { layerFromFolder } from '../../support/layer';
import { expect, test as base } from '../../support/test';
import { startedFixture } from '../support/errands';
import { django } from './app';

const test = base.extend({ app: startedFixture(django), model: modelFixture });

const PASSWORD = 'quiet-please';

test('django through Ask', async ({ extension, page, app, model }) => {
  await extension.enable(layerFromFolder(django.folder), new URL(app.url).origin);
  await page.goto(app.url);
  const ui = await showAsk(await openUi(extension, page));

  for (const [at, provider] of PROVIDER_NAMES.entries()) {
    await test.step(provider, async () => {
      const [id, code, doomed] = [31 + at, `B${31 + at}`, 51 + at];
      const genres = app.column('SELECT name FROM library_genre ORDER BY name LIMIT 2');
      const { title, author } = app.book(code);
      const scripted = await model(provider, [
        call('sign_in', { username: 'librarian' }),
        call('classify_book', { id, author, shelf: 'Archive', genres }),
        call('list_shelf', { shelf: 'Archive' }),
        call('get_record', { code }),
        call('delete_books', { ids: [doomed] }),
        call('sign_out'),
        { text: `Done by ${provider}.` },
      ]);
      await page.goto(app.url);
      await ui.choose(scripted);
      await ui.send('Put the catalogue in order');
      await ui.question('sign_in').getByLabel('password').fill(PASSWORD);
      await ui.answer('sign_in', 'Allow the rest');
      await ui.answer('delete_books', 'Allow');
      await expect(ui.log).toContainText(`Done by ${provider}.`);

      const results = scripted.requests.at(-1).results.map((result) => result.untrusted_page_content);
      expect(scripted.refusals).toEqual([]);
      expect(results).toMatchObject(Array(6).fill({ ok: true }));
      expect(results[3].data).toMatchObject({ title, genres: genres.map((name) => ({ name })) });
      expect(app.book(code).genres).toBe(genres.join(', '));
      expect(app.column('SELECT id FROM library_book WHERE id = ?', doomed)).toEqual([]);
      expect(JSON.stringify(scripted.requests)).not.toContain(PASSWORD);
    });
  }
});
