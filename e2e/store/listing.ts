/** Makes the pictures of the Chrome Web Store listing, at its sizes, from the real panel on the flights demo. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createHandler } from '../../examples/flights/server.js';
import { openUi } from '../panel/panel';
import { searchAndSort } from '../panel/pictures';
import { launchExtension, ROOT } from '../support/browser';
import { test } from '../support/test';

const SCREENSHOT = { width: 1280, height: 800 };
const TILE = { width: 440, height: 280 };
const PAGE = { ...SCREENSHOT, height: 340 };
const PANEL = { ...SCREENSHOT, height: SCREENSHOT.height - PAGE.height };

test('the listing', async ({ serve }) => {
  const extension = await launchExtension({ viewport: PAGE });

  async function draw(name, size, html) {
    const sheet = await extension.context.newPage();
    await sheet.setViewportSize(size);
    await sheet.setContent(`<body style="margin: 0; display: grid; overflow: hidden">${html}`);
    await sheet.screenshot({ path: join(ROOT, 'web-store', `${name}.png`) });
    await sheet.close();
  }

  const page = await extension.context.newPage();
  await page.goto(await serve(createHandler()));
  const ui = await openUi(extension, page, PANEL);

  async function saveDocked(name) {
    await ui.devtools.mouse.move(0, 0);
    let html = '';
    for (const part of [page, ui.devtools]) {
      const picture = await part.screenshot({ animations: 'disabled' });
      html += `<img src="data:image/png;base64,${picture.toString('base64')}">`;
    }
    await draw(name, SCREENSHOT, html);
  }

  await searchAndSort(ui);
  await saveDocked('screenshot-1-tools');

  await ui.show('Journeys');
  await ui.button(/^select_fare Suggested/).waitFor();
  await saveDocked('screenshot-2-journeys');

  await ui.show('Source');
  await ui.panel.locator('.cm-content').first().waitFor();
  await saveDocked('screenshot-3-source');

  await draw(
    'promo-tile',
    TILE,
    `<style>
      main { display: grid; place-content: center; justify-items: center; gap: 14px; height: 100vh }
      main { background: #0a1f44; color: #fff; font: 600 40px system-ui }
      svg { width: 120px; height: 120px }
    </style>
    <main>${readFileSync(join(ROOT, 'public/icons/icon.svg'), 'utf8')}Sightkick</main>`,
  );
  await extension.close();
});
