import { text } from 'node:stream/consumers';
import { openBuild, type } from '../authoring/build';
import { expect, test } from '../support/test';

test('a password that the next page shows back stays out of a recording', async ({
  extension,
  page,
  serve,
}) => {
  const origin = await serve({
    '/': `<!doctype html><form method="post" action="/done">
      <label>Phrase <input name="phrase" type="password"></label><button>Save</button></form>`,
    '/done': async (request, response) => {
      const phrase = new URLSearchParams(await text(request)).get('phrase');
      response.writeHead(200, { 'content-type': 'text/html' });
      response.end(`<!doctype html><p role="status">Saved ${phrase}</p><button>Copy ${phrase}</button>`);
    },
  });
  await page.goto(origin);
  const ui = await openBuild(extension, page);
  await ui.newLayer();
  const messages = await ui.overhear();
  await ui.record(async () => {
    await type(page.getByLabel('Phrase'), 'xyzzy-plugh');
    await page.keyboard.press('Enter');
    await expect.poll(messages).toContain('Saved');
    await page.getByRole('button', { name: 'Copy' }).click();
  });
  await ui.keep();
  const worker = await extension.serviceWorker();
  const stored = await worker.evaluate(async () => JSON.stringify(await chrome.storage.session.get(null)));
  expect((await messages()) + JSON.stringify(await ui.files()) + stored).not.toMatch(/xyzzy/i);
});
