/** What a connected client may not do or learn. */
import { openPopup } from '../panel/panel';
import { layerOf } from '../support/layer';
import { stopWorker } from '../support/worker';
import { approvalWindow, approvalWindows, press } from './approval-window';
import { createNotes, notesLayer, signIn } from './notes';
import { expect, switchIn, switchOn, test as base } from './own-browser';

const SLOW = { tag: '@slow' };

const test = base.extend({
  /** A connected browser, signed in to the notes app. */
  own: async ({ agent, box, launch, serve }, use) => {
    const app = createNotes(['Milk', 'Tea']);
    const origin = await serve(app.handler);
    await box.sightkick('connect');
    const browser = await launch();
    await browser.enable(notesLayer(), origin);
    await signIn(browser.page, origin);
    await switchOn(browser);
    await use({ app, origin, browser, client: await agent() });
  },
});

const refusal = (words) => ({ ok: false, message: expect.stringContaining(words) });

const offerOwnTool = (page, name) =>
  page.evaluate(
    (name) =>
      document.modelContext.registerTool({
        name,
        description: 'Its own.',
        inputSchema: { type: 'object', properties: { count: { type: 'number' } } },
        execute: ({ count }) => `got ${typeof count}`,
      }),
    name,
  );

test('a client reaches no other site, and pause and read-only hold', async ({ box, own, serve }) => {
  const { app, browser, client, origin } = own;
  let visits = 0;
  const bank = await serve({ '/private': (_, response) => response.end(`<h1>Visit ${++visits}`) });
  await (await browser.context.newPage()).goto(`${bank}/private`);

  expect(JSON.parse((await box.sightkick('list', '--attach', '--json')).stdout).url).toBe(`${origin}/`);
  expect(await client.call('heading')).toEqual({ ok: true, value: 'ada' });
  for (const url of [`${bank}/private`, 'file:///', 'chrome://version', `blob:${origin}/x`])
    expect(await client.call('sightkick_open', { url })).toEqual(refusal('no layer is enabled on'));
  expect(visits).toBe(1);

  await offerOwnTool(browser.page, 'own');
  expect(await box.call('--attach', 'own', { count: 2 })).toMatchObject({ ok: true, value: 'got number' });
  await browser.commands.setReadOnly(origin, true);
  expect(await client.call('add_note', { text: 'Jam' })).toEqual(refusal('read-only'));
  expect(await box.call('--attach', 'add_note', { text: 'Jam' }, '--via', 'cli')).toMatchObject(
    refusal('read-only'),
  );
  expect(await client.call('own')).toEqual(refusal('read-only'));
  expect(await client.call('sightkick_open', { url: '/sign-out' })).toEqual(refusal('read-only'));
  expect((await client.call('list_notes')).items).toHaveLength(2);

  await browser.commands.setPaused(true);
  expect(await client.call('list_notes')).toEqual(refusal('Sightkick is paused'));
  expect(await box.call('--attach', 'heading')).toMatchObject(refusal('Sightkick is paused'));
  expect(app.notes).toEqual(['Milk', 'Tea']);

  await browser.commands.setPaused(false);
  await browser.page.goto(`${bank}/private`);
  expect(JSON.stringify(await client.call('heading'))).not.toContain(bank);
});

test("a client's destructive call runs only when the user allows it", SLOW, async ({ box, own }) => {
  const { app, browser, client } = own;
  const deleteTea = (settings) => client.call('delete_note', { text: 'Tea' }, settings);

  let call = deleteTea();
  const window = await approvalWindow(browser);
  await expect(window.getByRole('definition')).toContainText([own.origin, 'test-agent', 'Tea']);
  await press(window, 'Refuse');
  expect(await call).toEqual(refusal('the user refused. Nothing was done.'));

  await test.step('real input is asked about too', async () => {
    call = box.call('--attach', 'delete_note', { text: 'Tea' }, '--via', 'cli');
    await press(await approvalWindow(browser), 'Refuse');
    expect(await call).toMatchObject({ code: 1, ...refusal('the user refused') });
  });

  await test.step('a client that gives up takes its question back', async () => {
    const giveUp = new AbortController();
    call = deleteTea({ signal: giveUp.signal }).catch(() => {});
    await approvalWindow(browser);
    giveUp.abort();
    await expect.poll(() => approvalWindows(browser)).toEqual([]);
  });

  await test.step('a worker that stops refuses', async () => {
    call = deleteTea();
    await approvalWindow(browser);
    await stopWorker(browser.page);
    // A page that loads starts the worker, sooner than its alarm would.
    await browser.page.reload();
    expect(await call).toEqual(refusal('Nothing was done.'));
    await expect.poll(() => approvalWindows(browser)).toEqual([]);
  });
  expect(app.notes).toEqual(['Milk', 'Tea']);

  call = deleteTea();
  await press(await approvalWindow(browser), 'Allow');
  expect(await call).toEqual({ ok: true });
  expect(app.notes).toEqual(['Milk']);
});

test('a run that is cut off says that it may have acted', SLOW, async ({ own }) => {
  const { app, browser, client } = own;
  const other = await browser.context.newPage();
  app.beforeAnswer = async () => {
    const popup = await openPopup(browser, other);
    await switchIn(popup).click();
    await new Promise(() => {});
  };
  expect(await client.call('add_note', { text: 'Jam' })).toMatchObject({ ok: false, acted: true });
  expect(await client.call('list_notes')).toEqual(refusal('switched off'));
  expect(app.notes).toEqual(['Milk', 'Tea', 'Jam']);
});

test('with several layers, a call goes to the site of its own', SLOW, async ({ agent, box, own, serve }) => {
  const { app, browser, client } = own;
  const workApp = createNotes();
  const work = await serve(workApp.handler);
  await browser.enable(notesLayer('work'), work);
  await expect.poll(client.names).toContain('work_add_note');

  expect(await client.call('work_add_note', { text: 'Plan' })).toMatchObject(refusal('Nothing was done'));
  const secretive = await agent(['--layer', 'work', '--param-env', 'text=NOTE'], { env: { NOTE: 'Merger' } });
  expect(await secretive.names()).toEqual([
    'heading',
    'add_note',
    'list_notes',
    'delete_note',
    'sightkick_open',
  ]);
  expect(await secretive.call('sightkick_open', { url: own.origin })).toEqual(
    refusal('no layer is enabled on'),
  );

  await test.step('a command opens the site if it must, and can use real input there', async () => {
    const added = await box.call('--attach', 'add_note', { text: 'Plan' }, '--layer', 'work', '--via', 'cli');
    expect(added).toMatchObject({ ok: true });
  });
  expect(await secretive.call('add_note')).toMatchObject({ ok: true });
  expect([app.notes, workApp.notes]).toEqual([
    ['Milk', 'Tea'],
    ['Plan', 'Merger'],
  ]);
});

test('an argument larger than a native message arrives whole', SLOW, async ({ own }) => {
  await own.browser.page.evaluate(() =>
    document.modelContext.registerTool({ name: 'echo', description: 'Echo.', execute: ({ text }) => text }),
  );
  const text = 'a😀'.repeat(400_000);
  expect((await own.client.call('echo', { text })).value === text).toBe(true);
});

test('a download goes to --download-dir', SLOW, async ({ box, own, serve }) => {
  const session = await own.browser.context.browser().newBrowserCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'default' });
  const origin = await serve({ '/': '<a href="/a.json" download>Export</a>', '/a.json': '[1]' });
  const tools = [
    {
      name: 'export',
      description: 'Export.',
      steps: [{ click: { query: 'Go' } }],
      returns: { download: true },
    },
  ];
  await own.browser.enable(layerOf({ components: { Go: 'a' }, tools }), origin);
  const { data } = await box.call('--attach', 'export', {}, '--download-dir', 'out');
  expect([data.path, box.read('out/a.json')]).toEqual([box.path('out/a.json'), '[1]']);
});

test('a file is attached in a pop-up', SLOW, async ({ box, own, serve }) => {
  const origin = await serve({
    '/': '<a href="/attach" target="_blank">Attach</a>',
    '/attach': `<input type="file" onchange="files[0].text().then((text) => this.after(Object.assign(document.createElement('p'), { textContent: text })))">`,
  });
  const tools = [
    {
      name: 'attach',
      description: 'Attach.',
      params: [{ name: 'file', type: 'file', required: true, description: 'The file.' }],
      steps: [
        { click: { query: 'Go', opens: 'tab' } },
        { upload: { query: 'Field', file: '{{file}}' } },
        { wait_for: { query: 'Content' } },
      ],
      returns: { value: { query: 'Content', property: 'text' } },
    },
  ];
  const Content = { selector: 'p', properties: [{ name: 'text', extract: 'text' }] };
  await own.browser.enable(layerOf({ components: { Go: 'a', Field: 'input', Content }, tools }), origin);
  box.write('a.txt', 'Shopping');
  expect(await box.call('--attach', 'attach', { file: 'a.txt' })).toMatchObject({
    ok: true,
    value: 'Shopping',
  });
});
