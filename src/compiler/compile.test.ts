import { describe, expect, test } from 'vitest';
import { isSkipped } from '../ir/steps';
import { compile } from './compile';
import { loadIr } from './load-ir';
import { serializeIr } from './serialize';
import { brief, build, CORPUS, filesOf, LAYER, oneTool } from './testing/project';

/** Whatever compiles must also survive being written out and loaded. */
function irOf(layer, corpus) {
  const { ir, diagnostics } = build(layer, corpus);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(loadIr(serializeIr(ir), 'ir.json')).toEqual({ ir, diagnostics: [] });
  return ir;
}

const toolOf = (keys, corpus) => irOf(oneTool(keys), corpus).tools[0];
const TOAST = { parts: [{ locators: ['.toast'] }] };

test('a whole tool', () => {
  const title = { property: 'title', extractor: { kind: 'text', within: 'h3' }, op: '=', value: '{{title}}' };
  const message = {
    property: 'message',
    extractor: { kind: 'text' },
    op: '*=',
    value: '{{title}}',
    ci: true,
  };
  expect(irOf().tools[0]).toStrictEqual({
    name: 'buy',
    description: 'Put a product in the cart, crème brûlée included.\n',
    mode: 'live',
    inputSchema: {
      type: 'object',
      properties: { title: { type: 'string' }, size: { type: 'string', enum: ['S', 'M', '007'] } },
      required: ['title'],
    },
    ensureView: { view: 'Shop', route: '/shop' },
    guard: { kind: 'present', query: { parts: [{ locators: ['.toast'], preds: [message] }] } },
    steps: [
      { op: 'fill', query: { parts: [{ locators: ['input.search'] }] }, value: '{{size}}', target: 'Search' },
      {
        op: 'click',
        query: {
          parts: [
            { locators: ['li.product', 'tr.product'], preds: [title] },
            { locators: ['li.product button', 'tr.product button'] },
          ],
        },
        target: 'Product[title="{{title}}"] Buy',
      },
      { op: 'waitFor', query: TOAST, target: 'Toast', timeoutMs: 5000 },
      { op: 'waitFor', view: 'Cart', route: '/cart', target: 'Cart', timeoutMs: 2000 },
    ],
    guidance: [{ tool: 'read_cart', reason: 'check the order', when: 'after_navigation', view: 'Cart' }],
  });
});

test('our additions reach the IR', () => {
  const tool = toolOf(`params: [{ name: code, secret: true }], fail_on: { query: Toast, property: message },
    steps: [fill: { query: Toast#0, value: "{{code}}", dialog: accept, timeout_ms: 50 }, wait_for: { query: Toast, state: gone }]`);
  expect(tool.secrets).toEqual(['code']);
  expect(tool.failOn).toEqual({ query: TOAST, extractor: { kind: 'text' }, target: 'Toast' });
  expect(tool.steps).toMatchObject([
    { query: { index: 0 }, dialog: 'accept', timeoutMs: 50 },
    { state: 'gone', timeoutMs: 5000 },
  ]);
});

test('the wait that `then` makes is skipped whenever its step is', () => {
  const { steps } = toolOf(`params: [name: a], steps: [
    fill: { query: Search, value: "{{a}}", then: on-cart }, click: { query: Search, when: "{{a}}", then: on-cart }]`);
  expect(steps[1]).toMatchObject({ op: 'waitFor', view: 'Cart', route: '/cart' });
  const skipped = (args) => steps.map((step) => isSkipped(step, args));
  expect(skipped({})).toEqual([true, true, true, true]);
  expect(skipped({ a: '' })).toEqual([false, false, true, true]);
  expect(skipped({ a: 'x' })).toEqual([false, false, false, false]);
});

test('goto is labelled with the view that it leads to', () => {
  const urls = ['https://shop.example/cart/?a=1', '/shop', '/elsewhere', 'cart'];
  const { steps } = toolOf(`steps: [${urls.map((url) => `goto: { url: "${url}" }`)}]`);
  expect(steps.map(({ target }) => target)).toEqual(['Cart', 'Shop', '/elsewhere', 'cart']);
});

test.for([
  ['value: { query: Line, property: text }', 'Do. Returns `value`: a single string.'],
  ['description: " it ", value: { query: Line, property: text }', 'Do. Returns `value` (string): it.'],
  ['description: Lines!, list: { rows: Line }', 'Do. Returns `items`: a list. Lines!'],
  [
    'list: { rows: Line, fields: { b: text, a: { property: text } } }',
    'Do. Returns `items`: a list of objects with keys {a, b}.',
  ],
  ['description: Nothing', 'Do.'],
])('the result hint of %s', ([returns, description]) => {
  expect(toolOf(`description: Do., returns: { ${returns} }`).description).toBe(description);
});

test('guidance keeps the first of a repeated pair, and allows cycles', () => {
  const { tools } = irOf(`tools: [{ name: a, mode: api }, { name: b, mode: api, ensure_view: Cart }]
journeys:
  - { name: one, steps: [{ tool: a, reason: unused }, b, { tool: a, reason: again }] }
  - { name: two, steps: [a, { tool: b, reason: dropped }] }`);
  expect(tools.map(({ guidance }) => guidance)).toEqual([
    [{ tool: 'b', when: 'now' }],
    [{ tool: 'a', reason: 'again', when: 'now' }],
  ]);
});

test('names that objects inherit are ordinary names', () => {
  const corpus = `components: [{ name: __proto__, selector: a, properties: [name: constructor, name: __proto__] }]`;
  const { inputSchema, returns } = toolOf(
    `params: [name: constructor], returns: { list: { rows: '__proto__[__proto__="{{constructor}}"]', fields: { toString: constructor } } }`,
    corpus,
  );
  expect(Object.keys({ ...inputSchema.properties, ...returns.fields })).toEqual(['constructor', 'toString']);
  expect(
    brief(
      build(oneTool('constructor: 1, steps: [toString: {}, click: { query: valueOf }]'), corpus).diagnostics,
    ),
  ).toEqual([
    'error unknown-field «constructor»',
    'error compile.step «toString»',
    'error compile.query-ref «valueOf»',
  ]);
});

describe('name lookup', () => {
  const corpus = `
components: [{ name: Label, selector: .global }, { name: Nav, selector: nav }]
definitions: [{ name: Card, selector: .card, children: [{ name: date-input, selector: "> input, .date" }] }]
views:
  - name: One
    route: /one
    components:
      - { name: A, selector: .a, children: [{ name: Box, selector: .box, children: [{ name: Label, selector: .deep }] }, { name: Label, selector: .near }] }
      - { name: B, selector: .b, children: [{ name: Label, selector: .last }, $ref: Card] }
  - { name: Two, route: /two }`;
  test.for([
    ['Label', 'One', ['.b .last'], 'compile.query-ambiguous'],
    ['Label', 'Two', ['.global']],
    ['Label', undefined, ['.a .box .deep']],
    ['A Label', 'One', ['.a .near']],
    ['Box Label', 'One', ['.a .box .deep']],
    ['A Nav', 'One', ['nav'], 'compile.query-descendant'],
    ['date-input', 'One', ['.b .card > input', '.b .card .date']],
    ['Card', 'Two', undefined, 'compile.query-ref'],
  ])('%s in view %s', ([text, view, locators, code]) => {
    const { query, diagnostics } = build('tools: []', corpus).query(text, view);
    expect(query?.parts.at(-1).locators).toEqual(locators);
    expect(diagnostics.map((diagnostic) => diagnostic.code)).toEqual(code ? [code] : []);
  });
});

describe('extractors', () => {
  const text = { kind: 'text' };
  test.for([
    ['""', text],
    ['raw_text', { kind: 'raw_text' }],
    ['inner_html', { kind: 'inner_html' }],
    ['text_only, transform: slug', { kind: 'text_only', refine: [{ transform: 'slug' }] }],
    [
      'inner_text, transform: "match:(?i)a(b)"',
      { kind: 'inner_text', refine: [{ pattern: 'a(b)', flags: 'i', keep: true }] },
    ],
    ['" attr=href "', { kind: 'attr', attr: 'href' }],
    ['span.price', { kind: 'text', within: 'span.price' }],
    ['"> b, i"', { kind: 'text', within: ':scope > b, i' }],
    ['"exists:button"', { kind: 'exists', within: 'button' }],
    ['"exists:Tags.Tag"', { kind: 'exists', within: 'ul li, ol li' }],
    ['Tag.text', { kind: 'text', within: 'ul li, ol li' }],
    ['Tags.first', { kind: 'text', within: 'ul li, ol li' }],
    ['Tags.bold', { kind: 'text', within: 'ul b, ul i, ol b, ol i' }],
    ['{ from: dom.state, path: value }', { kind: 'state', state: 'value' }],
    [
      '{ from: dom.attr, path: id, pattern: "(?P<n>x)" }',
      { kind: 'attr', attr: 'id', refine: [{ pattern: '(?<n>x)' }] },
    ],
    ['{ from: component.exists, path: Tags }', { kind: 'exists', within: 'ul, ol' }],
    [
      '{ from: component, path: Tag.code, pattern: b }',
      { kind: 'text', within: 'ul li, ol li', refine: [{ pattern: 'a' }, { pattern: 'b' }] },
    ],
    [
      '{ from: component, path: "Tags.Tag[].text", pattern: x, join: ", " }',
      {
        kind: 'nested',
        within: 'ul, ol',
        each: { kind: 'nested', within: 'li', join: ', ', each: { ...text, refine: [{ pattern: 'x' }] } },
      },
    ],
  ])('extract: %s', ([extract, expected]) => {
    const corpus = `components:
  - name: Row
    selector: .row
    properties: [{ name: p, extract: ${extract} }]
    children:
      - name: Tags
        selector: ul, ol
        properties: [{ name: first, extract: Tag.text }, { name: bold, extract: "b, i" }]
        children:
          - { name: Tag, selector: li, properties: [name: text, { name: code, extract: { from: dom.text, pattern: a } }] }`;
    expect(toolOf('returns: { value: { query: Row, property: p } }', corpus).returns.extractor).toEqual(
      expected,
    );
  });
});

test('privacy rules come from every component, used or not, and a bad level blocks', () => {
  const corpus = `
components: [{ name: Form, selector: form, privacy: mask, children: [{ name: Total, selector: b, privacy: unmask }] }]
views: [{ name: Pay, route: /pay, components: [{ name: Card, selector: .card, privacy: [secret] }] }]`;
  expect(irOf('tools: []', corpus).privacy).toEqual([
    { level: 'block', locators: ['.card'], route: '/pay' },
    { level: 'mask', locators: ['form'] },
    { level: 'unmask', locators: ['form b'] },
  ]);
});

test('declared origins replace those of example URLs', () => {
  expect(build().info.origins).toEqual(['https://shop.example']);
  const declared = `environments:
  - { name: live, origins: { app: "https://App.example:443", previews: "https://*.example" } }
  - { name: phone, platform: ios, origins: { app: https://phone.example } }
origins: { help: http://localhost:8080 }\n`;
  expect(build(LAYER, CORPUS + declared).info.origins).toEqual([
    'https://app.example',
    'http://localhost:8080',
  ]);
});

test('layer files merge in path order, and corpus files depth first', () => {
  const names = ['a.yaml', 'a/z.yaml', 'Z.yml', 'snapshots/x.yaml', '._a.yaml'];
  const files = Object.fromEntries(
    names.flatMap((name, i) => [
      [`.sightkick/${name}`, `tools: [{ name: t${i}, mode: api }]`],
      [`.sightmap/${name}`, `views: [{ name: v${i}, route: /${i} }]`],
    ]),
  );
  const { ir } = compile(files, 'app');
  expect(ir.name).toBe('app');
  expect(ir.tools.map(({ name }) => name)).toEqual(['t2', 't0', 't1', 't3']);
  expect(ir.views.map(({ name }) => name)).toEqual(['v2', 'v1', 'v0']);
});

describe('for editors', () => {
  const textAt = ({ file, offset, length }) => filesOf()[file].slice(offset, offset + length);

  test('the index says where everything is', () => {
    const { tools, views, signals, components, queries } = build().index();
    expect(tools[0].steps.map(textAt)).toEqual(['fill', 'click', 'then', 'wait_for']);
    for (const { name, position } of [
      ...tools,
      ...tools[0].params,
      ...views,
      ...signals,
      ...components,
      ...components[1].properties,
    ]) {
      expect(textAt(position)).toBe(name);
    }
    expect(
      queries.map(({ role, step, position, components }) => [
        role,
        step,
        textAt(position),
        components.length,
      ]),
    ).toEqual([
      ['guard', undefined, 'Toast[message*="{{title}}" i]', 1],
      ['step', 0, 'Search', 1],
      ['step', 1, 'Product[title="{{title}}"] Buy', 2],
      ['returns', undefined, 'Line', 1],
    ]);
  });

  test('the index outlives a syntax error', () => {
    const { ir, index } = build(LAYER.replace('rows: Line', 'rows: [Line'));
    expect(ir).toBeUndefined();
    expect(index().tools.map(({ name }) => name)).toEqual(['buy', 'read_cart']);
  });

  test('a lone query gets positions in its own text, and leaves the compilation alone', () => {
    const compilation = build('tools: []', CORPUS.replace('.line', '.line['));
    expect(brief(compilation.query('Product Biy').diagnostics)).toEqual([
      'error compile.query-ref «Biy» → Buy',
    ]);
    expect(brief(compilation.query('Line').diagnostics)).toEqual(['error selector-invalid «Line»']);
    expect(compilation.diagnostics.map(({ severity }) => severity)).toEqual(['warning', 'warning']);
  });
});

test('ignore_requests of all files are joined, and each must be a route', () => {
  const layer = (routes) => ({
    '.sightmap/app.yaml': 'version: 1\ncomponents: [{ name: Row, selector: li }]',
    '.sightkick/a.yaml': `ignore_requests: ['/events/**']\ntools: [{ name: wait, steps: [{ wait_for: { query: Row } }] }]`,
    '.sightkick/b.yaml': `ignore_requests: ${routes}`,
  });
  expect(compile(layer(`['/sync?wait=*', '/events/**']`), 'app').ir.ignoreRequests).toEqual([
    '/events/**',
    '/sync?wait=*',
  ]);
  expect(compile(layer(`['https://app.test/poll']`), 'app')).toMatchObject({
    ir: undefined,
    diagnostics: [{ code: 'manifest.ignore-requests', file: '.sightkick/b.yaml', suggestion: '/poll' }],
  });
});
