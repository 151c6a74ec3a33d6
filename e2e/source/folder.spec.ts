import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import tasks from '../../examples/tasks/server.js';
import { sourceKey } from '../../src/extension/records';
import { toolNames } from '../support/agent';
import { launchExtension, newProfile, ROOT } from '../support/browser';
import { openPanel } from '../support/devtools';
import { layerFromFolder } from '../support/layer';
import { descriptionOf, expect, openSourceView, showSource, test, TOOLS } from './support';

/** No test can press Allow in Chrome's own prompt, so this profile has the answer on record. */
function profileThatAllowsWriting() {
  const profile = newProfile();
  const file = join(profile, 'Default/Preferences');
  const allowed = { default_content_setting_values: { file_system_write_guard: 1 } };
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), profile: allowed }));
  return profile;
}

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

test('a dropped folder and the panel keep each other’s changes', async ({ serve, app }) => {
  const profile = profileThatAllowsWriting();
  const extension = await launchExtension({ profile });
  try {
    const page = await extension.context.newPage();
    await page.goto(await serve(tasks));
    app.replace(/\n/g, '\r\n');
    let { panel, devtools, drop } = await openPanel(extension, page);
    await expect(panel.getByRole('tab', { name: 'Source' })).toBeVisible();
    await drop(app.folder);
    await panel.getByRole('button', { name: 'Enable on this site' }).first().click();
    const described = (name) => expect.poll(() => descriptionOf(page, name));
    let editor;

    await test.step('a save in another editor updates the page, whichever view is open', async () => {
      app.replace('Mark a task as done.', 'Saved in place.');
      await described('complete_task').toBe('Saved in place.');
      app.write('.sightkick/tools.tmp', app.read().replace('Saved in place.', 'Saved by renaming.'));
      renameSync(join(app.folder, '.sightkick/tools.tmp'), join(app.folder, TOOLS));
      await described('complete_task').toBe('Saved by renaming.');
      mkdirSync(join(app.folder, '.sightkick/more'));
      app.write('.sightkick/more/home.yaml', 'tools: [{ name: go_home, steps: [goto: { url: / }] }]');
      await expect.poll(() => toolNames(page)).toContain('go_home');
    });

    await test.step('a file that cannot be read is named, and takes nothing away', async () => {
      const good = app.read();
      app.write(TOOLS, Buffer.from('name: caf\xe9', 'latin1'));
      await expect(panel.getByRole('alert')).toContainText(/tools\.yaml.*UTF-8/);
      expect(await toolNames(page)).toContain('add_task');
      app.write(TOOLS, good);
      await expect(panel.getByRole('alert')).toHaveCount(0);
    });

    await test.step('edits to different lines merge', async () => {
      editor = await showSource(panel);
      await expect(panel.getByText('Watching tasks')).toBeVisible();
      await editor.replace('Delete a task for good.', 'From the panel.');
      app.replace('Saved by renaming.', 'From the folder.');
      await described('complete_task').toBe('From the folder.');
      await described('delete_task').toBe('From the panel.');
    });

    await test.step('edits to one line are both kept, and block writing', async () => {
      app.replace('Delete a task for good.', 'Also from the folder.');
      await expect(editor.content).toContainText(/From the panel\..*=======.*Also from the folder\./);
      await panel.getByRole('button', { name: 'Write to folder' }).click();
      await expect(panel.getByRole('alert').filter({ hasText: 'two versions' }).first()).toBeVisible();
      expect(app.read()).not.toContain('From the panel.');
      await panel.getByRole('button', { name: 'Keep the panel’s' }).click();
    });

    await test.step('edits are written back, with the file’s own line ends', async () => {
      await panel.getByRole('option', { name: 'home.yaml' }).click();
      await panel.getByRole('button', { name: 'Delete file' }).click();
      await panel.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
      const expected = app.read().replace('Also from the folder.', 'From the panel.');
      await panel.getByRole('button', { name: 'Write to folder' }).click();
      await expect(panel.getByRole('button', { name: 'Write to folder' })).toBeDisabled();
      expect(app.read()).toBe(expected);
      expect(existsSync(join(app.folder, '.sightkick/more/home.yaml'))).toBe(false);
    });

    await test.step('after DevTools closes, the edit is kept and the folder can be reconnected', async () => {
      await editor.replace('From the panel.', 'Typed last.');
      await devtools.close();
      app.replace('From the folder.', 'Changed meanwhile.');
      ({ panel, devtools, drop, editor } = await openSourceView(extension, page));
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

    await test.step('dropping the folder again updates its layer, and another of the same name does not', async () => {
      const other = join(app.parent, 'other/tasks');
      cpSync(app.folder, other, { recursive: true });
      const layers = async () => (await extension.commands.readLibrary()).layers;
      const [{ id }] = await layers();
      await drop(other);
      await expect(editor.content).toContainText('From the panel.');
      await drop(app.folder);
      await expect(editor.content).toContainText('Typed last.');
      const added = (await layers()).filter((layer) => layer.id !== id);
      expect(added).toHaveLength(1);
      await extension.commands.removeLayer(added[0].id);
    });

    await test.step('an exported zip loads again', async () => {
      const [{ id }] = (await extension.commands.readLibrary()).layers;
      const before = await extension.commands.readLayer(id);
      const downloaded = devtools.waitForEvent('download');
      await panel.getByRole('button', { name: 'Export zip' }).click();
      const zip = join(app.parent, (await downloaded).suggestedFilename());
      await (await downloaded).saveAs(zip);
      await extension.commands.removeLayer(id);
      await drop(zip);
      await expect(editor.content).toContainText('Typed last.');
      const after = await extension.commands.readLayer((await extension.commands.readLibrary()).layers[0].id);
      expect([after.ir, after.source.files]).toEqual([before.ir, before.source.files]);
    });

    await test.step('a damaged record does not stop a folder from loading', async () => {
      const { saved } = await extension.commands.saveLayer({
        name: 'damaged',
        ...layerFromFolder(app.folder),
      });
      const worker = await extension.serviceWorker();
      await worker.evaluate((key) => chrome.storage.local.set({ [key]: 'damaged' }), sourceKey(saved.id));
      await drop(join(ROOT, 'examples/flights'));
      await expect(panel.getByText('Watching flights')).toBeVisible();
      await drop(join(app.parent, 'tasks.zip'));
      await expect(editor.content).toContainText('Typed last.');
    });

    await test.step('a layer with no folder is written to one that is chosen', async () => {
      const opened = extension.context.waitForEvent('page');
      await editor.content.press('Control+s');
      const access = await opened;
      await access.getByText('write your edits').waitFor();
      // No test can use the system's dialog, so the browser's private folder is what gets chosen.
      await access.evaluate(() => void (window.showDirectoryPicker = () => navigator.storage.getDirectory()));
      await access.getByRole('button', { name: 'Choose a folder' }).click();
      await expect(panel.getByRole('button', { name: 'Write to folder' })).toBeDisabled();
      const written = await access.evaluate(async () => {
        const folder = await (await showDirectoryPicker()).getDirectoryHandle('.sightkick');
        return (await (await folder.getFileHandle('tools.yaml')).getFile()).text();
      });
      expect(written).toContain('Typed last.');
    });
  } finally {
    await extension.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
});
