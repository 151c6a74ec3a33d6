/** Makes the pictures in docs/images from the real panel, on the flights demo. */
import { createHandler } from '../../examples/flights/server.js';
import { callTool } from '../support/agent';
import { expect, test } from '../support/test';
import { highlighted, openPopup, openUi } from './panel';
import { image, launchForPictures, PAGE_SIZE, saveDocked, searchAndSort, SIZE } from './pictures';

test('screenshots', async ({ serve }) => {
  const extension = await launchForPictures();
  const page = await extension.context.newPage();
  const origin = await serve(createHandler());
  await page.setViewportSize(PAGE_SIZE);
  await page.goto(origin);
  const ui = await openUi(extension, page, SIZE);

  async function save(name) {
    await ui.devtools.mouse.move(0, 0);
    await ui.devtools.screenshot(image(`panel-${name}`));
  }

  await ui.button('Choose a folder').waitFor();
  await save('empty');

  await searchAndSort(ui);
  await save('tools');
  await ui.steps.first().hover();
  await expect.poll(() => highlighted(page)).toHaveLength(1);
  await saveDocked(extension.context, 'panel', page, ui.devtools);

  await ui.show('Journeys');
  await ui.button(/^select_fare Suggested/).waitFor();
  await save('journeys');

  await ui.button('Walk book_a_flight').click();
  await ui.button('Skip this tool').click();
  await ui.run({ order: 'Fastest' });
  await ui.button('Next: select_fare').click();
  await ui.fill({ flight: 'SK101', fare: 'Standard' });
  await save('walk');
  await ui.button('End the walk').click();

  await callTool(page, 'list_flights');
  await callTool(page, 'select_fare', { flight: 'SK101', fare: 'First' });
  await callTool(page, 'select_fare', { flight: 'SK101', fare: 'Standard' });
  await ui.setTheme('dark');
  await ui.show('Runs');
  await expect(ui.value).toBeVisible();
  await save('runs');

  const popup = await openPopup(extension, page);
  await popup.getByRole('status').waitFor();
  await popup.locator('main').screenshot(image('popup'));
  await extension.close();
});
