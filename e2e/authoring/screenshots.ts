/** Makes the pictures of picking and recording in docs/images. */
import { highlighted } from '../panel/panel';
import { image, launchForPictures, saveDocked, SIZE } from '../panel/pictures';
import { callTool } from '../support/agent';
import { fixturePath } from '../support/fixtures';
import { expect, test } from '../support/test';
import { openBuild, type } from './build';

test('screenshots of the Build view', async ({ serve }) => {
  const extension = await launchForPictures();
  const page = await extension.context.newPage();
  await page.setViewportSize({ width: SIZE.width, height: 420 });
  // Two missing files would show as errors in DevTools.
  await page.route(/learn\.json|favicon/, (route) => route.fulfill({ body: '{}' }));
  await page.goto(await serve(fixturePath('todomvc/examples/vanillajs')));
  // A texture makes for a large file.
  await page.addStyleTag({ content: 'body { background: #eaeaea }' });
  const ui = await openBuild(extension, page, { width: SIZE.width, height: 200 });
  await ui.newLayer();

  await ui.startRecording();
  await type(page.getByPlaceholder('What needs'), 'Buy milk');
  await page.keyboard.press('Enter');
  await expect(ui.recorded).toHaveCount(2);
  await saveDocked(extension.context, 'build-record', page, ui.devtools);

  await ui.resize({ width: SIZE.width, height: 440 });
  await ui.button('Stop').click();
  await ui.button('Keep').waitFor();
  await ui.devtools.mouse.move(0, 0);
  await ui.devtools.screenshot(image('build-review'));
  await ui.keep();

  for (const title of ['Walk the dog', 'Book a flight'])
    await callTool(page, 'add_todo', { new_todo: title });
  await page.locator('.toggle').first().click();
  await ui.pick(page.getByText('Walk the dog'));
  await ui.view.getByRole('button', { name: 'Todo', exact: true }).hover();
  await expect.poll(() => highlighted(page)).toHaveLength(3);
  await ui.resize({ width: SIZE.width, height: 320 });
  await saveDocked(extension.context, 'build-list', page, ui.devtools);
  await extension.close();
});
