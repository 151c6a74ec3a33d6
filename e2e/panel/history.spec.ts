import { callAcrossLoad, callTool, toolNames } from '../support/agent';
import { openUi } from './panel';
import { expect, test } from './shared-devtools';
import { MARKUP, openShop, SHOP } from './shop';

/** The Runs view, with runs by every caller on both sides of a navigation. */
async function openHistory({ extension, page, serve }) {
  const shop = await openShop({ extension, page, serve });
  const { ui } = shop;
  const runs = ui.view.getByRole('listbox', { name: 'Runs' }).getByRole('option');
  await ui.tool('unlock').click();
  await ui.run({ user: 'ada', word: 'hunter2' });
  await expect(ui.outcome).toHaveText('OK');
  await page.reload();
  await callTool(page, 'add_item', { name: MARKUP });
  await callTool(page, 'add_item', { name: '=1+1' });
  await callTool(page, 'add_item', {});
  await ui.show('Runs');
  await expect(runs).toHaveCount(4);
  await extension.call(page, 'list_items');
  await expect(runs).toHaveCount(5);
  return { ...shop, runs };
}

test('every caller’s runs are listed, and filtered by text, caller and outcome', async ({
  extension,
  page,
  serve,
}) => {
  const { ui, runs } = await openHistory({ extension, page, serve });
  await expect(runs).toHaveText([/^list_items/, /^add_item/, /=1\+1/, /<img/, /^unlock/]);
  const filter = ui.view.getByRole('searchbox');
  await filter.fill('ADA');
  await expect(runs).toHaveText([/^unlock/]);
  await filter.clear();
  await ui.view.getByLabel('Caller').selectOption('Agent');
  await expect(runs).toHaveCount(3);
  await ui.view.getByLabel('Failed only').check();
  await expect(runs).toHaveCount(1);
  await expect(ui.result.getByRole('alert')).toContainText('name');
});

test('markup and formulas stay text', async ({ extension, page, serve }) => {
  const { ui } = await openHistory({ extension, page, serve });
  await expect(ui.result.getByRole('cell')).toHaveText([MARKUP, '=1+1']);
  expect(await ui.downloaded('Export items as CSV')).toBe(
    `\uFEFF"name"\r\n"${MARKUP.replaceAll('"', '""')}"\r\n"'=1+1"\r\n`,
  );
  expect(JSON.parse(await ui.downloaded('Export items as JSON'))).toEqual([
    { name: MARKUP },
    { name: '=1+1' },
  ]);
  await ui.show('Journeys');
  await expect(ui.view).toContainText(MARKUP);
  await ui.button(/^add_item.*Offered now/).click();
  await expect(ui.detail).toContainText(MARKUP);
  await expect(ui.panel.locator('main img, main b:text-is("bold")')).toHaveCount(0);
});

test('a run is run again, or edited first', async ({ extension, page, serve }) => {
  const { ui, runs } = await openHistory({ extension, page, serve });
  await runs.filter({ hasText: '=1+1' }).click();
  await ui.button('Run again').click();
  await expect(page.locator('li')).toHaveText([MARKUP, '=1+1', '=1+1']);
  await ui.button('Edit').click();
  await expect(ui.field('name')).toHaveValue('=1+1');
});

test('what was typed into a password field is in no view, export, command or store', async ({
  extension,
  page,
  serve,
}) => {
  const { ui, runs } = await openHistory({ extension, page, serve });
  await runs.filter({ hasText: 'unlock' }).click();
  const command = await ui.copied('Copy as a command');
  expect(command).toBe('sightkick call . unlock --param user=ada --param word="${SIGHTKICK_WORD:?}"');
  const exported = await ui.downloaded('Export runs as JSON');
  expect(JSON.parse(exported)).toMatchObject({
    version: 1,
    runs: { length: 5, 0: { args: { user: 'ada' } } },
  });
  const csv = await ui.downloaded('Export runs as CSV');
  expect(csv.split('\r\n')).toHaveLength(7);
  const stored = await ui.panel.evaluate(async () =>
    JSON.stringify([
      await chrome.storage.local.get(),
      await chrome.storage.session.get(),
      localStorage,
      sessionStorage,
    ]),
  );
  for (const text of [await ui.view.innerText(), exported, csv, stored])
    expect(text).not.toContain('hunter2');
});

test('a mask is never sent in its place', async ({ extension, page, serve }) => {
  const { ui, runs, lastRun } = await openHistory({ extension, page, serve });
  await runs.filter({ hasText: 'unlock' }).click();
  const { id } = await lastRun();
  await expect(ui.button('Run again')).toBeDisabled();
  await ui.button('Edit').click();
  await expect(ui.field('user')).toHaveValue('ada');
  await expect(ui.field('word')).toHaveValue('');
  await expect(ui.field('word')).toHaveAttribute('type', 'password');
  await ui.run({ word: '••••••' });
  await expect(ui.form.getByRole('alert')).toContainText('masked secret');
  expect((await lastRun()).id).toBe(id);
});

test('a run that never started is not repeated with no arguments, and Edit spares the form', async ({
  extension,
  page,
  serve,
}) => {
  const { ui, origin } = await openShop({ extension, page, serve });
  await ui.tool('add_item').click();
  await ui.fill({ name: 'typed' });
  await extension.commands.setReadOnly(origin, true);
  await extension.call(page, 'add_item', { name: 'tea' });
  await extension.commands.setReadOnly(origin, false);
  await ui.show('Runs');
  await expect(ui.outcome).toHaveText('Failed');
  await expect(ui.button('Run again')).toBeDisabled();
  await ui.button('Edit').click();
  await expect(ui.panel.getByText('This run never started')).toBeVisible();
  await expect(ui.field('name')).toHaveValue('typed');
});

test('a cleared run stays cleared, and its caller can still collect its result', async ({
  extension,
  page,
  serve,
}) => {
  const { ui, listRuns } = await openShop(
    { extension, page, serve },
    { '*': `${SHOP['*']}<script>$('#add').onclick = () => (location.search = 'added')</script>` },
  );
  expect(await callAcrossLoad(page, 'add_item', { name: 'tea' })).toMatchObject({ pending: true });
  await ui.show('Runs');
  await expect(ui.outcome).toHaveText('OK');
  await ui.button('Clear the history').click();
  await expect(ui.view).toContainText('No runs in this tab yet');
  expect(await listRuns()).toEqual([]);
  await page.reload();
  await expect.poll(() => toolNames(page)).toContain('sightkick_result');
  expect(await callTool(page, 'sightkick_result')).toMatchObject({ ok: true });
  await callTool(page, 'list_items');
  const reopened = await openUi(extension, page);
  await reopened.show('Runs');
  const runs = reopened.view.getByRole('listbox', { name: 'Runs' }).getByRole('option');
  await expect(runs).toHaveText([/list_items/]);
});
