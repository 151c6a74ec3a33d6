import tasks from '../../examples/tasks/server.js';
import { layerFromFolder } from '../support/layer';
import { descriptionOf, expect, expectAccessibleInBothThemes, openSourceView, test, TOOLS } from './support';

/** Two panels on one layer, and a way to have both save at the same moment. */
async function twoPanels({ extension, page, serve, app }) {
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

  return { a, b, second, stored, editAtOnce };
}

test(
  'two panels merge their edits to different lines',
  { tag: '@slow' },
  async ({ extension, page, serve, app }) => {
    const { a, b, second, editAtOnce } = await twoPanels({ extension, page, serve, app });
    await editAtOnce(['List every task.', 'From A.'], ['Delete a task for good.', 'From B.']);
    for (const { editor } of [a, b]) await expect(editor.content).toContainText(/From A\..*From B\./);
    await expect.poll(() => descriptionOf(page, 'delete_task')).toBe('From B.');
    expect(await descriptionOf(second, 'list_tasks')).toContain('From A.');
  },
);

test('two panels keep both versions of a line, until one is chosen', async ({
  extension,
  page,
  serve,
  app,
}) => {
  const { a, b, stored, editAtOnce } = await twoPanels({ extension, page, serve, app });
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
