/** Makes the pictures of docs/editing.md. */

import tasks from '../../examples/tasks/server.js';
import { image, launchForPictures } from '../panel/pictures';

import { openPanel } from '../support/devtools';
import { expect, showPane, showSource, test } from './support';

test('screenshots of Source', async ({ serve, app }) => {
  const extension = await launchForPictures();
  const page = await extension.context.newPage();
  await page.goto(await serve(tasks));
  const { devtools, panel, drop } = await openPanel(extension, page, { width: 1280, height: 590 });
  const save = (name) => devtools.screenshot(image(name));
  await panel.getByRole('button', { name: 'Choose a folder' }).waitFor();
  await drop(app.folder);
  await panel.getByRole('button', { name: 'Enable on this site' }).first().click();
  const editor = await showSource(panel);

  await showPane(panel, 'Query');
  await panel.getByRole('textbox', { name: 'Query' }).fill('Task[done=false]');
  await panel.getByRole('table').waitFor();
  await editor.putCursorAfter('rows: Task');
  await expect(editor.line('rows: Task')).toContainText('3 matches');
  await save('source');

  // A redesign of the page, which the corpus has not followed.
  await page.evaluate(() => {
    for (const button of document.querySelectorAll('.delete')) button.className = 'remove';
    for (const task of document.querySelectorAll('.task')) delete task.dataset.priority;
  });
  await devtools.emulateMedia({ colorScheme: 'dark' });
  await panel.getByRole('option', { name: 'tasks.yaml' }).click();
  await showPane(panel, 'Page check');
  await panel.getByRole('button', { name: 'Check this page' }).click();
  await panel.getByRole('button', { name: 'Pick again' }).waitFor();
  await editor.select('button.delete');
  await expect(editor.line('button.delete')).toContainText('no match');
  await save('page-check');
  await extension.close();
});
