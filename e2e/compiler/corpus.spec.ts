import { INVALID_SELECTORS, VALID_SELECTORS } from '../../src/compiler/testing/selectors';
import { callTool } from '../support/agent';
import { layerFromFiles } from '../support/layer';
import { expect, test } from '../support/test';

test('the browser accepts and refuses the same selectors as the compiler', async ({ page }) => {
  const accepted = await page.evaluate(
    (selectors) =>
      selectors.filter((selector) => {
        try {
          return document.querySelectorAll(selector);
        } catch {
          return false;
        }
      }),
    [...VALID_SELECTORS, ...INVALID_SELECTORS],
  );
  expect(accepted).toEqual(VALID_SELECTORS);
});

const PAGE = `<!doctype html><meta charset="utf-8">
<article data-sku="A-1">
  <h3>Blue <img alt="new">Mug</h3>
  <span class="price">Now $12.50 each</span>
  <ul><li><b>#home</b></li><li><b>#gift</b></li><li></li></ul>
  <div><b>nested</b></div><b>direct</b>
  <input type="checkbox" checked><p class="owner">Ada</p>
</article>`;

/** Each property's `extract`, and what it reads. */
const PROPERTIES = {
  css: ['span.price, transform: first_dollar', '$12.50'],
  css_exists: ['"exists:.sold-out"', 'false'],
  css_child: ['"> b"', 'direct'],
  markup: ['Title.html', 'Blue <img alt="new">Mug'],
  slug: ['Title.plain', 'blue-mug'],
  matched: [String.raw`attr=data-sku, transform: 'match:-(\d)'`, '1'],
  path_exists: ['"exists:Tags.Tag"', 'true'],
  path_child: ['Note.text', 'direct'],
  state: ['{ from: component, path: Box.checked }', 'true'],
  joined: [
    String.raw`{ from: component, path: 'Tags.Tag[].text', pattern: '(?i)#(?P<t>\pL+)', join: + }`,
    'home+gift',
  ],
  private: ['Owner.text', ''],
};

const CORPUS = `components:
  - name: Card
    selector: article
    properties: [${Object.entries(PROPERTIES).map(([name, [extract]]) => `{ name: ${name}, extract: ${extract} }`)}]
    children:
      - name: Title
        selector: h3
        properties: [{ name: html, extract: inner_html }, { name: plain, extract: text_only, transform: slug }]
      - { name: Tags, selector: ul, children: [{ name: Tag, selector: li, properties: [name: text] }] }
      - { name: Note, selector: '> b', properties: [{ name: text, extract: raw_text }] }
      - { name: Box, selector: input, properties: [{ name: checked, extract: { from: dom.state, path: checked } }] }
      - { name: Owner, selector: .owner, privacy: mask, properties: [name: text] }`;

test('properties of all three generations read what their authors meant', async ({
  extension,
  page,
  serve,
}) => {
  const fields = Object.keys(PROPERTIES).map((name) => `${name}: ${name}`);
  const tools = `tools: [{ name: read, returns: { list: { rows: Card, fields: { ${fields.join(', ')} } } } }]`;
  const origin = await serve({ '/': PAGE });
  await extension.enable(
    layerFromFiles({ '.sightmap/app.yaml': CORPUS, '.sightkick/tools.yaml': tools }),
    origin,
  );
  await page.goto(origin);
  const { items } = await callTool(page, 'read');
  expect(items).toEqual([
    Object.fromEntries(Object.entries(PROPERTIES).map(([name, [, value]]) => [name, value])),
  ]);
});
