import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { needsShared, SHARED } from '../../src/compiler/testing/shared';
import { toolNames } from '../support/agent';
import { copyExample, example, openUi, writeFiles } from './panel';
import { expect, test } from './shared-devtools';
import { SHOP, shopLayer } from './shop';

const SAMPLES = join(SHARED, 'sightkick');

const names = async (extension) =>
  (await extension.commands.readLibrary()).layers.map(({ name }) => name).sort();

const { ir } = shopLayer();
const irFile = (name, changes = {}) =>
  join(writeFiles('irs', { [name]: JSON.stringify({ ...ir, ...changes }) }), name);

async function openEmpty({ extension, page, serve }) {
  await page.goto(await serve(SHOP));
  const ui = await openUi(extension, page);
  await ui.button('Choose a folder').waitFor();
  return {
    ...ui,
    menu: ui.panel.getByRole('dialog', { name: 'Layers' }),
    openMenu: () => ui.button(/^Layers/).click(),
    alert: ui.panel.getByRole('alert').first(),
  };
}

test('a chosen folder is loaded, and the menu enables it on an origin that its corpus names', async ({
  extension,
  page,
  serve,
}) => {
  const ui = await openEmpty({ extension, page, serve });
  await ui.choose('Choose a folder', example('flights'));
  await expect(ui.tool('search_flights')).toBeVisible();
  await ui.openMenu();
  await ui.menu.getByRole('radio', { name: /^flights/ }).click();
  await ui.menu.getByRole('checkbox', { name: /localhost:4710 named in the corpus/ }).click();
  await expect(ui.menu.getByRole('checkbox', { name: /localhost:4710/ })).toBeChecked();
  const { layers } = await extension.commands.readLibrary();
  expect(layers.find(({ name }) => name === 'flights').origins).toEqual(['http://localhost:4710']);
});

test('a chosen IR, a dropped one with a byte order mark, and pasted ones', async ({
  extension,
  page,
  serve,
}) => {
  const ui = await openEmpty({ extension, page, serve });
  await ui.choose('Choose an IR or zip', irFile('shop.json'));
  await expect(ui.tool('add_item')).toBeVisible();
  const marked = writeFiles('marked', { 'ir.json': `\uFEFF${JSON.stringify({ ...ir, name: 'marked' })}` });
  await ui.drop(join(marked, 'ir.json'));
  await expect(ui.button(/^Layers/)).toContainText('marked');
  await ui.openMenu();
  await ui.button('Paste an IR').click();
  await ui.panel.getByLabel('IR as JSON').fill(JSON.stringify({ ...ir, name: 'pasted' }));
  await ui.panel.getByLabel('IR as JSON').press('ControlOrMeta+a');
  await ui.panel.getByLabel('IR as JSON').press('ControlOrMeta+c');
  await ui.button('Cancel').click();
  await ui.tools.press('ControlOrMeta+v');
  await expect(ui.button(/^Layers/)).toContainText('pasted');
  await ui.openMenu();
  await ui.button('Paste an IR').click();
  await ui.panel.getByLabel('IR as JSON').fill(JSON.stringify({ ...ir, name: 'typed' }));
  await ui.button('Load').click();
  await expect(ui.button(/^Layers/)).toContainText('typed');
});

test('the two dot-folders load together, and an error in them leaves the last good version in force', async ({
  extension,
  page,
  serve,
}) => {
  const ui = await openEmpty({ extension, page, serve });
  const tasks = copyExample('tasks');
  await ui.drop(join(tasks, '.sightkick'), join(tasks, '.sightmap'));
  await ui.button(/^Layers: tasks/).waitFor();
  await ui.button('Enable on this site').click();
  await expect.poll(() => toolNames(page)).toContain('add_task');
  const file = join(tasks, '.sightkick/more.yaml');
  writeFileSync(file, 'tools:\n  - name: broken\n    steps:\n      - click: { query: Nothing }\n');
  await expect(ui.alert).toContainText('The last good version stays in force');
  await expect(ui.alert).toContainText(/\.sightkick\/more\.yaml:4:25 .*Nothing/);
  expect(await toolNames(page)).toContain('add_task');
  await ui.tool('broken').click();
  await expect(ui.detail).toContainText('It does not compile');
  await ui.button('Open line 4').click();
  await expect(ui.view.locator('.cm-activeLine')).toContainText('query: Nothing');
  await ui.show('Tools');
  writeFileSync(file, 'version: 1\n');
  await expect(ui.alert).toBeHidden();
});

test('a bad file is named, with the cause, and harms no stored layer', async ({ extension, page, serve }) => {
  const ui = await openEmpty({ extension, page, serve });
  await ui.drop(example('tasks'));
  await ui.button('Enable on this site').click();
  await expect.poll(() => toolNames(page)).toContain('add_task');
  const before = await extension.commands.readLibrary();
  const bad = writeFiles('bad', {
    'notes.json': 'Dear diary',
    'package.json': '{"name": "shop", "version": "1.0.0"}',
    'latin.json': Buffer.from('{"name": "café"}', 'latin1'),
    'tools.yaml': 'tools: []',
    'layer.zip': 'not a zip',
    'latin/.sightkick/tools.yaml': Buffer.from('name: café', 'latin1'),
    'empty/readme.txt': '',
  });
  const causes = {
    'notes.json': /notes\.json.*JSON/,
    'package.json': /package\.json.*IR/,
    'latin.json': /latin\.json.*UTF-8/,
    'tools.yaml': /tools\.yaml is one YAML file/,
    'layer.zip': /layer\.zip.*zip/,
    latin: /\.sightkick\/tools\.yaml.*UTF-8/,
    empty: /empty was not loaded.*\.sightkick/,
  };
  for (const [name, cause] of Object.entries(causes)) {
    await ui.drop(join(bad, name));
    await expect(ui.alert).toContainText(cause);
  }
  expect(await extension.commands.readLibrary()).toEqual(before);
  await ui.drop(
    writeFiles('garbled', {
      '.sightkick/tools.yaml': 'tools: [\n  oops: }',
      '.sightmap/app.yaml': 'version: 1',
    }),
  );
  await expect(ui.alert).toContainText(/\.sightkick\/tools\.yaml:2:\d+/);
  expect((await extension.commands.readLibrary()).layers).toEqual(expect.arrayContaining(before.layers));
});

test('an IR replaces a layer of its name only when asked to', async ({ extension, page, serve }) => {
  const ui = await openEmpty({ extension, page, serve });
  await extension.enable(shopLayer());
  await ui.button(/^Layers: shop/).waitFor();
  await ui.drop(example('tasks'));
  await ui.button(/^Layers: tasks/).waitFor();
  await ui.button('Enable on this site').click();
  await expect.poll(() => toolNames(page)).toContain('add_task');
  const question = ui.panel.getByRole('dialog', { name: /already stored/ });
  await ui.drop(irFile('rival.json', { name: 'tasks' }));
  await expect(question).toContainText('discards its source files');
  await ui.button('Keep both').click();
  await expect(ui.button(/^Layers/)).toContainText('tasks 2');
  expect(await toolNames(page)).toContain('add_task');
  await ui.drop(irFile('shorter.json', { tools: ir.tools.slice(1, 2) }));
  await ui.button('Replace').click();
  await expect(ui.tools.locator('[role=option]', { hasText: /list_items|unlock/ })).toHaveText([
    /^list_items/,
  ]);
  expect(await names(extension)).toEqual(['shop', 'tasks', 'tasks 2']);
});

test('a layer whose IR is damaged says so, and loading it again mends it', async ({
  extension,
  page,
  serve,
}) => {
  const ui = await openEmpty({ extension, page, serve });
  for (const name of ['pasted', 'shop']) {
    await ui.drop(irFile('ir.json', { name }));
    await expect(ui.button(/^Layers/)).toContainText(name);
  }
  const { id } = (await extension.commands.readLibrary()).layers.find(({ name }) => name === 'pasted');
  await (await extension.serviceWorker()).evaluate((id) => chrome.storage.local.set({ [`ir:${id}`]: 7 }), id);
  await ui.openMenu();
  await ui.menu.getByRole('radio', { name: /^pasted/ }).click();
  await expect(ui.alert).toContainText(/“pasted”.*damaged/);
  await ui.openMenu();
  await ui.drop(irFile('again.json', { name: 'pasted' }));
  await ui.button('Replace').click();
  await expect(ui.tool('unlock')).toBeVisible();
  await expect(ui.alert).toBeHidden();
});

test('the menu removes a layer, and a damaged record, and nothing else', async ({
  extension,
  page,
  serve,
}) => {
  const ui = await openEmpty({ extension, page, serve });
  await ui.drop(example('tasks'));
  await ui.button('Enable on this site').click();
  await expect.poll(() => toolNames(page)).toContain('add_task');
  for (const name of ['shop', 'typed']) await extension.enable(shopLayer(name));
  await ui.openMenu();
  await ui.button('Remove “tasks”').click();
  await ui.button('Remove').click();
  await expect.poll(() => toolNames(page)).toEqual([]);
  const { id } = (await extension.commands.readLibrary()).layers.find(({ name }) => name === 'typed');
  await (
    await extension.serviceWorker()
  ).evaluate((id) => chrome.storage.local.set({ [`layer:${id}`]: 7 }), id);
  await extension.commands.setPaused(false);
  await ui.button(/with damaged records/).click();
  await ui.button('Remove the damaged record').click();
  await ui.button('Remove').click();
  await expect(ui.button(/with damaged records/)).toBeHidden();
  expect(await names(extension)).toEqual(['shop']);
});

test('Escape closes the layer menu, and leaves DevTools’ drawer alone', async ({
  extension,
  page,
  serve,
}) => {
  const ui = await openEmpty({ extension, page, serve });
  const drawer = ui.devtools.getByRole('button', { name: 'Close drawer' });
  await ui.openMenu();
  await ui.devtools.keyboard.press('Escape');
  await expect(ui.menu).toBeHidden();
  // Had both keys reached DevTools, the second would close the drawer again.
  await ui.devtools.keyboard.press('Escape');
  await expect(drawer).toBeVisible();
  await drawer.click();
});

test('loads and lists the sample IRs', async ({ extension, page, serve }) => {
  needsShared(test);
  await page.goto(await serve(SHOP));
  const ui = await openUi(extension, page, { width: 1000, height: 1000 });
  await ui.button('Choose a folder').waitFor();
  for (const sample of ['todo', 'search', 'burrito']) {
    const file = join(SAMPLES, sample, 'expected.ir.json');
    const { tools } = JSON.parse(readFileSync(file, 'utf8'));
    await ui.drop(file);
    const listed = async () => (await ui.tools.locator('.tool-name').allTextContents()).sort();
    await expect.poll(listed).toEqual(tools.map(({ name }) => name).sort());
  }
});
