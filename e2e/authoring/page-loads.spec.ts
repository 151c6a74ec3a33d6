import { text } from 'node:stream/consumers';
import { expect, test } from '../support/test';
import { callAcrossLoads, openBuild, type } from './build';

test.use({ native: false });

const recorderScripts = async (extension) =>
  (await extension.serviceWorker()).evaluate(async () =>
    (await chrome.scripting.getRegisteredContentScripts()).filter(({ id }) => id.startsWith('recorder')),
  );

const SIGN_IN = `<!doctype html><form method="post" action="/notes">
  <label>User <input name="user" autofocus></label>
  <label>Phrase <input name="phrase" type="password"></label>
  <button type="button" onclick="form.phrase.type = 'text'">Reveal</button>
  <button type="button" class="copy" onmouseenter="ariaLabel = 'Copy ' + form.phrase.value">Copy</button>
  <button>Sign in</button></form>`;

test('no action is lost to a page load, and no secret is kept', async ({ extension, page, serve }) => {
  const posts = [];
  let finishLoading = () => {};
  const origin = await serve({
    '/': SIGN_IN,
    '/notes': async (request, response) => {
      posts.push(await text(request));
      const notes = posts.flatMap((post) => new URLSearchParams(post).get('note') ?? []);
      response.writeHead(200, { 'content-type': 'text/html' });
      response.write(`<!doctype html><form method="post"><input name="note" aria-label="Note"></form>
        <ul id="notes">${notes.map((note) => `<li>${note}</li>`).join('')}</ul>`);
      // The first time, the user starts typing before the page has finished loading.
      if (posts.length > 1) response.end();
      else finishLoading = () => response.end();
    },
  });
  await page.goto(origin);
  const ui = await openBuild(extension, page);
  await ui.newLayer();
  const messages = await ui.overhear();

  await ui.record(async () => {
    await type(page.getByLabel('User'), 'ana');
    await page.getByRole('button', { name: 'Reveal' }).click();
    await type(page.getByLabel('Phrase'), 'xyzzy-plugh');
    await page.locator('.copy').click();
    await page.getByLabel('Phrase').click();
    await page.keyboard.press('Enter');
    await type(page.getByLabel('Note'), 'First');
    finishLoading();
    await page.keyboard.press('Enter');
    await page.getByRole('listitem').waitFor();
  });
  const [signIn, addNote] = await ui.keep();
  expect(await messages()).not.toMatch(/xyz/i);
  expect(signIn.params).toMatchObject([{ name: 'user' }, { name: 'phrase', secret: true }]);
  expect(addNote.steps.at(-1)).toEqual({ wait_for: { query: 'Note[text="{{note}}"]' } });
  expect(await recorderScripts(extension)).toEqual([]);

  await test.step('closing DevTools ends a recording', async () => {
    await ui.startRecording();
    expect(await recorderScripts(extension)).toMatchObject([{ matches: [`${origin}/*`] }]);
    await ui.devtools.close();
    await expect.poll(() => recorderScripts(extension)).toEqual([]);
  });

  await page.goto(origin);
  expect(
    await callAcrossLoads(extension, page, signIn.name, { user: 'bo', phrase: 'open sesame' }),
  ).toMatchObject({
    ok: true,
  });
  expect(await callAcrossLoads(extension, page, addNote.name, { note: 'Second' })).toEqual({ ok: true });
  await expect(page.getByRole('listitem')).toHaveText(['First', 'Second']);
  expect(posts.slice(2)).toEqual(['user=bo&phrase=open+sesame', 'note=Second']);
});

test('a recording on a default port puts no script on other ports, and a double-click on Stop keeps nothing', async ({
  extension,
  page,
}) => {
  await page.route('http://plain.test/**', (route) =>
    route.fulfill({ contentType: 'text/html', body: 'Hi' }),
  );
  await page.goto('http://plain.test/');
  const ui = await openBuild(extension, page);
  await ui.newLayer();
  await ui.startRecording();
  expect(await recorderScripts(extension)).toMatchObject([{ matches: ['http://plain.test:80/*'] }]);
  // The second click of the two lands on Keep.
  await page.locator('body').press('Escape');
  await expect(ui.recorded).toHaveCount(1);
  await ui.button('Stop').dblclick({ delay: 150 });
  await ui.button('Discard').click();
  await ui.panel.getByRole('dialog').getByRole('button', { name: 'Discard' }).click();
  await ui.button('Record').waitFor();
});
