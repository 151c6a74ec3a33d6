import { expect, test } from 'vitest';
import * as z from 'zod';
import { irSchema } from '../ir/schema';
import { loadIr } from './load-ir';
import { serializeIr } from './serialize';
import { brief, build } from './testing/project';

const { ir } = build();
const TEXT = serializeIr(ir);

const load = (text) => loadIr(text, 'ir.json');

function loadChanged(change) {
  const copy = JSON.parse(TEXT);
  change(copy.tools[0], copy.tools[1].returns.fields.text.extractor, copy);
  return load(JSON.stringify(copy, null, 2));
}

test.for([
  [(tool) => (tool.steps[0].op = 'fil'), '«"fil"» → "fill"', 'unknown op'],
  [(tool) => delete tool.steps[0].query, '«{»', '"query" is missing'],
  [(tool) => delete tool.steps[3].route, '«{»', 'a query or a route'],
  [(tool) => delete tool.steps, '«{»', '"steps" is missing'],
  [(tool) => (tool.steps[3].timeoutMs = -1), '«-1»', 'timeoutMs'],
  [(tool) => (tool.steps[0] = { op: 'goto', url: ' JavaScript:x' }), '«" JavaScript:x"»', 'only http(s)'],
  [(tool) => (tool.steps[0].value = '{{other}}'), '«{»', 'unknown param "other"'],
  [(tool) => (tool.steps[0].query.parts[0].locators = ['a[']), '«"a["»', 'invalid CSS'],
  [(tool) => (tool.name = 'read_cart'), '«"read_cart"»', 'duplicate'],
  [(tool) => (tool.name = 'sightkick_result'), '«"sightkick_result"»', 'reserved'],
  [(tool) => (tool.name = 'a b'), '«"a b"»', 'WebMCP refuses'],
  [(tool) => (tool.inputSchema.properties = JSON.parse('{"__proto__": 1}')), '«1»', '__proto__'],
  [(_, extractor) => (extractor.kind = 'innerText'), '«"innerText"» → "inner_text"', 'unknown kind'],
  [(_, extractor) => (extractor.kind = 'attr'), '«{»', 'needs "attr"'],
  [(_, extractor) => (extractor.refine = [{ pattern: 'a{99999}' }]), '«"a{99999}"»', 'too large'],
  [(_, extractor) => (extractor.refine = [{ pattern: '(' }]), '«"("»', 'unterminated group'],
  [(_, __, all) => (all.privacy = [{ level: 'block', locators: ['a >'] }]), '«"a >"»', 'invalid CSS'],
])('refuses %s', ([change, spot, cause]) => {
  const result = loadChanged(change);
  expect(result.ir).toBeUndefined();
  expect(brief(result.diagnostics)).toEqual([`error ir.invalid ${spot}`]);
  expect(result.diagnostics[0].message).toContain(cause);
});

test.for([
  ['', 'ir.syntax', 1, 1],
  ['version: 1\ntools: []', 'ir.syntax', 1, 1],
  ['{\n  "version": 1,\n}', 'ir.syntax', 3, 1],
  ['{\n  "version": 1,\n  "tools": [{}, ],\n  "name": "a long enough name"\n}', 'ir.syntax', 3, 17],
  ['{"name": "some-package", "version": "1.0.0"}', 'ir.invalid', 1, 1],
  ['null', 'ir.invalid', 1, 1],
  ['{"tools": [{"new": "shape"}],\n "version": 2}', 'ir.version', 2, 13],
  ['['.repeat(100_000) + ']'.repeat(100_000), 'limit.exceeded', 1, 102],
])('refuses text %#', ([text, code, line, column]) => {
  expect(load(text)).toMatchObject({ ir: undefined, diagnostics: [{ file: 'ir.json', code, line, column }] });
});

test('reads what earlier releases wrote', () => {
  const { ir: old, diagnostics } = loadChanged((tool, extractor, all) => {
    for (const step of tool.steps) delete step.target;
    extractor.within = 'raw_text';
    all.views = null;
  });
  expect(diagnostics).toEqual([]);
  expect(old.tools[1].returns.fields.text.extractor).toEqual({ kind: 'raw_text' });
});

test('a byte-order mark and CRLF change nothing, and an unknown key is left out with a warning', () => {
  expect(load(`\uFEFF${TEXT.replaceAll('\n', '\r\n')}`)).toEqual({ ir, diagnostics: [] });
  expect(loadChanged((tool) => (tool.extra = 1))).toMatchObject({
    ir,
    diagnostics: [{ code: 'unknown-field' }],
  });
});

test('the bytes do not depend on the order of keys, and are safe in a script element', () => {
  const reversed = JSON.parse(TEXT, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );
  expect(serializeIr(reversed)).toBe(TEXT);
  expect(serializeIr({ ...ir, name: '</script>&\u2028é' })).toContain(
    '"\\u003c/script\\u003e\\u0026\\u2028é"',
  );
});

test('every field of the schema is written', () => {
  const root = z.toJSONSchema(irSchema);
  const sample = (schema, depth) => {
    if (schema.$ref)
      return depth > 10 ? undefined : sample(root.$defs[schema.$ref.split('/').at(-1)], depth + 1);
    if (schema.anyOf?.some(({ type }) => type === 'array')) return ['x'];
    if (schema.anyOf) return Object.assign({}, ...schema.anyOf.map((one) => sample(one, depth)));
    if (schema.items) return [sample(schema.items, depth + 1)];
    if (schema.type !== 'object') return 'x';
    const fields = Object.entries(schema.properties ?? { any: schema.additionalProperties });
    return Object.fromEntries(fields.map(([key, field]) => [key, sample(field, depth + 1)]));
  };
  const full = sample(root, 0);
  expect(JSON.parse(serializeIr(full))).toEqual(full);
});
