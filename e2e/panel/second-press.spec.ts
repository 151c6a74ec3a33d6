import { callTool } from '../support/agent';
import { expect, test } from './shared-devtools';
import { openShop, SHOP } from './shop';

/** Runs a tool that comes after whatever the presses started, and gives the tools of the runs before it. */
async function toolsRun({ ui, listRuns }) {
  await ui.show('Tools');
  await ui.tool('list_items').click();
  await ui.run();
  await expect(ui.outcome).toHaveText('OK');
  return (await listRuns()).slice(0, -1).map(({ tool }) => tool);
}

test('a double click on Run, or on Run again, is one call', async ({ extension, page, serve }) => {
  const shop = await openShop({ extension, page, serve });
  const { ui } = shop;
  await ui.fill({ name: 'tea' });
  await ui.button('Run').dblclick();
  await expect(ui.outcome).toHaveText('OK');
  await ui.show('Runs');
  await ui.button('Run again').dblclick();
  await expect(page.locator('li')).toHaveText(['tea', 'tea']);
  expect(await toolsRun(shop)).toEqual(['add_item', 'add_item']);
});

test('a second Enter, or one that is held, makes no second call', async ({ extension, page, serve }) => {
  const shop = await openShop(
    { extension, page, serve },
    { '*': SHOP['*'].replace('id="add"', '$& disabled') },
  );
  const { ui } = shop;
  await ui.fill({ name: 'tea' });
  await ui.field('name').press('Enter');
  await ui.field('name').press('Control+Enter');
  await ui.devtools.keyboard.down('Enter');
  await expect(ui.button('Run')).toBeDisabled();
  await page.locator('#add').evaluate((button) => (button.disabled = false));
  await expect(ui.outcome).toHaveText('OK');
  await expect(ui.button('Run')).toBeEnabled();
  // The key is still down, so this one repeats.
  await ui.devtools.keyboard.down('Enter');
  await ui.devtools.keyboard.up('Enter');
  expect(await toolsRun(shop)).toEqual(['add_item']);
});

test('a run that waits behind a paused one says so', async ({ extension, page, serve }) => {
  const { ui } = await openShop({ extension, page, serve });
  await ui.fill({ name: 'tea' });
  await ui.button('Step through').dblclick();
  await expect(ui.outcome).toHaveText('Paused');
  const queued = callTool(page, 'unlock', { user: 'ada', word: 'w' });
  await ui.tool('unlock').click();
  await expect(ui.outcome).toHaveText('Queued');
  await expect(ui.result).toContainText('It starts after add_item, which is paused');
  await ui.button('Show that run').click();
  await ui.button('Finish').click();
  expect(await queued).toMatchObject({ ok: true });
});
