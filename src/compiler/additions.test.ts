import { Validator } from '@cfworker/json-schema';
import { describe, expect, test } from 'vitest';
import { outputSchemaOf } from '../ir/output-schema';
import { effectOf } from '../ir/steps';
import { loadIr } from './load-ir';
import { serializeIr } from './serialize';
import { brief, build, oneTool } from './testing/project';

const WAIT = '{ wait_for: { query: Toast } }';
const IDS = 'params: [{ name: ids, list: true }]';
const PICK = `{ click: { query: 'Product[sku="{{id}}"]' } }`;
const loop = (keys = "in: '{{ids}}', as: id", steps = PICK) =>
  `{ for_each: { ${keys}, steps: [${steps}, ${WAIT}] } }`;
const step = (text, params = '') => `${params && `${params}, `}steps: [${text}, ${WAIT}]`;
const param = (keys) => step(`{ fill: { query: Search, value: '{{p}}' } }`, `params: [{ name: p, ${keys} }]`);
const field = (keys) => `returns: { object: { f: { ${keys} } } }`;
const toolOf = (keys) => build(oneTool(keys)).ir.tools[0];

test.for([
  [param('type: number, default: many'), 'error manifest.param-default «many»'],
  [param('type: enum, values: [S], default: M'), 'error manifest.param-default «M»'],
  [param('required: true, default: a'), 'error manifest.param-default «default»'],
  [param('default: [a]'), 'error manifest.param-default «default»'],
  [param('type: file, default: /etc/passwd'), 'error manifest.param-default «default»'],
  [param('list: true'), 'error compile.param-kind «p»'],
  [step('{ upload: { query: Search, file: /etc/passwd } }'), 'error compile.param-kind «/etc/passwd»'],
  [step("{ upload: { query: Search, file: '{{ids}}' } }", IDS), 'error compile.param-kind «{{ids}}»'],
  [step('{ upload: { query: Search } }'), 'error compile.step «query»'],
  [step('{ choose: { query: Search } }'), 'error compile.step «query»'],
  [step("{ choose: { query: Search, value: 'a {{ids}}' } }", IDS), 'error compile.param-kind «ids»'],
  [step('{ drag: { query: Search } }'), 'error compile.step «query»'],
  [step('{ drag: { query: Search, to: Prodct } }'), 'error compile.query-ref «Prodct» → Product'],
  [step('{ hover: {} }'), 'error compile.query-missing «{}»'],
  [step('{ click: { query: Search, count: 0 } }'), 'error manifest.parse-error «0»'],
  [step('{ click: { query: Search, button: rihgt } }'), 'error compile.step «rihgt» → right'],
  [step('{ click: { query: Search, keys: [shift] } }'), 'error compile.step «shift» → Shift'],
  [step('{ click: { query: Search, opens: window } }'), 'error compile.step «window»'],
  [step('{ click: { query: Search, if: { present: Toast, absent: Line } } }'), 'error compile.if «absent»'],
  [step('{ click: { query: Search, more: {} } }'), 'error compile.more «{}»'],
  [step('{ wait_for: { view: Cart, more: { click: Buy } } }'), 'error compile.more «more»'],
  [step(loop('in: ids, as: id'), IDS), "error compile.for-each «ids» → '{{ids}}'"],
  [step(loop(), 'params: [{ name: ids }]'), 'error compile.for-each «{{ids}}»'],
  [step(loop("in: '{{ids}}', as: ids"), IDS), 'error compile.for-each «ids»'],
  [step(loop("in: '{{idz}}', as: id"), IDS), 'error compile.param «idz» → ids'],
  [
    step(loop(undefined, "{ choose: { query: Search, value: '{{ids}}' } }"), IDS),
    'error compile.param-kind «ids»',
  ],
  [step(`${loop()}, ${PICK}`, IDS), 'error compile.param «id»'],
  [`mode: api, ${step(WAIT)}, on_fail: [{ keypress: { key: Escape } }]`, 'error compile.api-step «keypress»'],
  [`effect: delete, ${step(WAIT)}`, 'error manifest.tool-effect «delete»'],
  [`effect: destructive, ${step(WAIT)}`, 'warning manifest.tool-effect «destructive»'],
  [`input: real, ${step(WAIT)}`, 'warning manifest.tool-input «input»'],
  [field('property: title'), 'error compile.query-missing «property»'],
  [field('query: Product'), 'error compile.prop-unresolved «query»'],
  [field('query: Product, property: title, type: int'), 'error compile.return-shape «int»'],
  [field('query: Product, property: title, limit: 5'), 'error compile.return-shape «limit»'],
  [field('rows: Product, property: title'), 'error compile.return-shape «property»'],
  [field('rows: Product'), 'error compile.return-shape «rows»'],
  ['returns: { object: {} }', 'error compile.return-shape «object»'],
  ['returns: { download: true }', 'error compile.return-shape «download»'],
  [
    `${step(WAIT)}, returns: { list: { rows: Line }, download: true }`,
    'error compile.return-shape «download»',
  ],
])('%s gives one diagnostic', ([keys, expected]) => {
  expect(brief(build(oneTool(keys)).diagnostics)).toEqual([expected]);
});

test('a default has the type of its param', () => {
  const defaultOf = (keys) =>
    toolOf(step(WAIT, `params: [{ name: p, ${keys} }]`)).inputSchema.properties.p.default;
  expect(defaultOf('type: number, default: 1.50')).toBe(1.5);
  expect(defaultOf('type: boolean, default: no')).toBe(false);
  expect(defaultOf('default: 007')).toBe('007');
  expect(defaultOf("default: ''")).toBe('');
  expect(defaultOf('list: true, default: a')).toEqual(['a']);
  expect(defaultOf('list: true, default: []')).toEqual([]);
});

test("a loop's steps follow it, and call the item by the list's name", () => {
  const { steps } = toolOf(
    step(loop("in: '{{ids}}', as: id, if: { present: Line }, then: toast-shown"), IDS),
  );
  expect(steps.map(({ op }) => op)).toEqual(['forEach', 'click', 'waitFor', 'waitFor', 'waitFor']);
  expect(steps[0].length).toBe(2);
  expect(steps[1].query.parts[0].preds[0].value).toBe('{{ids}}');
  expect(steps[3]).toMatchObject({ isThen: true, needs: ['ids'] });
});

test('an effect that is not given follows from the steps', () => {
  expect(effectOf(toolOf(step('{ hover: { query: Search } }')))).toBe('write');
  expect(effectOf(toolOf(`effect: read, ${step('{ goto: { url: /shop } }')}`))).toBe('read');
  expect(effectOf(toolOf('returns: { list: { rows: Line, more: { click: Buy } } }'))).toBe('read');
});

const NESTED = `returns: { object: { note: { query: Toast, property: message }, products: { rows: Product, limit: 5,
      more: { click: Buy }, fields: { sku: { property: sku, type: number }, names: { rows: Title, fields: { text: text } } } } } }`;

test('the description and the output schema give the nested shape', () => {
  const tool = toolOf(NESTED);
  expect(tool.description).toBe(
    'Returns `data`: an object with keys {note, products: [{names: [{text}], sku}]}.',
  );
  const isValid = (envelope) => new Validator(outputSchemaOf(tool)).validate(envelope).valid;
  const withSku = (sku) => ({ ok: true, data: { note: null, products: [{ sku, names: [{ text: '' }] }] } });
  expect([withSku(1), withSku(null), { ok: false, message: 'no' }, withSku('1')].map(isValid)).toEqual([
    true,
    true,
    true,
    false,
  ]);
  expect(outputSchemaOf(toolOf(step(WAIT)))).toBeUndefined();
});

describe('an IR file', () => {
  const { ir } = build(
    oneTool(`params: [{ name: ids, list: true, default: [a] }, { name: f, type: file }, { name: p, type: path }],
      steps: [${loop()}, { upload: { query: Search, file: '{{f}}' } }, { goto: { url: '/{{p}}', opens: tab } },
        { drag: { query: Buy, to: Line } }, { choose: { query: Search, value: [a, b], more: { scroll: Line } } }],
      on_fail: [{ click: { query: Buy, count: 2, button: right, keys: [Alt], if: { absent: Toast } } }],
      effect: destructive, input: real, ${NESTED}`),
  );

  test('keeps every addition', () => {
    expect(loadIr(serializeIr(ir), 'ir.json')).toEqual({ ir, diagnostics: [] });
  });

  test.for([
    [(tool) => (tool.steps[0].length = 99), /longer than what holds it/],
    [(tool) => (tool.steps[0].value = '{{p}}'), /needs a list param/],
    [(tool) => (tool.steps[3].value = '{{p}}'), /needs a file param/],
    [(tool) => (tool.onFail[0].if.query.parts[0].locators = ['[']), /invalid CSS/],
    [(tool) => delete tool.inputSchema.properties.ids.items, /needs "items"/],
    [(tool) => delete tool.returns.fields.note.query, /needs a query/],
    [(tool) => delete tool.returns.fields.products.fields.sku.extractor, /either an extractor or fields/],
  ])('is refused after %s', ([damage, message]) => {
    const damaged = structuredClone(ir);
    damage(damaged.tools[0]);
    const loaded = loadIr(serializeIr(damaged), 'ir.json');
    expect(loaded.ir).toBeUndefined();
    expect(loaded.diagnostics.map((one) => one.message)).toContainEqual(expect.stringMatching(message));
  });
});
