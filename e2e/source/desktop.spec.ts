import { desktop, lacksDesktop, pressUntil } from '../panel/desktop';
import { dropTasks, expect, test as base } from './support';

const test = base.extend({ desktop });
test.skip(lacksDesktop, 'needs Xvfb and xdotool');

/** Where Chrome draws the button that agrees, in its prompt for access to a folder. */
const AGREE = [800, 196];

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
    await pressUntil(xdotool, AGREE, async () =>
      (await access.getByRole('status').textContent()).includes('Connected'),
    );
    await expect.poll(() => app.read()).toBe(expected);
  },
);
