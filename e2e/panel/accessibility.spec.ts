import { call, modelFixture, showAsk } from '../ask/ask';
import { expectAccessible } from './axe';
import { openUi } from './panel';
import { expect, test } from './shared-devtools';
import { openShop, SHOP } from './shop';

const VIEWS = {
  Runs: 'add_item',
  Source: 'tools.yaml',
  Journeys: 'read_cart',
  Ask: 'Choose a model',
  Build: 'Record',
  Tools: 'Steps',
};

async function eachView(ui, check) {
  for (const [name, text] of Object.entries(VIEWS)) {
    await ui.show(name);
    await expect(ui.view).toContainText(text);
    await check(name);
  }
}

async function inBothThemes(ui, what) {
  for (const theme of ['dark', 'light']) {
    await ui.setTheme(theme);
    await expectAccessible(ui.panel, `${what}, ${theme}`);
  }
}

const spillOf = (ui) =>
  ui.panel
    .locator('#root')
    .evaluate((root) => [root.scrollWidth - root.clientWidth, root.scrollHeight - root.clientHeight]);

test('the empty panel is accessible', async ({ extension, page, serve }) => {
  await page.goto(await serve(SHOP));
  const ui = await openUi(extension, page);
  await ui.button('Choose a folder').waitFor();
  await expectAccessible(ui.panel, 'the empty panel');
});

test('a tool is found and run with the keyboard alone', async ({ extension, page, serve }) => {
  const { ui } = await openShop({ extension, page, serve });
  const { keyboard } = ui.devtools;
  await expect(ui.offered).toHaveCount(4);
  await ui.view.getByRole('searchbox').focus();
  for (const key of ['Tab', 'ArrowDown']) await keyboard.press(key);
  await expect(ui.tools.getByRole('option', { selected: true })).toContainText('list_items');
  for (const key of ['Home', 'Enter']) await keyboard.press(key);
  await expect(ui.field('name')).toBeFocused();
  await keyboard.type('tea\n');
  await expect(page.locator('li')).toHaveText(['tea']);
  await ui.panel.getByRole('tab', { name: 'Tools' }).press('ArrowRight');
  await expect(ui.panel.getByRole('tab', { name: 'Runs', selected: true })).toBeFocused();
});

test('axe finds nothing serious in any view, in either theme', async ({ extension, page, serve }) => {
  const { ui } = await openShop({ extension, page, serve });
  await ui.run({ name: 'tea' });
  await expect(ui.outcome).toHaveText('OK');
  await eachView(ui, (name) => inBothThemes(ui, name));
  await ui.tool('list_items').click();
  await ui.run();
  await ui.result.getByRole('table').waitFor();
  await ui.button(/^Layers/).click();
  await inBothThemes(ui, 'a table and the layer menu');
  await ui.button(/^Layers/).click();
  await ui.show('Journeys');
  await ui.button('Walk buy').click();
  await inBothThemes(ui, 'a walk');
});

test('nothing spills out of a narrow or a short panel @slow', async ({ extension, page, serve }) => {
  const { ui } = await openShop({ extension, page, serve });
  await ui.run({ name: 'tea' });
  await expect(ui.outcome).toHaveText('OK');
  await ui.show('Journeys');
  await ui.button('Walk buy').click();
  for (const size of [
    { width: 360, height: 700 },
    { width: 1200, height: 220 },
  ]) {
    await ui.resize(size);
    await eachView(ui, async (name) => {
      await expect.poll(() => spillOf(ui), `${name} at ${size.width}×${size.height}`).toEqual([0, 0]);
    });
    await expect(ui.button('Run')).toBeInViewport();
  }
});

test.extend({ model: modelFixture })(
  'a conversation is accessible, and fits',
  async ({ extension, page, serve, model }) => {
    const script = [
      call('add_item', { name: 'tea' }, 'Adding it.'),
      call('list_items'),
      call('fly'),
      { status: 429, message: 'Slow down' },
      call('add_item', { name: 'a long name '.repeat(40) }),
    ];
    const ui = await showAsk((await openShop({ extension, page, serve })).ui);
    await ui.choose(await model('compatible', script));
    await ui.button(/^Model:/).click();
    await inBothThemes(ui, 'the model’s settings');
    await ui.button('Cancel').click();
    await ui.send('Buy tea');
    await ui.answer('add_item', 'Allow');
    await ui.callOf('list_items').getByRole('button', { expanded: false }).click();
    await ui.button('Try again').click();
    await ui.question('add_item').waitFor();
    await inBothThemes(ui, 'a conversation');
    for (const size of [
      { width: 360, height: 700 },
      { width: 1200, height: 220 },
    ]) {
      await ui.resize(size);
      await expect.poll(() => spillOf(ui)).toEqual([0, 0]);
      await expect.poll(() => ui.log.evaluate((log) => log.scrollWidth - log.clientWidth)).toBe(0);
      await expect(ui.question('add_item').getByRole('heading')).toBeInViewport();
    }
  },
);
