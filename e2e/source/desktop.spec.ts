import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { desktop, lacksDesktop, pressUntil } from '../panel/desktop';
import { dropTasks, expect, loadAsZip, test as base } from './support';

const test = base.extend({ desktop });
test.skip(lacksDesktop, 'needs Xvfb and xdotool');

/** Where Chrome draws the button that agrees, in its prompt for access to a folder. */
const AGREE = [800, 196];

const agree = (xdotool, access) =>
  pressUntil(xdotool, AGREE, async () =>
    (await access.getByRole('status').textContent()).includes('Connected'),
  );

/** The dialog is GTK's, which takes a typed path. With no window manager, nothing else gives it the focus. */
async function chooseInDialog(xdotool, folder) {
  const dialog = xdotool('search', '--sync', '--onlyvisible', '--name', '^Select where');
  xdotool('windowfocus', '--sync', dialog);
  xdotool('type', folder);
  const [width, height] = /(\d+)x(\d+)/.exec(xdotool('getwindowgeometry', dialog)).slice(1);
  const isClosed = () => !xdotool('search', '--onlyvisible', '--name', '.').split('\n').includes(dialog);
  // Its Open button is in the bottom right corner.
  await pressUntil(xdotool, [width - 50, height - 24], isClosed);
}

test(
  'Write to folder reaches the disk, once Chrome’s own prompt is answered',
  { tag: '@slow' },
  async ({ desktop: { extension, page, xdotool }, serve, app }) => {
    const ui = await dropTasks({ extension, page, serve, app });
    const expected = app.read().replace('Delete a task for good.', 'From the panel.');
    await ui.editor.replace('Delete a task for good.', 'From the panel.');
    const opened = extension.context.waitForEvent('page');
    await ui.button('Write to folder').click();
    const access = await opened;
    await access.getByRole('button', { name: 'Allow access to tasks' }).click();
    await agree(xdotool, access);
    await expect.poll(() => app.read()).toBe(expected);
  },
);

test(
  'a layer with no folder is written to one that is chosen in the system’s dialog',
  { tag: '@slow' },
  async ({ desktop: { extension, page, xdotool }, serve, app }) => {
    const ui = await loadAsZip({ extension, page, serve, app });
    const folder = join(app.parent, 'chosen');
    mkdirSync(folder);
    const opened = extension.context.waitForEvent('page');
    await ui.button('Write to folder').click();
    const access = await opened;
    await access.getByRole('button', { name: 'Choose a folder' }).click();
    await chooseInDialog(xdotool, folder);
    await agree(xdotool, access);
    await expect(ui.button('Write to folder')).toBeDisabled();
    for (const [path, text] of Object.entries(ui.before.source.files))
      expect(readFileSync(join(folder, path), 'utf8')).toBe(text);
  },
);
