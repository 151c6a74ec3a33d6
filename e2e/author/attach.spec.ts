/** The authoring commands in a person's own browser: what they reach, and what they are refused. */
import { approvalWindow, approvalWindows, press } from '../attach/approval-window';
import { createNotes, notesLayer, signIn } from '../attach/notes';
import { expect, switchOn, test as base } from '../attach/own-browser';
import { withAuthoring } from './client';
import { commandsIn, refAfter } from './shelf';

const test = base.extend({
  own: async ({ box, launch, serve }, use) => {
    const app = createNotes(['Milk', 'Tea']);
    const origin = await serve(app.handler);
    await box.sightkick('connect');
    const browser = await launch();
    const layer = notesLayer();
    layer.ir.privacy = [{ level: 'mask', locators: ['h1'] }];
    await browser.enable(layer, origin);
    const [{ id: layerId }] = (await browser.commands.readLibrary()).layers;
    await signIn(browser.page, origin);
    await switchOn(browser);
    await use({ app, origin, browser, layerId });
  },
});

test('a trial asks first, and other sites, read-only and pause hold', async ({ agent, own, serve }) => {
  const { app, origin, browser } = own;
  let visits = 0;
  const bank = await serve({ '/': (_, response) => response.end(`<h1>Balance ${++visits}`) });
  await (await browser.context.newPage()).goto(bank);
  expect((await (await agent()).names()).filter((name) => name.startsWith('sightkick_'))).toEqual([
    'sightkick_open',
  ]);
  const client = withAuthoring(await agent(['--author']));
  expect((await client.names()).filter((name) => /map|write/.test(name))).toEqual([]);

  const outline = await client.say('snapshot');
  expect(outline).toContain('"Milk"');
  expect(outline).not.toMatch(/Balance|ada/);
  expect(await client.say('screenshot')).toContain('cover private parts');
  const steps = [`click ${refAfter(outline, 'button "Delete"')}`];

  const refused = client.say('try', { steps });
  const window = await approvalWindow(browser);
  await expect(window.getByRole('region', { name: 'The call' })).toContainText(/1\. click.*"Milk"/s);
  await press(window, 'Refuse');
  expect(await refused).toContain("needs the user's approval: the user refused");
  expect(await client.say('try', { steps: [`goto ${bank}`] })).toContain('no layer is enabled on');

  await browser.commands.setReadOnly(origin, true);
  for (const step of [...steps, 'goto /', 'wait_for: {query: "Note[text=Jam]", more: {click: Add}}'])
    expect(await client.say('try', { steps: [step] }), step).toContain('limited to read-only tools');
  expect(await client.say('query', { query: 'Note' })).toContain('2 matches');
  await browser.commands.setReadOnly(origin, false);

  await browser.commands.setPaused(true);
  for (const [name, args] of [
    ['snapshot'],
    ['screenshot'],
    ['check'],
    ['query', { query: 'Note' }],
    ['try', { steps }],
  ])
    expect(await client.say(name, args), name).toContain('Sightkick is paused');
  await browser.commands.setPaused(false);
  expect([app.notes, visits, approvalWindows(browser)]).toEqual([['Milk', 'Tea'], 1, []]);

  const allowed = client.say('try', { steps });
  await press(await approvalWindow(browser), 'Allow');
  expect(await allowed).toContain('{"ok":true}');
  expect(app.notes).toEqual(['Tea']);
});

test(
  "a folder is mapped from the person's tab, and cannot lift a stored privacy rule",
  { tag: '@slow' },
  async ({ box, own }) => {
    const { ok, json } = commandsIn(box, 'app');
    await ok('init', '--attach');
    const lifting =
      'components: [{name: Name, selector: h1, privacy: unmask, properties: [{name: text, extract: text}]}]';
    box.write('app/.sightmap/lift.yaml', lifting);
    expect((await json('query', 'Name', '--attach')).rows).toMatchObject([{ values: { text: '' } }]);

    const outline = await ok('open', '/', '--attach');
    expect(own.browser.context.pages().filter((page) => page.url() === `${own.origin}/`)).toHaveLength(2);
    const { elements } = await json('map', '--attach', refAfter(outline, '"Tea"'));
    expect(elements).toMatchObject([{ rows: 2 }]);
    expect(await ok('query', '--attach', elements[0].query)).toMatch(/^2 matches\.\n#0 \w+="Milk"/);
    expect(await ok('check', '--attach')).toContain('No tool of this layer');
  },
);

test(
  "steps that were allowed on one site do not go on in another of the layer's",
  { tag: '@slow' },
  async ({ agent, own, serve }) => {
    const { browser, layerId } = own;
    let posts = 0;
    const other = await serve((request, response) => {
      posts += Number(request.method === 'POST');
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end('<form method="post"><button id="add">Add</button>');
    });
    await browser.commands.setEnabled(layerId, other, true);
    const client = withAuthoring(await agent(['--author']));
    const answer = client.say('try', { steps: [`goto ${other}`, 'click Add'] });
    await press(await approvalWindow(browser), 'Allow');
    expect(await answer).toMatch(/^✗/);
    expect(posts).toBe(0);
  },
);
