import { highlighted } from './panel';
import { expect, test } from './shared-devtools';
import { openShop } from './shop';

test('each type of parameter is sent as that type', async ({ extension, page, serve }) => {
  const { ui, lastRun } = await openShop({ extension, page, serve });
  await ui.run({ name: 'two\nlines', count: 0, gift: false, size: 'L' });
  await expect(ui.result).toBeVisible();
  await expect
    .poll(async () => (await lastRun()).args)
    .toEqual({ name: 'two\nlines', count: 0, gift: false, size: 'L' });
  await ui.run({ name: 'it’s "tea" & $HOME', count: '', gift: 'left out', size: 'left out' });
  await expect(page.locator('li').last()).toHaveText('it’s "tea" & $HOME');
  await expect(ui.value).toHaveText('synthetic');
  expect((await lastRun()).args).toEqual({ name: 'it’s "tea" & $HOME' });
});

test('real input, and the same call as a command', async ({ extension, page, serve }) => {
  const { ui } = await openShop({ extension, page, serve });
  await ui.fill({ 'Run with': 'Real input', name: "it's $HOME" });
  await ui.button('Run').click();
  await expect(ui.value).toHaveText('trusted');
  expect(await ui.copied('Copy as a command')).toBe(
    `sightkick call . add_item --param 'name=it'\\''s $HOME' --via cli`,
  );
});

test('a step highlights its element, reveals it, and opens its YAML', async ({ extension, page, serve }) => {
  const { ui } = await openShop({ extension, page, serve });
  await ui.run({ name: 'tea' });
  await expect(ui.steps).toHaveText([
    /^fillName1 match[\d.]+ m?s/,
    /^clickAdd1 match/,
    /^returnsLast1 match/,
  ]);
  const click = ui.steps.nth(1);
  await click.hover();
  await expect.poll(() => highlighted(page)).toEqual(['click Add']);
  await ui.tools.hover();
  await expect.poll(() => highlighted(page)).toEqual([]);
  await click.getByRole('button', { name: 'Open in Source' }).click();
  await expect(ui.view.locator('.cm-activeLine')).toContainText('click');
  await ui.show('Tools');
  await click.getByRole('button', { name: 'Reveal in Elements' }).click();
  await expect(ui.devtools.getByRole('treeitem', { selected: true, name: /button.*add/ })).toBeVisible();
  await ui.reselect();
});

test('stepping through shows each target before it is touched', async ({ extension, page, serve }) => {
  const { ui } = await openShop({ extension, page, serve });
  await ui.fill({ name: 'stepped' });
  await ui.button('Step through').click();
  await expect.poll(() => highlighted(page)).toEqual(['fill Name']);
  await expect(page.locator('#name')).not.toHaveValue('stepped');
  await ui.button('Next step').click();
  await expect.poll(() => highlighted(page)).toEqual(['click Add']);
  await expect(page.locator('#name')).toHaveValue('stepped');
  await expect(page.locator('li')).toHaveCount(0);
  await ui.button('Finish').click();
  await expect(ui.outcome).toHaveText('OK');
  await expect(page.locator('li').last()).toHaveText('stepped');
  await expect.poll(() => highlighted(page)).toEqual([]);
});

test('a run can be cancelled', async ({ extension, page, serve }) => {
  const { ui } = await openShop({ extension, page, serve });
  await ui.tool('wait_long').click();
  await ui.run();
  await expect(ui.steps).toHaveText([/wait_forNever/]);
  await ui.button('Cancel').click();
  await expect(ui.result.getByRole('alert')).toContainText('cancelled');
});

test('10,000 rows scroll to the end and export whole @slow', async ({ extension, page, serve }) => {
  const { ui } = await openShop({ extension, page, serve });
  await page.evaluate(
    () =>
      (document.querySelector('ul').innerHTML = Array.from({ length: 10_000 }, (_, i) => `<li>row ${i}`).join(
        '',
      )),
  );
  await ui.tool('list_items').click();
  await ui.run();
  await expect(ui.result).toContainText('10,000 items');
  await ui.result.getByRole('table').press('End');
  await expect(ui.result.getByRole('cell', { name: 'row 9999' })).toBeVisible();
  expect(await ui.result.getByRole('row').count()).toBeLessThan(60);
  expect((await ui.downloaded('Export items as CSV')).split('\r\n')).toHaveLength(10_002);
});

test('closing DevTools ends a paused run, so that it holds up no other', async ({
  extension,
  page,
  serve,
}) => {
  const { ui, lastRun } = await openShop({ extension, page, serve });
  await ui.fill({ name: 'tea' });
  await ui.button('Step through').click();
  await expect(ui.outcome).toHaveText('Paused');
  await ui.devtools.close();
  await expect.poll(async () => (await lastRun()).envelope?.message).toContain('cancelled');
});
