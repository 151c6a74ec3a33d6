import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import tasks from '../../examples/tasks/server.js';
import { EXTENSION, launchExtension } from '../support/browser';
import { layerFromFolder } from '../support/layer';
import { descriptionOf, expect, expectAccessibleInBothThemes, openSourceView, test, TOOLS } from './support';

test('two panels merge their edits, and keep both versions of a line', async ({
  extension,
  page,
  serve,
  app,
}) => {
  const origin = await serve(tasks);
  const layerId = await extension.enable(layerFromFolder(app.folder), origin);
  const second = await extension.context.newPage();
  await Promise.all([page.goto(origin), second.goto(origin)]);
  const [a, b] = [await openSourceView(extension, page), await openSourceView(extension, second)];
  const worker = await extension.serviceWorker();
  const stored = async () => (await extension.commands.readLayer(layerId)).source.files[TOOLS];

  // While the store's lock is held, saves queue behind it.
  const hold = () =>
    worker.evaluate(
      () => void navigator.locks.request('layer-store', () => new Promise((end) => (self.release = end))),
    );
  const release = () => worker.evaluate(() => self.release());
  const queued = expect.poll(() =>
    worker.evaluate(
      async () => (await navigator.locks.query()).pending.filter(({ name }) => name === 'layer-store').length,
    ),
  );

  async function editAtOnce([oldInA, newInA], [oldInB, newInB]) {
    await hold();
    await a.editor.replace(oldInA, newInA);
    await queued.toBe(1);
    await b.editor.replace(oldInB, newInB);
    await queued.toBe(2);
    await hold();
    await release();
    // B's save was refused, and it shows the merge before its next one is through.
    await expect(b.editor.content).toContainText(newInA);
    await release();
  }

  await editAtOnce(['List every task.', 'From A.'], ['Delete a task for good.', 'From B.']);
  for (const { editor } of [a, b]) await expect(editor.content).toContainText(/From A\..*From B\./);
  await expect.poll(() => descriptionOf(page, 'delete_task')).toBe('From B.');
  expect(await descriptionOf(second, 'list_tasks')).toContain('From A.');

  await editAtOnce(['Mark a task as done.', 'Says A.'], ['Mark a task as done.', 'Says B.']);
  for (const { editor } of [a, b]) await expect(editor.content).toContainText(/Says B\..*=======.*Says A\./);
  await expect(a.panel.getByText('Both versions are kept')).toBeVisible();
  await expectAccessibleInBothThemes(b.panel);
  expect(await descriptionOf(page, 'complete_task')).toBe('Says A.');
  await b.panel.getByRole('button', { name: 'Keep the first' }).click();
  await expect.poll(() => descriptionOf(page, 'complete_task')).toBe('Says B.');
  await expect(a.editor.content).not.toContainText('Says A.');
  expect(await stored()).not.toContain('<<<<<<<');
});

test('no edit is lost to a full quota, or to closing DevTools at once', async ({ serve, app }) => {
  // The same build, held to the 10 MB that Chrome gives without `unlimitedStorage`.
  const limited = join(app.parent, 'extension');
  cpSync(EXTENSION, limited, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(limited, 'manifest.json'), 'utf8'));
  manifest.permissions = manifest.permissions.filter((name) => name !== 'unlimitedStorage');
  writeFileSync(join(limited, 'manifest.json'), JSON.stringify(manifest));
  const extension = await launchExtension({ extension: limited });
  try {
    const origin = await serve(tasks);
    await extension.enable(layerFromFolder(app.folder), origin);
    const page = await extension.context.newPage();
    await page.goto(origin);
    const worker = await extension.serviceWorker();
    await worker.evaluate(async () => {
      const { local } = chrome.storage;
      await local.set({ filler: 'x'.repeat(local.QUOTA_BYTES - (await local.getBytesInUse()) - 20) });
    });

    const first = await openSourceView(extension, page);
    await first.editor.replace('Mark a task as done.', 'Typed while there was no room for it.');
    await expect(first.panel.getByRole('alert')).toContainText(/not saved yet.*quota/i);
    await first.panel.evaluate(() => localStorage.setItem('draft:gone:damaged', '{"version'));
    await first.editor.replace('Delete a task for good.', 'Typed just before closing.');
    await first.devtools.close();

    const { panel, editor } = await openSourceView(extension, page);
    await expect(editor.content).toContainText(/no room for it\..*just before closing\./);
    await expect(panel.getByRole('alert')).toContainText('not saved yet');
    expect(await descriptionOf(page, 'complete_task')).toBe('Mark a task as done.');
    await worker.evaluate(() => chrome.storage.local.remove('filler'));
    await expect.poll(() => descriptionOf(page, 'delete_task')).toBe('Typed just before closing.');
    await expect(panel.getByRole('alert')).toHaveCount(0);
    const drafts = () => Object.keys(localStorage).filter((key) => key.startsWith('draft:'));
    await expect.poll(() => panel.evaluate(drafts)).toEqual(['draft:gone:damaged']);
  } finally {
    await extension.close();
  }
});
