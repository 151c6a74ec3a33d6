import { expect, loadAsZip, test } from './support';

test('an exported zip loads again, and its folder is merged with it line by line', async ({
  extension,
  page,
  serve,
  app,
}) => {
  const { before, readLayer, editor, drop } = await loadAsZip({ extension, page, serve, app });
  const after = await readLayer();
  expect([after.ir, after.source.files]).toEqual([before.ir, before.source.files]);
  await editor.replace('Mark a task as done.', 'From the panel.');
  app.replace('List every task.', 'First.');
  app.replace('Delete a task for good.', 'Last.');
  await drop(app.folder);
  await expect(editor.content).toContainText(/First\..*From the panel\..*Last\./);
  await expect(editor.content).not.toContainText('=======');
});

test('a layer with no folder is written to one that is chosen', async ({ extension, page, serve, app }) => {
  const { panel, editor } = await loadAsZip({ extension, page, serve, app });
  const opened = extension.context.waitForEvent('page');
  await editor.content.press('Control+s');
  const access = await opened;
  await access.getByText('write your edits').waitFor();
  // A headless browser has no system dialog, so the browser's private folder is what gets chosen.
  await access.evaluate(() => void (window.showDirectoryPicker = () => navigator.storage.getDirectory()));
  await access.getByRole('button', { name: 'Choose a folder' }).click();
  await expect(panel.getByRole('button', { name: 'Write to folder' })).toBeDisabled();
  const written = await access.evaluate(async () => {
    const folder = await (await showDirectoryPicker()).getDirectoryHandle('.sightkick');
    return (await (await folder.getFileHandle('tools.yaml')).getFile()).text();
  });
  expect(written).toBe(app.read());
});
