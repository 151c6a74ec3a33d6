import tasks from '../../examples/tasks/server.js';
import { irKey } from '../../src/extension/records';
import { callTool, toolNames } from '../support/agent';
import { layerFromFolder } from '../support/layer';
import {
  descriptionOf,
  expect,
  expectAccessibleInBothThemes,
  openSourceView,
  openTasks,
  overlayBoxes,
  showPane,
  test,
  TOOLS,
} from './support';

const selectionIn = (panel) => panel.evaluate(() => String(getSelection()));

test('each query shows its match count, which follows the page', async ({ extension, page, serve, app }) => {
  const { editor } = await openTasks({ extension, page, serve, app });
  await expect(editor.line('query: AddButton')).toContainText('1 match');
  await expect(editor.line('present:')).toContainText('3 candidates');
  await expect(editor.line('rows: Task')).toContainText('3 matches');
  await callTool(page, 'add_task', { title: '<img src=x onerror=alert(1)>' });
  await expect(editor.line('rows: Task')).toContainText('4 matches');
});

test('the query under the cursor is highlighted @slow', async ({ extension, page, serve, app }) => {
  const { editor } = await openTasks({ extension, page, serve, app });
  await editor.putCursorAfter('rows: Ta');
  await expect.poll(() => overlayBoxes(extension, page)).toHaveLength(3);
  const first = await page.locator('li.task').first().boundingBox();
  expect((await overlayBoxes(extension, page))[0]).toEqual({ label: 'Task · 3 matches', ...first });
  await editor.keyboard.press('ArrowUp');
  await expect(page.locator('sightkick-overlay')).toHaveCount(0);
});

test('an edit is registered with no reload', async ({ extension, page, serve, app }) => {
  const { editor } = await openTasks({ extension, page, serve, app });
  await page.evaluate(() => (window.isFirstLoad = true));
  await editor.replace('list_tasks', 'all_tasks');
  await editor.replace('list_tasks', 'all_tasks');
  await expect.poll(() => toolNames(page)).toEqual(['add_task', 'all_tasks', 'complete_task', 'delete_task']);
  expect(await page.evaluate(() => window.isFirstLoad)).toBe(true);
});

test('an error shows in place, and the last good version stays in force', async ({
  extension,
  page,
  serve,
  app,
}) => {
  const { panel, editor } = await openTasks({ extension, page, serve, app });
  const problems = panel.getByRole('list', { name: 'Problems' }).getByRole('listitem');
  await editor.replace('AddButton', 'AddButon');
  await expect(editor.content.locator('.cm-lintRange-error')).toHaveText('AddButon');
  await expect(panel.getByText('The last good version is in force')).toBeVisible();
  expect(await callTool(page, 'add_task', { title: 'Still works' })).toMatchObject({ ok: true });
  await expectAccessibleInBothThemes(panel);
  await editor.keyboard.press('Control+Home');
  await problems.filter({ hasText: 'AddButon' }).getByRole('button').click();
  await expect.poll(() => selectionIn(panel)).toBe('AddButon');
  await editor.content.locator('.cm-lintRange-error').hover();
  await panel.getByRole('button', { name: 'Change to AddButton' }).click();
  await expect(panel.locator('.source-status')).toHaveText('Saved');
  await expect(editor.line('query: AddButton')).toContainText('1 match');
});

test('keys and names are completed @slow', async ({ extension, page, serve, app }) => {
  const { panel, editor, layerId } = await openTasks({ extension, page, serve, app });
  const options = panel.locator('.cm-tooltip-autocomplete .cm-completionLabel');
  const complete = async (after, typed, expected) => {
    await editor.putCursorAfter(after);
    await editor.keyboard.press('Control+Space');
    await expect(options.filter({ hasText: new RegExp(`^${typed}$`) })).toBeVisible();
    await expect(options).toHaveCount(expected);
    await editor.keyboard.press('Escape');
  };
  await complete('ensure_view: ', 'Tasks', 1);
  await complete('query: Priority', 'PriorityField', 1);
  await complete("present: { query: 'Task[", 'done', 3);
  await complete("PriorityField, value: '{{", 'priority', 2);
  await complete('fields: { title: ', 'priority', 3);
  await complete('{ tool: ', 'delete_task', 4);

  await editor.putCursorAfter('query: AddButton');
  await editor.keyboard.type(', time');
  await expect(async () => {
    await options.filter({ hasText: 'timeout_ms' }).click({ timeout: 1000 });
  }).toPass();
  await editor.keyboard.type('250');
  await expect
    .poll(async () => (await extension.commands.readLayer(layerId)).ir.tools[0].steps[2].timeoutMs)
    .toBe(250);
});

test('a name leads to its definition, and undo outlives the visit @slow', async ({
  extension,
  page,
  serve,
  app,
}) => {
  const { panel, editor } = await openTasks({ extension, page, serve, app });
  await editor.replace('List every task.', 'Changed.');
  await expect.poll(() => descriptionOf(page, 'list_tasks')).toContain('Changed.');
  await editor.putCursorAfter('] Delete');
  await editor.keyboard.press('Control+b');
  await expect(panel.getByRole('option', { selected: true })).not.toContainText('tools.yaml');
  await expect.poll(() => selectionIn(panel)).toBe('DeleteButton');
  await expect(editor.line('name: DeleteButton').locator('+ .cm-line')).toContainText('3 matches');
  await panel.getByRole('option', { name: 'tools.yaml' }).click();
  await editor.content.focus();
  await editor.keyboard.press('Control+z');
  await expect.poll(() => descriptionOf(page, 'list_tasks')).toContain('List every task.');
  const line = editor.line('{ tool: list_tasks');
  await line.click({ modifiers: ['Control'], position: { x: 150, y: 9 } });
  await expect(editor.content.locator('.cm-activeLine')).toHaveText('- name: list_tasks');
});

test('undo brings back edits that were discarded', async ({ extension, page, serve, app }) => {
  const { panel, editor, layerId } = await openTasks({ extension, page, serve, app });
  const stored = expect.poll(async () => (await extension.commands.readLayer(layerId)).source.files[TOOLS]);
  const edited = app.read().replace('List every task.', 'Typed.');
  await editor.replace('List every task.', 'Typed.');
  await stored.toBe(edited);
  await panel.getByRole('button', { name: 'Discard edits' }).click();
  await panel.getByRole('dialog').getByRole('button', { name: 'Discard' }).click();
  await stored.toBe(app.read());
  await editor.content.press('Control+z');
  await stored.toBe(edited);
});

test('the query console lists matches with their properties as text, and reveals one', async ({
  extension,
  page,
  serve,
  app,
}) => {
  const { panel, devtools } = await openTasks({ extension, page, serve, app });
  await callTool(page, 'add_task', { title: '<img src=x onerror=alert(1)>' });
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
  await expect(status).toContainText('no Task has title="nothing" (4 checked');
  await box.fill('Tusk');
  await expect(status).toContainText('Tusk');
  await box.fill('AddButton');
  await expect(status).toHaveText('1 match.');
  await panel.getByRole('button', { name: 'Reveal the first match in Elements' }).click();
  await expect(devtools.locator('li.selected[role=treeitem]').first()).toContainText('submit');
});

test('a narrow panel mends a damaged IR, and adds and deletes files @slow', async ({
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
