import { describe, expect, test } from 'vitest';
import { compile } from './compile';
import { formatDiagnostic } from './format-diagnostic';
import { brief, build, CORPUS, filesOf, LAYER, oneTool } from './testing/project';

/** Makes one change, and expects exactly one diagnostic for it. */
function expectOne(text, compileText, [from, to, expected, fragment = '']) {
  expect(text).toContain(from);
  const { ir, diagnostics } = compileText(text.replace(from, to));
  expect(brief(diagnostics)).toEqual([expected]);
  expect(diagnostics[0].message).toContain(fragment);
  expect(ir === undefined).toBe(expected.startsWith('error'));
}

test('the sound project has no diagnostics', () => expect(build().diagnostics).toEqual([]));

describe('one mistake in a layer gives one diagnostic, on the spot', () => {
  test.for([
    ['version: 1', 'version: 2', 'warning manifest.version «2»'],
    ['name: café', 'corpus: ../map', 'error build.corpus-missing «../map»'],
    ['name: café', 'coprus: ../.sightmap', 'warning unknown-field «coprus» → corpus'],
    ['tools:', 'tool:', 'error unknown-field «tool» → tools'],
    ['- name: buy', '- nmae: buy', 'error unknown-field «nmae» → name'],
    ['description: List', 'descripton: List', 'error unknown-field «descripton» → description'],
    ['ensure_view: Shop', 'ensureView: Shop', 'error unknown-field «ensureView» → ensure_view'],
    ['ensure_view: Shop', 'ensure_view: Shpo', 'error compile.ensure-view «Shpo» → Shop'],
    ['mode: api', 'mode: Live.', 'error manifest.tool-mode «Live.» → live'],
    ['guard:', 'gaurd:', 'error unknown-field «gaurd» → guard'],
    ['mode: api', 'step: [click: { query: Line }]', 'error unknown-field «step» → steps'],
    ['required: true', 'colour: red', 'error unknown-field «colour»'],
    ['reason: check', 'raeson: check', 'warning unknown-field «raeson» → reason'],
    ['params:', 'parms:', 'error unknown-field «parms» → params'],
    ['- name: title', '- nam: title', 'error unknown-field «nam» → name'],
    ['- name: title', '- title\n      - name: other', 'error manifest.parse-error «title»', '{ name: … }'],
    ['tools:', 'toosl: &all', 'error unknown-field «toosl» → tools'],
    ['required: true', 'required: maybe', 'error manifest.parse-error «maybe»', 'true or false'],
    ['required: true', 'secert: true', 'error unknown-field «secert» → secret'],
    ['type: enum', 'type: Enum', 'error manifest.param-type «Enum» → enum'],
    ['type: enum', 'type: string', 'warning manifest.param-values «values»'],
    ['values: [S, M, 007]', '', 'error manifest.param-values «enum»'],
    ['values: [S, M, 007]', 'values: S, M', 'error manifest.parse-error «S, M»', 'a list'],
    ['- name: title', '- name: size\n      - name: title', 'warning manifest.param-dup «size»'],
    ['- name: title', '- name: __proto__\n      - name: title', 'error manifest.param-name «__proto__»'],
    ["'{{size}}'", 'M', 'warning compile.param-unused «size»'],
    ["'{{size}}'", "'{{ szie }}'", 'error compile.param «szie» → size'],
    ["'{{size}}'", "'{{size}} {{a b}}'", 'warning compile.param «a b»'],
    ["'{{size}}'", '{{size}}', 'error yaml.unquoted-template «{{size}}» → "{{size}}"'],
    ["'{{size}}'", '{{size}} please', 'error yaml.unquoted-template «{{size}}»'],
    ["'{{size}}'", '“{{size}}”', 'warning compile.quotes «“{{size}}”»'],
    ["'{{size}}'", '!important', 'error manifest.parse-error «!important»', 'tag'],
    ["'{{size}}'", '*star', 'error manifest.parse-error «*star»', 'quotes'],
    ['      present:', '      absent: { query: Toast }\n      present:', 'error compile.guard «absent»'],
    ['present:', 'presnt:', 'error unknown-field «presnt» → present'],
    ['- fill:', '- type:', 'error compile.step «type» → fill'],
    ['- wait_for:', '- waitFor:', 'error compile.step «waitFor» → wait_for'],
    ['          then:', '        then:', 'error compile.step «then»', 'indent it under "click"'],
    ['- fill:', '- click: Buy\n      - fill:', 'error manifest.parse-error «Buy»', '{ query: … }'],
    ['- fill:', '- click:\n      - fill:', 'error compile.query-missing «click»'],
    ['- fill:', '- keypress: {}\n      - fill:', 'error compile.keypress «{}»'],
    ['- fill:', '- keypress: { key: "{{size}}" }\n      - fill:', 'error compile.keypress «{{size}}»'],
    ['- fill:', '- keypress: { key: Entre }\n      - fill:', 'error compile.keypress «Entre» → Enter'],
    ['- fill:', '- keypress: { key: Alt+Escap }\n      - fill:', 'error compile.keypress «Escap» → Escape'],
    ['- fill:', '- keypress: { key: Hyper+Enter }\n      - fill:', 'error compile.keypress «Hyper+Enter»'],
    ['- fill:', '- goto: { url: "java\\tscript:x" }\n      - fill:', 'error compile.goto «java\\tscript:x»'],
    ['- fill:', '- navigate: { view: Carts }\n      - fill:', 'error compile.nav «Carts» → Cart'],
    ['query: Search', 'qeury: Search', 'error unknown-field «qeury» → query'],
    ['query: Search', 'query: Serach', 'error compile.query-ref «Serach» → Search'],
    ['query: Search', 'query: Line', 'error compile.query-ref «Line»', 'belongs to "Cart"'],
    ['query: Search', 'query: Search #1', 'warning yaml.comment «#1»'],
    ['query: Search', 'query: Toast Search', 'warning compile.query-descendant «Search»'],
    ['query: Search', "query: Product[sku='a']", "warning compile.quotes «'a'»"],
    ['query: Search', 'query: "Product[sku=\\"\\u00e9\\"] Biy"', 'error compile.query-ref «Biy» → Buy'],
    ['query: Search', "query: 'Product[sku=\"it''s e\u0301\"] Biy'", 'error compile.query-ref «Biy» → Buy'],
    [
      'query: Search',
      'query: >-\n            Product\r\n            Biy',
      'error compile.query-ref «Biy» → Buy',
    ],
    ['"] Buy', '"] > Buy', 'error compile.query-parse «>»', 'no ">"'],
    ['Product[title=', 'Product[titel=', 'error compile.prop-unresolved «titel» → title'],
    ['Product[title=', 'Produkt[title=', 'error compile.query-ref «Produkt» → Product'],
    ['then: toast-shown', 'then: toast_shown', 'error compile.signal-unknown «toast_shown» → toast-shown'],
    ['then: toast-shown', 'dialog: yes', 'error compile.step «yes»'],
    ['  view: Cart', '  view: Crat', 'error compile.wait-for-view «Crat» → Cart'],
    ['timeout_ms: 2000', 'signal: on-cart', 'error compile.wait-for-shape «signal»'],
    ['timeout_ms: 2000', 'state: gone', 'error compile.wait-for-shape «state»'],
    ['timeout_ms: 2000', 'timeout_ms: 2s', 'error manifest.parse-error «2s»', 'whole number'],
    ['timeout_ms: 2000', 'timeout: 2000', 'error unknown-field «timeout» → timeout_ms'],
    ['mode: api', 'mode: api\n    steps: [click: { query: Line }]', 'error compile.api-step «click»'],
    ['mode: api', 'steps: [click: { query: Line }]', 'warning compile.no-wait «click»'],
    ['mode: api', 'mode: api\n    mode: live', 'error manifest.parse-error «mode»', 'repeated'],
    [
      '      list:',
      '      value: { query: Line, property: text }\n      list:',
      'error compile.return-shape «list»',
    ],
    ['text: text', 'text: txt', 'error compile.prop-unresolved «txt» → text'],
    ['text: text', '__proto__: text', 'error compile.return-shape «__proto__»'],
    [
      'journeys:',
      '  - { name: add café, mode: api }\njourneys:',
      'error manifest.tool-name «add café» → add_cafe',
    ],
    [
      'journeys:',
      '  - { name: sightkick_result, mode: api }\njourneys:',
      'error manifest.tool-name «sightkick_result»',
    ],
    ['journeys:', '  - { name: buy, mode: api }\njourneys:', 'error manifest.tool-dup «buy»', 'tools.yaml:4'],
    ['journeys:', '  - { mode: api }\njourneys:', 'error manifest.tool-name «mode»'],
    ['journeys:', '  - { name: idle }\njourneys:', 'error manifest.tool-steps «name»'],
    ['journeys:', 'journeys:\n  - { name: one, steps: [buy] }', 'warning manifest.journey-short «steps»'],
    [
      'journeys:',
      'journeys:\n  - { name: shop, steps: [read_cart, buy] }',
      'error manifest.journey-dup «shop»',
    ],
    ['journeys:', 'journeys:\n  - { steps: [read_cart, buy] }', 'error manifest.journey-name «steps»'],
    ['tool: read_cart', 'tool: read_card', 'error compile.journey-ref «read_card» → read_cart'],
    ['tool: read_cart', 'tool: buy', 'error compile.journey-self-loop «buy»'],
  ])('%j → %j', (change) => expectOne(LAYER, build, change));
});

describe('a fault in the corpus is an error only if a tool depends on it', () => {
  const unused = (keys) => ['components:', `components:\n  - { name: Spare, ${keys} }`];
  const property = (keys) =>
    unused(`selector: b, properties: [{ name: p, ${keys} }], children: [{ name: Kid, selector: i }]`);
  const view = (keys) => ['views:', `views:\n  - { ${keys} }`];
  test.for([
    ['version: 1', 'version: 2', 'warning unsupported-version «2»'],
    ['selector: .line', 'selector: .line: x', 'error build.corpus-load «: »'],
    ['selector: .line', 'selector: .line..x', 'error selector-invalid «.line..x»'],
    ['selector: .line', 'selector: #line', 'error yaml.comment «#line»'],
    ['selector: .line', 'selector: [data-line]', "error selector-invalid «[data-line]» → '[data-line]'"],
    ['selector: .line', 'selector: { a: b }', 'error field-type-invalid «{ a: b }»'],
    ['selector: .line', 'selecter: .line', 'error unknown-field «selecter» → selector'],
    ['selector: .line', 'selector: ""', 'error missing-selector «selector»'],
    ['tr.product]', 'tr:visible]', 'error selector-invalid «tr:visible»'],
    ['name: Line', 'nmae: Line', 'error unknown-field «nmae» → name'],
    ['children:', 'chidren:', 'error unknown-field «chidren» → children'],
    ['    properties:', '    propertys:', 'error unknown-field «propertys» → properties'],
    [
      'route: /cart',
      'route: https://shop.example/cart',
      'error route-never-matches «https://shop.example/cart» → /cart',
    ],
    ['route: /cart', 'route: /cart?open', 'error route-query-invalid «/cart?open»'],
    ['route: /cart', 'route:', 'error missing-route «route»'],
    ['ref: Toast', 'ref: Tost', 'error signal-ref-unresolved «Tost» → Toast'],
    [...view('name: Toast, route: /toast'), 'error signal-ref-ambiguous «Toast»'],
    ['ref: Cart', 'ref: Crat', 'warning signal-ref-unresolved «Crat» → Cart'],
    [', ref: Cart', '', 'warning missing-ref «name»'],
    ['name: on-cart', 'name: toast-shown', 'warning merge-collision-signal «toast-shown»'],
    ['Title.text', 'Titel.text', 'warning compile.extract-ref «Titel» → Title'],
    ['Title.text', 'Title.txt', 'warning compile.extract-prop «txt» → text'],
    [
      'Title.text',
      '{ from: component, path: Titel.text }',
      'error component-path-unresolved «Titel» → Title',
    ],
    [
      'Title.text',
      '{ from: component, path: Title.txt }',
      'error component-property-unresolved «txt» → text',
    ],
    ['Title.text', '{ from: dom.txt }', 'error component-property-extract-invalid «dom.txt» → dom.text'],
    ['Title.text', '{ from: dom.text, patern: x }', 'error unknown-field «patern» → pattern'],
    ['name: sku', 'name: title', 'warning component-property-duplicate «title»'],
    ['signals:', 'origins: { app: shop.example }\nsignals:', 'warning origin-invalid «shop.example»'],
    [...unused('selector: "a >"'), 'warning selector-invalid «"a >"»'],
    [...unused('selector: "> a"'), 'warning selector-invalid «"> a"»'],
    [...unused('selector: a, children: [$ref: Spare]'), 'warning ref-circular «Spare»'],
    [...unused('selector: a, children: [$ref: Tost]'), 'warning ref-unresolved «Tost» → Toast'],
    [...property('extract: value'), 'warning component-property-extract-invalid «value»', 'dom.state'],
    [...property('extract: attr='), 'warning component-property-extract-invalid «attr=»'],
    [...property('extract: { from: dom.attr }'), 'warning component-property-extract-invalid «from»'],
    [
      ...property('extract: { from: dom.state, path: check }'),
      'warning component-property-extract-invalid «check» → checked',
    ],
    [...property('extract: { from: dom.text, join: x }'), 'warning extract-join-invalid «join»'],
    [
      ...property('extract: { from: component, path: "Kid[].x" }'),
      'warning component-property-extract-invalid «"Kid[].x"»',
    ],
    [
      ...property('extract: { from: dom.text, pattern: (?=(a)) }'),
      'warning component-property-extract-invalid «(?=(a))»',
    ],
    [...property('transform: slugg'), 'warning extract-transform-unknown «slugg» → slug'],
    [...view('route: /x'), 'warning missing-name «route»'],
    [...view('name: User, route: "/@:handle"'), 'warning route-never-matches «/@:handle»'],
    [...view('name: User, route: "/u/{id}"'), 'warning route-never-matches «/u/{id}»'],
    [...view('name: Basket, route: cart/'), 'warning route-conflict «Cart»'],
  ])('%j → %j', (change) => expectOne(CORPUS, (corpus) => build(LAYER, corpus), change));

  describe('or if privacy does', () => {
    test.for([
      [...unused('selector: "a >", privacy: mask'), 'error selector-invalid «"a >"»'],
      [
        ...unused('selector: "a >", children: [{ name: B, selector: b, privacy: block }]'),
        'error selector-invalid «"a >"»',
      ],
      [...unused('selector: "a >", privacy: unmask'), 'warning selector-invalid «"a >"»'],
      [...unused('privacy: block'), 'error missing-selector «name»'],
      [...unused('selector: a, privcy: block'), 'error unknown-field «privcy» → privacy'],
      [...unused('selector: a, private: true'), 'error unknown-field «private» → privacy'],
      [
        ...unused('selector: a, kids: [{ name: B, selector: b, privacy: block }]'),
        'error unknown-field «kids»',
      ],
      [
        ...unused('selector: a, children: { privacy: block }'),
        'error field-type-invalid «{ privacy: block }»',
      ],
      [
        ...unused('selector: a, children: [{ $ref: Toast, privacy: block }]'),
        'error unknown-field «privacy»',
      ],
      [...unused('selector: a, privacy: hide'), 'warning invalid-privacy «hide»'],
      [
        ...view('name: V, route: "/?", components: [{ name: A, selector: a, privacy: mask }]'),
        'error route-query-invalid «/?»',
      ],
      [
        'components:',
        'definitions: [{ name: Card, selector: a, privacy: mask }]\ncomponents:\n  - $ref: Crad',
        'error ref-unresolved «Crad» → Card',
      ],
      [
        'selector: .line',
        'selector: .line\n        privacy: mask',
        'warning extract-privacy-withheld «text»',
      ],
    ])('%j → %j', (change) => expectOne(CORPUS, (corpus) => build(LAYER, corpus), change));
  });
});

test('separate mistakes are all reported in one pass, in file order', () => {
  const layer = LAYER.replace('Search', 'Serch').replace('mode: api', 'mode: apy').replace('- buy', '- bye');
  const { diagnostics } = build(layer, CORPUS.replace('.line', '.line['));
  expect(diagnostics.map(({ code, file, line, column }) => `${file}:${line}:${column} ${code}`)).toEqual([
    '.sightkick/tools.yaml:20:18 compile.query-ref',
    '.sightkick/tools.yaml:30:11 manifest.tool-mode',
    '.sightkick/tools.yaml:40:9 compile.journey-ref',
    '.sightmap/app.yaml:33:19 selector-invalid',
  ]);
});

test('an x- key is allowed anywhere in a tool', () => {
  const layer = oneTool(
    'x-owner: me, params: [{ name: q, x-a: 1 }], steps: [wait_for: { query: Toast, when: "{{q}}", x-b: 2 }]',
  );
  expect(build(layer).diagnostics).toEqual([]);
});

test.for([
  ['ensure_view: Admin, steps: [STEPS]', 'compile.ensure-view'],
  ['steps: [navigate: { view: Admin }, STEPS]', 'compile.nav'],
  ['steps: [STEPS, wait_for: { view: Admin }]', 'compile.wait-for-view'],
])('an unknown view explains the unknown components of its own tool: %s', ([keys, code]) => {
  const steps = `click: { query: 'User[name="{{who}}"] Ban' }, wait_for: { query: Banned }`;
  const other = '  - { name: other, steps: [wait_for: { query: Banner }] }';
  const { diagnostics } = build(oneTool(`params: [name: who], ${keys.replace('STEPS', steps)}`) + other);
  expect(brief(diagnostics)).toEqual([`error ${code} «Admin»`, 'error compile.query-ref «Banner»']);
});

test('a file that does not parse hides only the names that it holds', () => {
  const files = {
    ...filesOf(LAYER.replace('Search', 'Extra').replace('rows: Line', 'rows: Nowhere')),
    '.sightmap/more.yaml': 'components: "\n  - name: Extra',
  };
  expect(compile(files, 'app').diagnostics.map(({ code }) => code)).toEqual([
    'compile.query-ref',
    'build.corpus-load',
  ]);
});

test('an empty folder, a layer with no tools and a new layer each get one diagnostic', () => {
  expect(brief(compile({}, 'app').diagnostics)).toEqual(['error manifest.empty «»']);
  expect(brief(build('').diagnostics)).toEqual(['error manifest.tools «»']);
  expect(build('tools: []')).toMatchObject({ ir: { tools: [] }, diagnostics: [{ severity: 'warning' }] });
});

test('later files that disagree on a top-level key are warned of', () => {
  const { ir, diagnostics } = compile(
    { ...filesOf(), '.sightkick/z.yaml': 'version: 2\nname: other' },
    'app',
  );
  expect(ir.name).toBe('café');
  expect(diagnostics.map(({ code }) => code)).toEqual([
    'manifest.version-conflict',
    'manifest.name-conflict',
  ]);
});

describe('formatDiagnostic', () => {
  const format = (layer) => formatDiagnostic(build(layer).diagnostics[0]);

  test('shows the place, the spot and the advice', () => {
    expect(format(LAYER.replace('"] Buy', '"] Biy'))).toBe(
      [
        'error[compile.query-ref]: unknown component "Biy"',
        '  --> .sightkick/tools.yaml:23:46',
        `23 |           query: 'Product[title="{{title}}"] Biy'`,
        '   |                                              ^^^',
        '   = did you mean `Buy`?',
        '   = available: Buy, Title, Toast, Search, Product',
      ].join('\n'),
    );
  });

  test('keeps the spot in view on a long line, and lets no control character through', () => {
    const lines = format(oneTool(`description: "${'x'.repeat(5000)}\x1b[2J", mode: apy`)).split('\n');
    expect(lines[2].slice(lines[3].indexOf('^'))).toBe('apy }');
    expect(lines[2].length).toBeLessThan(130);
    expect(lines.join('')).not.toContain('\x1b');
  });
});
