import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EXTENSION, launchExtension } from '../support/browser';
import { test as base, descriptionOf, expect, openSourceView, openTasks } from './support';

const test = base.extend({
  /** The same build, held to the 10 MB that Chrome gives without `unlimitedStorage`. */
  extension: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const limited = mkdtempSync(join(tmpdir(), 'sightkick-limited-'));
      cpSync(EXTENSION, limited, { recursive: true });
      const manifest = JSON.parse(readFileSync(join(limited, 'manifest.json'), 'utf8'));
      manifest.permissions = manifest.permissions.filter((name) => name !== 'unlimitedStorage');
      writeFileSync(join(limited, 'manifest.json'), JSON.stringify(manifest));
      const extension = await launchExtension({ extension: limited });
      await use(extension);
      await extension.close();
      rmSync(limited, { recursive: true });
    },
    { scope: 'worker' },
  ],

  /** The Source view, with an edit that the store had no room for. */
  ui: async ({ extension, page, serve, app }, use) => {
    const ui = await openTasks({ extension, page, serve, app });
    const worker = await extension.serviceWorker();
    await worker.evaluate(async () => {
      const { local } = chrome.storage;
      await local.set({ filler: 'x'.repeat(local.QUOTA_BYTES - (await local.getBytesInUse()) - 20) });
    });
    await ui.editor.replace('Mark a task as done.', 'Typed while there was no room for it.');
    await expect(ui.panel.getByRole('alert')).toContainText(/not saved yet.*quota/i);
    await use({ ...ui, makeRoom: () => worker.evaluate(() => chrome.storage.local.remove('filler')) });
  },
});

test('an edit that has no room is saved once there is some', { tag: '@slow' }, async ({ ui, page }) => {
  expect(await descriptionOf(page, 'complete_task')).toBe('Mark a task as done.');
  await ui.makeRoom();
  await expect.poll(() => descriptionOf(page, 'complete_task')).toContain('no room for it');
  await expect(ui.panel.getByRole('alert')).toHaveCount(0);
});

test('unsaved edits outlast closing DevTools at once, beside a damaged draft', async ({
  ui,
  extension,
  page,
}) => {
  await ui.panel.evaluate(() => localStorage.setItem('draft:gone:damaged', '{"version'));
  await ui.editor.replace('Delete a task for good.', 'Typed just before closing.');
  await ui.devtools.close();

  const { panel, editor } = await openSourceView(extension, page);
  await expect(editor.content).toContainText(/no room for it\..*just before closing\./);
  await expect(panel.getByRole('alert')).toContainText('not saved yet');
  await ui.makeRoom();
  await expect.poll(() => descriptionOf(page, 'delete_task')).toBe('Typed just before closing.');
  const drafts = () => Object.keys(localStorage).filter((key) => key.startsWith('draft:'));
  await expect.poll(() => panel.evaluate(drafts)).toEqual(['draft:gone:damaged']);
});
