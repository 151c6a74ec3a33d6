/** Forms for lists and files, and the view of nested data. */
import { layerOf } from '../support/layer';
import { openUi } from './panel';
import { expect, test } from './shared-devtools';

const PAGE = `<!doctype html><title>Issue</title><h1>Crash on save</h1><b>1,204</b>
  <input id="tag" onkeydown="if (event.key === 'Enter') { tags.append(value + ';'); value = '' }"><p id="tags"></p>
  <input id="files" type="file" multiple
    onchange="Promise.all([...files].map((file) => file.text())).then((texts) => (sent.textContent = texts))">
  <p id="sent"></p>
  <article><i>Ann</i><a href="/a">a</a><a href="/b">b</a></article><article><i>Bo</i></article>`;

const text = (selector, more) => ({ selector, properties: [{ name: 'text', extract: 'text' }], ...more });
const typeEach = (list) => ({
  for_each: {
    in: `{{${list}}}`,
    as: 'one',
    steps: [{ fill: { query: 'Tag', value: '{{one}}' } }, { keypress: { key: 'Enter' } }],
  },
});
const LAYER = layerOf({
  components: {
    ...{ Tag: '#tag', Files: '#files', Sent: '#sent:not(:empty)' },
    ...{ Title: text('h1'), Votes: text('b'), Owner: text('#owner') },
    Comment: {
      selector: 'article',
      properties: [{ name: 'author', extract: 'i' }],
      children: [{ name: 'Link', selector: 'a', properties: [{ name: 'href', extract: 'attr=href' }] }],
    },
  },
  tools: [
    {
      name: 'tag',
      params: [
        { name: 'ids', type: 'number', list: true, required: true },
        { name: 'sizes', type: 'enum', values: ['S', 'M', 'L'], list: true, default: ['M'] },
        { name: 'photos', type: 'file', list: true },
      ],
      steps: [
        typeEach('ids'),
        typeEach('sizes'),
        { upload: { query: 'Files', file: '{{photos}}' } },
        { wait_for: { query: 'Sent', when: '{{photos}}' } },
      ],
    },
    { name: 'first', returns: { list: { rows: 'Comment', fields: { author: 'author' }, limit: 1 } } },
    {
      name: 'read',
      returns: {
        object: {
          title: { query: 'Title', property: 'text' },
          votes: { query: 'Votes', property: 'text', type: 'number' },
          owner: { query: 'Owner', property: 'text' },
          comments: {
            rows: 'Comment',
            fields: { author: 'author', links: { rows: 'Link', fields: { href: 'href' } } },
          },
        },
      },
    },
  ],
});

async function openTool({ extension, page, serve }, name) {
  const origin = await serve({ '*': PAGE.replace('<title>', '<html lang="en"><title>') });
  await extension.enable(LAYER, origin);
  await page.goto(origin);
  const ui = await openUi(extension, page);
  await ui.tool(name).click();
  return ui;
}

test('a list is typed a line to an item, and a default stands in', async ({ extension, page, serve }) => {
  const ui = await openTool({ extension, page, serve }, 'tag');
  await expect(ui.form).toContainText('left out (default: ["M"])');
  await ui.run({ ids: '7\nseven' });
  await expect(ui.result).toContainText('argument "ids[1]" must be a number');
  await ui.run({ ids: '7\n\n8\n' });
  await expect(page.locator('#tags')).toHaveText('7;8;M;');
  await expect(ui.steps.first()).toContainText('every item was done (2)');
});

test('choices are ticked, and files are chosen', async ({ extension, page, serve }) => {
  const ui = await openTool({ extension, page, serve }, 'tag');
  for (const size of ['L', 'S']) await ui.form.getByRole('checkbox', { name: size }).check();
  const file = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
  await ui.field('photos').setInputFiles([file('a.txt', 'café'), file('b.txt', 'no'), file('c.txt', '')]);
  await ui.button('Remove b.txt').click();
  await ui.run({ ids: '1' });
  await expect(page.locator('#tags')).toHaveText('1;L;S;');
  await expect(page.locator('#sent')).toHaveText('café,');
});

test('an object shows its values, and its lists open level by level', async ({ extension, page, serve }) => {
  const ui = await openTool({ extension, page, serve }, 'read');
  await ui.run();
  await expect(ui.result.getByRole('definition')).toHaveText(['Crash on save', '1204', 'null']);
  await expect(ui.button('0 items')).toBeDisabled();
  await ui.button('2 items').click();
  const links = ui.result.getByRole('table', { name: 'comments[0].links' });
  await expect(links.getByRole('cell')).toHaveText(['/a', '/b']);
  await ui.setTheme('dark');
});

test('a list that lacks rows is labelled as truncated', async ({ extension, page, serve }) => {
  const ui = await openTool({ extension, page, serve }, 'first');
  await ui.run();
  await expect(ui.result).toContainText('1 item (truncated: the page has more)');
});
