import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { compile } from '../../compiler/compile';
import { brief, CORPUS, filesOf, LAYER, memoryReader, oneTool } from '../../compiler/testing/project';
import { needsShared, SHARED } from '../../compiler/testing/shared';
import { readerOfSnapshot } from './snapshot';
import { verifyLayer } from './verify';

const node = (tag, className, fields = {}, ...children) => ({
  element: { tag, classes: [className] },
  ...fields,
  children,
});
const page = (...children) => JSON.stringify(node('html', 'page', {}, node('body', 'page', {}, ...children)));
const product = (title) =>
  node('li', 'product', {}, node('h3', 'title', { text: title }), node('button', 'buy'));
const toast = node('div', 'toast', { name: 'Added' });
const SHOP = page(node('input', 'search'), product('Tea'), toast);
const CART = page(node('p', 'line', { text: 'Tea' }));

/** Each capture is `[view, tree]`; one with no view has no `.snap`. */
function verify(captures, layer = LAYER, corpus = CORPUS) {
  const files = filesOf(layer, corpus);
  const snapshots = captures.flatMap(([view, tree], i) => [
    [`.sightmap/snapshots/app/${i}.snap.tree.json`, tree],
    ...(view ? [[`.sightmap/snapshots/app/${i}.snap`, `[View: ${view}]\nroute: /\n`]] : []),
  ]);
  const compilation = compile(files, 'app');
  expect(compilation.ir).toBeDefined();
  return verifyLayer(compilation, files, memoryReader(Object.fromEntries(snapshots)));
}

test('a layer that fits its captures has no findings', async () => {
  expect(
    await verify([
      ['Shop', SHOP],
      ['Cart', CART],
    ]),
  ).toEqual([]);
});

test('a view with no capture is reported once, and its queries are not', async () => {
  expect(brief(await verify([['Shop', SHOP]]))).toEqual(['warning verify.no-capture «Cart»']);
});

test("a query is judged on its own view's captures, and the miss is explained", async () => {
  const found = await verify([
    ['Shop', page(product('Tea'), toast)],
    ['Cart', page(node('input', 'search'), node('p', 'line', { text: 'x' }))],
  ]);
  expect(brief(found)).toEqual(['warning verify.no-rows «Search»']);
  expect(found[0].message).toContain('no element on the page matches Search (input.search)');
});

test('captures count as a union, and one with no header counts for each view of its file', async () => {
  expect(
    await verify([
      [null, page(node('input', 'search'), toast)],
      [null, page(product('Tea'))],
      [null, CART],
    ]),
  ).toEqual([]);
});

test('fields and compared properties that are empty on every row are reported', async () => {
  const found = await verify([
    ['Shop', page(node('input', 'search'), product(''), product(''), toast)],
    ['Cart', page(node('p', 'line'))],
  ]);
  expect(found.map(({ message }) => message)).toEqual([
    'the property "title" resolved empty on all 2 elements in 1 capture of "Shop"',
    'the field "text" resolved empty on all 1 element in 1 capture of "Cart"',
  ]);
});

test("an object's fields are read where they stand, nested rows inside their own", async () => {
  const layer = oneTool(`ensure_view: Shop, returns: { object: { note: { query: Toast, property: message },
      all: { rows: Product, fields: { sku: sku, names: { rows: Title, fields: { text: text } } } } } }`);
  const found = await verify(
    [
      ['Shop', page(product('Tea'))],
      ['Cart', CART],
    ],
    layer,
  );
  expect(brief(found)).toEqual(['warning verify.no-rows «Toast»', 'warning verify.field-empty «Product»']);
  expect(found[1].message).toContain('the field "sku"');
});

test('literal predicates, ancestors and #n all count', async () => {
  const codes = async (query) =>
    (await verify([[null, SHOP]], oneTool(`steps: [{ wait_for: { query: '${query}' } }]`))).map(
      ({ code }) => code,
    );
  expect(await codes('Product[title="Tea"] Buy#0')).toEqual([]);
  for (const query of ['Product[title="Ale"]', 'Product#1', 'Toast Buy'])
    expect(await codes(query)).toEqual(['verify.no-rows']);
});

test('what follows a wait for another view is judged there', async () => {
  const layer = oneTool(
    'ensure_view: Shop, steps: [{ wait_for: { view: Cart } }], returns: { value: { query: Toast, property: message } }',
  );
  expect(
    await verify(
      [
        ['Shop', page()],
        ['Cart', page(toast)],
      ],
      layer,
    ),
  ).toEqual([]);
  expect(
    brief(
      await verify(
        [
          ['Shop', SHOP],
          ['Cart', CART],
        ],
        layer,
      ),
    ),
  ).toEqual(['warning verify.no-rows «Toast»']);
});

test.for(['{', 'null', '[]', '{"children": 3}', '{"children": [null]}'])(
  'the capture %s is reported and passed over',
  async (tree) => {
    const found = await verify([
      ['Shop', SHOP],
      ['Cart', CART],
      ['Cart', tree],
    ]);
    expect(found.map(({ code, file }) => [code, file])).toEqual([
      ['verify.bad-capture', '.sightmap/snapshots/app/2.snap.tree.json'],
    ]);
  },
);

test('a selector that only a browser can evaluate is said to be unchecked', async () => {
  const found = await verify(
    [
      ['Shop', SHOP],
      ['Cart', CART],
    ],
    LAYER,
    CORPUS.replace('input.search', 'input:user-valid'),
  );
  expect(brief(found)).toEqual(['warning verify.unchecked «Search»']);
});

test("reads come from the capture's fields, old and new", () => {
  const reader = readerOfSnapshot(
    JSON.stringify({
      selector: { tag: 'BUTTON', id: 'go', attrs: { title: 'a & b' } },
      name: 'Name',
      text: 'Shown',
      rawText: ' own\n text',
      properties: { checked: 'mixed' },
      children: [
        node(
          'iframe',
          'frame',
          {},
          node('html', 'inner', { frameUrl: 'about:blank' }, node('b', 'deep', { text: 'Framed' })),
        ),
      ],
    }),
  );
  const [button] = reader.find({ parts: [{ locators: ['button#go'] }] });
  const extractors = [
    { kind: 'text' },
    { kind: 'inner_text' },
    { kind: 'raw_text' },
    { kind: 'attr', attr: 'title' },
    { kind: 'state', state: 'checked' },
    { kind: 'text', within: ':scope > iframe .deep' },
  ];
  expect(extractors.map((one) => reader.read(button, one))).toEqual([
    'Name',
    'Shown',
    'own text',
    'a & b',
    'mixed',
    'Framed',
  ]);
});

// These give each element to one name only, whereas here an element may match several components.
const ONE_NAME_PER_ELEMENT = ['008-first-match-wins', '015-most-specific-wins'];

test('the tree-match conformance cases pass', (context) => {
  needsShared(context);
  const folder = `${SHARED}/sightmap/conformance/tree-match`;
  const cases = readdirSync(folder).filter((name) => !ONE_NAME_PER_ELEMENT.includes(name));
  expect(cases).toHaveLength(9);
  for (const name of cases) {
    const read = (file) => readFileSync(`${folder}/${name}/${file}`, 'utf8');
    // The capture's id goes where a read can get it back.
    const tree = JSON.parse(read('component-tree.json'), (_, value) =>
      value?.element ? { ...value, rawText: value.id } : value,
    );
    const reader = readerOfSnapshot(JSON.stringify(tree));
    const expected = JSON.parse(read('expected-matches.json'));
    for (const component of parse(read('sightmap.yaml'))) {
      const found = reader.find({ parts: [{ locators: component.selectors }] });
      expect(
        found.map((element) => reader.read(element, { kind: 'raw_text' })),
        `${name} ${component.name}`,
      ).toEqual(expected[component.name] ?? []);
    }
  }
});
