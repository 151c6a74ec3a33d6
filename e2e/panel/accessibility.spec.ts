import { expectAccessible } from './axe';
import { openUi } from './panel';
import { expect, test } from './shared-devtools';
import { openShop, SHOP } from './shop';

const VIEWS = {
  Runs: 'add_item',
  Source: 'tools.yaml',
  Journeys: 'read_cart',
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
  const inBothThemes = async (what) => {
    for (const theme of ['dark', 'light']) {
      await ui.setTheme(theme);
      await expectAccessible(ui.panel, `${what}, ${theme}`);
    }
  };
  await eachView(ui, inBothThemes);
  await ui.tool('list_items').click();
  await ui.run();
  await ui.result.getByRole('table').waitFor();
  await ui.button(/^Layers/).click();
  await inBothThemes('a table and the layer menu');
  await ui.button(/^Layers/).click();
  await ui.show('Journeys');
  await ui.button('Walk buy').click();
  await inBothThemes('a walk');
});

test('nothing spills out of a narrow or a short panel', async ({ extension, page, serve }) => {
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
      const spill = () =>
        ui.panel
          .locator('#root')
          .evaluate((root) => [root.scrollWidth - root.clientWidth, root.scrollHeight - root.clientHeight]);
      await expect.poll(spill, `${name} at ${size.width}×${size.height}`).toEqual([0, 0]);
    });
    await expect(ui.button('Run')).toBeInViewport();
  }
});
