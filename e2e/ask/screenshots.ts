/** Makes the pictures of docs/ask.md. The model in them is the tests' scripted one. */
import { image, launchForPictures, PAGE_SIZE, SIZE } from '../panel/pictures';
import { expect, test } from '../support/test';
import { bookingScript, CARD, GOAL, modelFixture, openFlights } from './ask';

test.extend({ model: modelFixture })('screenshots of Ask', async ({ serve, model }) => {
  const extension = await launchForPictures();
  const page = await extension.context.newPage();
  await page.setViewportSize(PAGE_SIZE);
  const { ui } = await openFlights({ extension, page, serve }, SIZE);
  async function save(name) {
    await ui.devtools.mouse.move(0, 0);
    await ui.devtools.screenshot(image(name));
  }

  await ui.choose(await model('compatible', bookingScript()));
  await ui.send(GOAL);
  await ui.answer('search_flights', 'Allow the rest');
  await ui.question('book_flight').getByLabel('card_number').fill(CARD);
  await ui.setTheme('dark');
  await save('ask-approval');
  await ui.setTheme('light');
  await ui.answer('book_flight', 'Allow');
  await expect(ui.log).toContainText('The reference is');
  await save('ask');
  await extension.close();
});
