import tasks from '../../examples/tasks/server.js';
import { irKey } from '../../src/extension/records';
import { callTool, toolNames } from '../support/agent';
import { layerFromFolder } from '../support/layer';
import {
  descriptionOf,
  expect,
  expectAccessibleInBothThemes,
  openSourceView,
  overlayBoxes,
  showPane,
  test,
} from './support';

test('a layer is edited against the live page', async ({ extension, page, serve, app }) => {
  const origin = await serve(tasks);
  const layerId = await extension.enable(layerFromFolder(app.folder), origin);
  await page.goto(origin);
  await page.evaluate(() => (window.isFirstLoad = true));
  const { panel, devtools, editor } = await openSourceView(extension, page);
  const { keyboard } = editor;
  const options = panel.locator('.cm-tooltip-autocomplete .cm-completionLabel');
  const problems = panel.getByRole('list', { name: 'Problems' }).getByRole('listitem');
  const selection = () => panel.evaluate(() => String(getSelection()));

  await test.step('each query shows its match count, which follows the page', async () => {
    await expect(editor.line('query: AddButton')).toContainText('1 match');
    await expect(editor.line('present:')).toContainText('3 candidates');
    await expect(editor.line('rows: Task')).toContainText('3 matches');
    await callTool(page, 'add_task', { title: '<img src=x onerror=alert(1)>' });
    await expect(editor.line('rows: Task')).toContainText('4 matches');
  });

  await test.step('the query under the cursor is highlighted', async () => {
    await editor.putCursorAfter('rows: Ta');
    await expect.poll(() => overlayBoxes(extension, page)).toHaveLength(4);
    const first = await page.locator('li.task').first().boundingBox();
    expect((await overlayBoxes(extension, page))[0]).toEqual({ label: 'Task · 4 matches', ...first });
    await keyboard.press('ArrowUp');
    await expect(page.locator('sightkick-overlay')).toHaveCount(0);
  });

  await test.step('an edit is registered with no reload', async () => {
    await editor.replace('list_tasks', 'all_tasks');
    await editor.replace('list_tasks', 'all_tasks');
    await expect
      .poll(() => toolNames(page))
      .toEqual(['add_task', 'all_tasks', 'complete_task', 'delete_task']);
    expect(await page.evaluate(() => window.isFirstLoad)).toBe(true);
  });

  await test.step('an error shows in place, and the last good version stays in force', async () => {
    await editor.replace('AddButton', 'AddButon');
    await expect(editor.content.locator('.cm-lintRange-error')).toHaveText('AddButon');
    await expect(panel.getByText('The last good version is in force')).toBeVisible();
    expect(await callTool(page, 'add_task', { title: 'Still works' })).toMatchObject({ ok: true });
    await expectAccessibleInBothThemes(panel);
    await keyboard.press('Control+Home');
    await problems.filter({ hasText: 'AddButon' }).getByRole('button').click();
    await expect.poll(selection).toBe('AddButon');
    await editor.content.locator('.cm-lintRange-error').hover();
    await panel.getByRole('button', { name: 'Change to AddButton' }).click();
    await expect(panel.locator('.source-status')).toHaveText('Saved');
    await expect(editor.line('query: AddButton')).toContainText('1 match');
  });

  await test.step('keys and names are completed', async () => {
    const complete = async (after, typed, expected) => {
      await editor.putCursorAfter(after);
      await keyboard.press('Control+Space');
      await expect(options.filter({ hasText: new RegExp(`^${typed}$`) })).toBeVisible();
      await expect(options).toHaveCount(expected);
      await keyboard.press('Escape');
    };
    await complete('ensure_view: ', 'Tasks', 1);
    await complete('query: Priority', 'PriorityField', 1);
    await complete("present: { query: 'Task[", 'done', 3);
    await complete("PriorityField, value: '{{", 'priority', 2);
    await complete('fields: { title: ', 'priority', 3);
    await complete('{ tool: ', 'delete_task', 4);

    await editor.putCursorAfter('query: AddButton');
    await keyboard.type(', time');
    await expect(async () => {
      await options.filter({ hasText: 'timeout_ms' }).click({ timeout: 1000 });
    }).toPass();
    await keyboard.type('250');
    await expect
      .poll(async () => (await extension.commands.readLayer(layerId)).ir.tools[0].steps[2].timeoutMs)
      .toBe(250);
  });

  await test.step('a name leads to its definition, and undo outlives the visit', async () => {
    await editor.replace('List every task.', 'Changed.');
    await expect.poll(() => descriptionOf(page, 'all_tasks')).toContain('Changed.');
    await editor.putCursorAfter('] Delete');
    await keyboard.press('Control+b');
    await expect(panel.getByRole('option', { selected: true })).not.toContainText('tools.yaml');
    await expect.poll(selection).toBe('DeleteButton');
    await expect(editor.line('name: DeleteButton').locator('+ .cm-line')).toContainText('5 matches');
    await panel.getByRole('option', { name: 'tools.yaml' }).click();
    await editor.content.focus();
    await keyboard.press('Control+z');
    await expect.poll(() => descriptionOf(page, 'all_tasks')).toContain('List every task.');
    const line = editor.line('{ tool: all_tasks');
    await line.click({ modifiers: ['Control'], position: { x: 150, y: 9 } });
    await expect(editor.content.locator('.cm-activeLine')).toHaveText('- name: all_tasks');
  });

  await test.step('the query console lists matches with their properties, as text', async () => {
    await showPane(panel, 'Query');
    const box = panel.getByRole('textbox', { name: 'Query' });
    const status = panel.locator('.source-query-status');
    await box.fill('Task[title*="img"]');
    await expect(status).toHaveText('1 match.');
    await expect(panel.getByRole('table', { name: 'Matches' }).getByRole('cell')).toHaveText([
      '<img src=x onerror=alert(1)>',
      'Normal',
      'false',
      /^<li class="task/,
    ]);
    await expect.poll(() => overlayBoxes(extension, page)).toHaveLength(1);
    await expectAccessibleInBothThemes(panel);
    await box.fill('Task[title="nothing"]');
    await expect(status).toContainText('no Task has title="nothing" (5 checked');
    await box.fill('Tusk');
    await expect(status).toContainText('Tusk');
    await box.fill('AddButton');
    await expect(status).toHaveText('1 match.');
  });

  await test.step('a match is revealed in Elements', async () => {
    await panel.getByRole('button', { name: 'Reveal the first match in Elements' }).click();
    await expect(devtools.locator('li.selected[role=treeitem]').first()).toContainText('submit');
  });
});

test('a narrow panel mends a damaged IR, and adds and deletes files', async ({
  extension,
  page,
  serve,
  app,
}) => {
  const origin = await serve(tasks);
  const layerId = await extension.enable(layerFromFolder(app.folder), origin);
  await (
    await extension.serviceWorker()
  ).evaluate((key) => chrome.storage.local.set({ [key]: 'damaged' }), irKey(layerId));
  await page.goto(origin);
  const { panel, editor } = await openSourceView(extension, page, { width: 400, height: 640 });
  await expect.poll(() => toolNames(page)).toContain('add_task');

  await panel.getByRole('button', { name: 'New file' }).click();
  await panel.getByLabel('Path').fill('.sightkick/../../escape.yaml');
  await editor.keyboard.press('Enter');
  await expect(panel.getByRole('dialog').getByRole('alert')).toContainText('cannot');
  await panel.getByLabel('Path').fill('.sightkick/more.yaml');
  await editor.keyboard.press('Enter');
  await expect(panel.getByRole('combobox', { name: 'File' })).toHaveValue('.sightkick/more.yaml');
  await editor.content.fill('tools:\n  - { name: go_home, steps: [goto: { url: / }] }\n');
  await expect.poll(() => toolNames(page)).toContain('go_home');
  expect(await panel.evaluate(() => document.body.scrollWidth - innerWidth)).toBe(0);
  for (const key of ['Escape', 'Tab']) await editor.keyboard.press(key);
  await expect(editor.content).not.toBeFocused();

  await panel.getByRole('button', { name: 'Delete file' }).click();
  await panel.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect.poll(() => toolNames(page)).not.toContain('go_home');
});
