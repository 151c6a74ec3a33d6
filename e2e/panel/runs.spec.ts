import { callTool } from '../support/agent';
import { expect, test } from '../support/test';
import { highlighted, openUi } from './panel';
import { MARKUP, SHOP, shopLayer } from './shop';

async function openShop({ extension, page, serve }) {
  const origin = await serve(SHOP);
  await extension.enable(shopLayer(), origin);
  await page.goto(origin);
  const tabId = await extension.tabId(page);
  const lastRun = async () => (await extension.commands.listRuns(tabId)).at(-1);
  return { ui: await openUi(extension, page), tabId, lastRun };
}

test('sees inside a run, and controls it', async ({ extension, page, serve }) => {
  const { ui, lastRun } = await openShop({ extension, page, serve });

  await test.step('each type of parameter is sent as that type', async () => {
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

  await test.step('real input, and the same call as a command', async () => {
    await ui.fill({ 'Run with': 'Real input', name: "it's $HOME" });
    await ui.button('Run').click();
    await expect(ui.value).toHaveText('trusted');
    expect(await ui.copied('Copy as a command')).toBe(
      `sightkick call . add_item --param 'name=it'\\''s $HOME' --via cli`,
    );
    await ui.fill({ 'Run with': 'WebMCP' });
  });

  await test.step('a step highlights its element, reveals it, and opens its YAML', async () => {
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

  await test.step('stepping through shows each target before it is touched', async () => {
    await ui.fill({ name: 'stepped' });
    await ui.button('Step through').click();
    await expect.poll(() => highlighted(page)).toEqual(['fill Name']);
    await expect(page.locator('#name')).not.toHaveValue('stepped');
    await ui.button('Next step').click();
    await expect.poll(() => highlighted(page)).toEqual(['click Add']);
    await expect(page.locator('#name')).toHaveValue('stepped');
    await expect(page.locator('li').last()).not.toHaveText('stepped');
    await ui.button('Finish').click();
    await expect(ui.outcome).toHaveText('OK');
    await expect(page.locator('li').last()).toHaveText('stepped');
    await expect.poll(() => highlighted(page)).toEqual([]);
  });

  await test.step('a run can be cancelled', async () => {
    await ui.tool('wait_long').click();
    await ui.run();
    await expect(ui.steps).toHaveText([/wait_forNever/]);
    await ui.button('Cancel').click();
    await expect(ui.result.getByRole('alert')).toContainText('cancelled');
  });

  await test.step('closing DevTools ends a paused run, so that it holds up no other', async () => {
    await ui.tool('add_item').click();
    await ui.button('Step through').click();
    await expect(ui.outcome).toHaveText('Paused');
    await ui.devtools.close();
    await expect.poll(async () => (await lastRun()).envelope?.message).toContain('cancelled');
  });
});

test('keeps a history in which text stays text and secrets stay secret', async ({
  extension,
  page,
  serve,
}) => {
  const { ui, tabId, lastRun } = await openShop({ extension, page, serve });
  const runs = ui.view.getByRole('listbox', { name: 'Runs' }).getByRole('option');

  await test.step('every caller’s runs are listed, across a navigation', async () => {
    await ui.tool('unlock').click();
    await ui.run({ user: 'ada', word: 'hunter2' });
    await expect(ui.outcome).toHaveText('OK');
    await page.reload();
    await callTool(page, 'add_item', { name: MARKUP });
    await callTool(page, 'add_item', { name: '=1+1' });
    await callTool(page, 'add_item', {});
    await ui.show('Runs');
    await expect(runs).toHaveCount(4);
    await extension.commands.callTool({
      tabId,
      runId: 'cli',
      tool: 'list_items',
      args: {},
      caller: 'cli',
      via: 'webmcp',
    });
    await expect(runs).toHaveText([/^list_items/, /^add_item/, /=1\+1/, /<img/, /^unlock/]);
  });

  await test.step('markup and formulas stay text', async () => {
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
    await ui.show('Runs');
  });

  await test.step('the history is filtered by text, caller and outcome', async () => {
    const filter = ui.view.getByRole('searchbox');
    await filter.fill('ADA');
    await expect(runs).toHaveText([/^unlock/]);
    await filter.clear();
    await ui.view.getByLabel('Caller').selectOption('Agent');
    await expect(runs).toHaveCount(3);
    await ui.view.getByLabel('Failed only').check();
    await expect(runs).toHaveCount(1);
    await expect(ui.result.getByRole('alert')).toContainText('name');
    await ui.view.getByLabel('Failed only').uncheck();
    await ui.view.getByLabel('Caller').selectOption('All callers');
  });

  await test.step('a run is run again, or edited first', async () => {
    await runs.filter({ hasText: '=1+1' }).click();
    await ui.button('Run again').click();
    await expect(page.locator('li')).toHaveText([MARKUP, '=1+1', '=1+1']);
    await ui.button('Edit').click();
    await expect(ui.field('name')).toHaveValue('=1+1');
    await ui.show('Runs');
  });

  await test.step('what was typed into a password field is in no view, export, command or store', async () => {
    await runs.filter({ hasText: 'unlock' }).click();
    const command = await ui.copied('Copy as a command');
    expect(command).toBe('sightkick call . unlock --param user=ada --param word="${SIGHTKICK_WORD:?}"');
    const exported = await ui.downloaded('Export runs as JSON');
    expect(JSON.parse(exported)).toMatchObject({
      version: 1,
      runs: { length: 6, 0: { args: { user: 'ada' } } },
    });
    const csv = await ui.downloaded('Export runs as CSV');
    expect(csv.split('\r\n')).toHaveLength(8);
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

  await test.step('a mask is never sent in its place', async () => {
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

  await test.step('10,000 rows scroll to the end and export whole', async () => {
    await page.evaluate(
      () =>
        (document.querySelector('ul').innerHTML = Array.from(
          { length: 10_000 },
          (_, i) => `<li>row ${i}`,
        ).join('')),
    );
    await ui.tool('list_items').click();
    await ui.run();
    await expect(ui.result).toContainText('10,000 items');
    await ui.result.getByRole('table').press('End');
    await expect(ui.result.getByRole('cell', { name: 'row 9999' })).toBeVisible();
    expect(await ui.result.getByRole('row').count()).toBeLessThan(60);
    expect((await ui.downloaded('Export items as CSV')).split('\r\n')).toHaveLength(10_002);
  });

  await test.step('the history can be cleared', async () => {
    await ui.show('Runs');
    await ui.button('Clear the history').click();
    await expect(ui.view).toContainText('No runs in this tab yet');
    expect(await lastRun()).toBeUndefined();
  });
});
