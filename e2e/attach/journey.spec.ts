import { statSync } from 'node:fs';
import { openPopup } from '../panel/panel';
import { stopWorker, untilCheckpointIsStored } from '../support/worker';
import { closes } from './approval-window';
import { createNotes, notesLayer, signIn } from './notes';
import { expect, switchIn, test } from './own-browser';

test('an MCP client works as the signed-in user, across a worker stop and a browser restart', async ({
  agent,
  box,
  launch,
  serve,
}) => {
  const app = createNotes();
  const origin = await serve(app.handler);
  let browser = await launch({ isPermitted: false });
  await browser.enable(notesLayer(), origin);
  await signIn(browser.page, origin);

  await test.step('the user connects', async () => {
    expect((await box.sightkick('connect')).code).toBe(0);
    const popup = await openPopup(browser, browser.page);
    await expect(switchIn(popup)).not.toBeChecked();
    // The first grant restarts the extension, which closes the popup.
    await closes(popup, switchIn(popup).click());
    await expect
      .poll(async () => (await box.sightkick('list', '--attach')).stdout)
      .toContain('add_note(text)');
  });

  const client = await agent();
  expect(await client.names()).toEqual([
    'heading',
    'add_note',
    'list_notes',
    'delete_note',
    'sightkick_open',
  ]);
  expect(await client.call('heading')).toEqual({ ok: true, value: 'ada' });

  await test.step('the worker stops while the app is saving', async () => {
    const relayStartedAt = () => statSync(box.path('.cache/sightkick/run/sightkick-own-chromium')).ctimeMs;
    const before = relayStartedAt();
    const bystander = await browser.context.newPage();
    app.beforeAnswer = () => untilCheckpointIsStored(browser.context).then(() => stopWorker(bystander));
    const added = await client.call('add_note', { text: 'Milk' });
    expect(added).toMatchObject({ ok: true, guidance: [{ tool: 'list_notes' }] });
    expect(app.notes).toEqual(['Milk']);
    expect(relayStartedAt()).not.toBe(before);
  });

  await browser.close();
  await expect
    .poll(async () => (await client.call('list_notes')).message)
    .toBe('chromium is not running. Start the browser');
  expect(await (await agent()).names()).toContain('list_notes');

  browser = await launch();
  await expect.poll(async () => (await client.call('list_notes')).guidance?.[0].tool).toBe('sightkick_open');
  expect(await client.call('sightkick_open', { view: 'Notes' })).toMatchObject({ ok: true });
  expect(await client.call('list_notes')).toMatchObject({ ok: true, items: [{ text: 'Milk' }] });
});
