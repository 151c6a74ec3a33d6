import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { sourceKey } from '../../src/extension/records';
import { openUi } from '../panel/panel';
import { toolNames } from '../support/agent';
import { ROOT } from '../support/browser';
import { layerFromFolder } from '../support/layer';
import { dropTasks, expect, openSourceView, showSource, test, TOOLS } from './support';

/** Chrome lets a page read what is dropped on it, which stands in for pressing Allow in its prompt. */
async function grantByDropping(page, folder) {
  await page.evaluate(() => {
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', async (event) => {
      event.preventDefault();
      window.dropped = await event.dataTransfer.items[0].getAsFileSystemHandle();
    });
  });
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 50, y: 50, data });
  await expect.poll(() => page.evaluate(() => window.dropped?.name)).toBeTruthy();
}

async function chooseFolder(ui, folder) {
  await ui.button(/^Layers/).click();
  await ui.choose('Choose a folder', folder);
}

/** Another folder of the same name, in which one description differs. */
function namesake(app) {
  const other = join(app.parent, 'other/tasks');
  cpSync(app.folder, other, { recursive: true });
  app.replace('Mark a task as done.', 'From the other.', `../other/tasks/${TOOLS}`);
  return other;
}

test('a save in another editor updates the page, whichever view is open', async ({
  extension,
  page,
  serve,
  app,
}) => {
  const { described, show } = await dropTasks({ extension, page, serve, app });
  await show('Tools');
  app.replace('Mark a task as done.', 'Saved in place.');
  await described('complete_task').toBe('Saved in place.');
  app.write('.sightkick/tools.tmp', app.read().replace('Saved in place.', 'Saved by renaming.'));
  renameSync(join(app.folder, '.sightkick/tools.tmp'), join(app.folder, TOOLS));
  await described('complete_task').toBe('Saved by renaming.');
  mkdirSync(join(app.folder, '.sightkick/more'));
  app.write('.sightkick/more/home.yaml', 'tools: [{ name: go_home, steps: [goto: { url: / }] }]');
  await expect.poll(() => toolNames(page)).toContain('go_home');
});

test('a file that cannot be read is named, and takes nothing away', async ({
  extension,
  page,
  serve,
  app,
}) => {
  const { panel } = await dropTasks({ extension, page, serve, app });
  const good = app.read();
  app.write(TOOLS, Buffer.from('name: caf\xe9', 'latin1'));
  await expect(panel.getByRole('alert')).toContainText(/tools\.yaml.*UTF-8/);
  expect(await toolNames(page)).toContain('add_task');
  app.write(TOOLS, good);
  await expect(panel.getByRole('alert')).toHaveCount(0);
});

test('edits to different lines merge', async ({ extension, page, serve, app }) => {
  const { panel, editor, described } = await dropTasks({ extension, page, serve, app });
  await expect(panel.getByText('Watching tasks')).toBeVisible();
  await editor.replace('Delete a task for good.', 'From the panel.');
  app.replace('Mark a task as done.', 'From the folder.');
  await described('complete_task').toBe('From the folder.');
  await described('delete_task').toBe('From the panel.');
});

test('a conflict blocks an export, and ends when the folder takes its change back', async ({
  extension,
  page,
  serve,
  app,
}) => {
  const { panel, editor, button, described } = await dropTasks({ extension, page, serve, app });
  await editor.replace('Delete a task for good.', 'From the panel.');
  await described('delete_task').toBe('From the panel.');
  app.replace('Delete a task for good.', 'From the folder.');
  await expect(editor.content).toContainText(/From the panel\..*=======.*From the folder\./);
  await button('Export zip').click();
  await expect(panel.getByRole('alert').filter({ hasText: 'two versions' })).toBeVisible();
  app.replace('From the folder.', 'Delete a task for good.');
  await expect(editor.content).not.toContainText('=======');
  await expect(editor.content).toContainText('From the panel.');
});

test('Keep both keeps two similar tools whole', { tag: '@slow' }, async ({ extension, page, serve, app }) => {
  const { editor, button, layers } = await dropTasks({ extension, page, serve, app });
  const tool = (name) =>
    `tools:\n  - name: ${name}\n    ensure_view: Tasks\n    steps:\n      - click: { query: AddButton }\n`;
  await editor.replace('tools:', tool('from_panel'));
  await expect.poll(() => toolNames(page)).toContain('from_panel');
  app.replace('tools:', tool('from_folder'));
  await button('Keep both').click();
  await expect.poll(() => toolNames(page)).toContain('from_folder');
  const { source } = await extension.commands.readLayer((await layers())[0].id);
  expect(source.files[TOOLS]).toBe(app.read().replace('tools:', tool('from_panel')));
});

test('after DevTools closes, the edit is kept and the folder can be reconnected', async ({
  extension,
  page,
  serve,
  app,
}) => {
  const { devtools, editor, described } = await dropTasks({ extension, page, serve, app });
  await editor.replace('Delete a task for good.', 'Typed last.');
  await devtools.close();
  app.replace('Mark a task as done.', 'Changed meanwhile.');
  const { panel } = await openSourceView(extension, page);
  await described('delete_task').toBe('Typed last.');
  const opened = extension.context.waitForEvent('page');
  await panel.getByRole('button', { name: 'Reconnect' }).click();
  const access = await opened;
  const allow = access.getByRole('button', { name: 'Allow access to tasks' });
  await allow.waitFor();
  await grantByDropping(access, app.folder);
  await allow.click();
  await described('complete_task').toBe('Changed meanwhile.');
  await described('delete_task').toBe('Typed last.');
  await expect(panel.getByRole('button', { name: 'Reconnect' })).toHaveCount(0);
  app.replace('Changed meanwhile.', 'Watched again.');
  await described('complete_task').toBe('Watched again.');
});

test('dropping the folder again updates its layer, and another of the same name does not', async ({
  extension,
  page,
  serve,
  app,
}) => {
  const { drop, editor, described, layers } = await dropTasks({ extension, page, serve, app });
  await editor.replace('Delete a task for good.', 'Typed.');
  await described('delete_task').toBe('Typed.');
  await drop(namesake(app));
  await expect(editor.content).toContainText('From the other.');
  await drop(app.folder);
  await expect(editor.content).toContainText('Typed.');
  expect(await layers()).toHaveLength(2);
});

test('choosing a dropped folder leaves it watched, and choosing another of its name leaves it alone', async ({
  extension,
  page,
  serve,
  app,
}) => {
  const ui = await dropTasks({ extension, page, serve, app });
  await chooseFolder(ui, namesake(app));
  await expect(ui.editor.content).toContainText('From the other.');
  await chooseFolder(ui, app.folder);
  await expect(ui.editor.content).toContainText('Mark a task as done.');
  app.replace('Mark a task as done.', 'Still watched.');
  await ui.described('complete_task').toBe('Still watched.');
  expect(await ui.layers()).toHaveLength(2);
});

test(
  'a chosen folder updates an unwatched layer of its name only when asked to',
  { tag: '@slow' },
  async ({ extension, page, app }) => {
    await extension.enable(layerFromFolder(app.folder));
    const ui = await openUi(extension, page);
    const editor = await showSource(ui.panel);
    app.replace('Delete a task for good.', 'Changed.');
    await chooseFolder(ui, app.folder);
    await ui.button('Update it').click();
    await expect(editor.content).toContainText('Changed.');
    await chooseFolder(ui, namesake(app));
    await ui.button('Add as a new layer').click();
    await expect(editor.content).toContainText('From the other.');
    expect((await extension.commands.readLibrary()).layers).toHaveLength(2);
  },
);

test(
  'a folder that is removed and put back is followed again',
  { tag: '@slow' },
  async ({ extension, page, serve, app }) => {
    const { panel, described } = await dropTasks({ extension, page, serve, app });
    const kept = namesake(app);
    rmSync(app.folder, { recursive: true });
    await expect(panel.getByRole('alert')).toContainText('Its files are gone');
    renameSync(kept, app.folder);
    await described('complete_task').toBe('From the other.');
    app.replace('From the other.', 'Watched again.');
    await described('complete_task').toBe('Watched again.');
    await expect(panel.getByRole('alert')).toHaveCount(0);
  },
);

test(
  'a corpus that is a symbolic link is dropped by itself, and watched',
  { tag: '@slow' },
  async ({ extension, page, serve, app }) => {
    const corpus = join(app.parent, 'corpus');
    renameSync(join(app.folder, '.sightmap'), corpus);
    symlinkSync(corpus, join(app.folder, '.sightmap'), 'junction');
    const { panel, drop } = await dropTasks({ extension, page, serve, app });
    await expect(panel.getByText('If .sightmap is a symbolic link')).toBeVisible();
    await drop(corpus);
    await expect.poll(() => toolNames(page)).toContain('add_task');
    app.write('../corpus/more.yaml', 'version: 1');
    await expect(panel.getByRole('option', { name: 'more.yaml' })).toBeVisible();
  },
);

test('a damaged record does not stop a folder from loading', async ({ extension, page, serve, app }) => {
  const { panel, drop } = await dropTasks({ extension, page, serve, app });
  const { saved } = await extension.commands.saveLayer({
    name: 'damaged',
    ...layerFromFolder(app.folder),
  });
  const worker = await extension.serviceWorker();
  await worker.evaluate((key) => chrome.storage.local.set({ [key]: 'damaged' }), sourceKey(saved.id));
  await drop(join(ROOT, 'examples/flights'));
  await expect(panel.getByText('Watching flights')).toBeVisible();
});
