import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expand } from '../ir/template';
import { formatQuery, parseQuery } from './query';
import { build } from './testing/project';

const SEEDED = { seed: 1, numRuns: 500 };

const awkward = fc.string({ unit: fc.constantFrom(...'"\\[]#= i\n>{}$&é😀a0') });
const predicate = fc.record(
  {
    property: fc.stringMatching(/^[\w-]{1,8}$/),
    op: fc.constantFrom('=', '^=', '*='),
    value: fc.oneof(awkward, fc.string({ unit: 'binary' })),
    ci: fc.constant(true),
  },
  { requiredKeys: ['property', 'op', 'value'] },
);
const part = fc.record({
  name: fc.stringMatching(/^\w[\wé-]{0,8}$/),
  predicates: fc.array(predicate, { maxLength: 3 }),
});
const query = fc.record(
  { parts: fc.array(part, { minLength: 1, maxLength: 4 }), index: fc.nat(999) },
  { requiredKeys: ['parts'] },
);

const withoutOffsets = (parsed) =>
  JSON.parse(JSON.stringify(parsed, (key, value) => (/offset$/i.test(key) ? undefined : value)));

test('any query survives being formatted and parsed', () => {
  fc.assert(
    fc.property(query, (written) => {
      expect(withoutOffsets(parseQuery(formatQuery(written)).query)).toEqual(written);
    }),
    SEEDED,
  );
});

test('any text gives a query that formats stably, or an error within the text', () => {
  const pieces = fc.constantFrom(
    'A',
    ' ',
    '[',
    ']',
    'p',
    '=',
    '*=',
    '"',
    '\\',
    ' i',
    '#',
    '0',
    '[p=v]',
    '[p="',
  );
  fc.assert(
    fc.property(fc.string({ unit: pieces }), (text) => {
      const { query: parsed, error } = parseQuery(`A${text}`);
      if (error) expect(error.offset + error.length).toBeLessThanOrEqual(text.length + 1);
      else expect(withoutOffsets(parseQuery(formatQuery(parsed)).query)).toEqual(withoutOffsets(parsed));
    }),
    SEEDED,
  );
});

test('no argument can change the structure of a query', () => {
  const { query: compiled } = build().query('Product[title="{{a}}"][sku^="x{{b}}"] Buy');
  const injection = fc.oneof(awkward, fc.constantFrom('"] Toast[message="', '{{b}}', '"]#3', '$&', '\\'));
  fc.assert(
    fc.property(injection, injection, (a, b) => {
      const values = compiled.parts[0].preds.map(({ value }) => expand(value, { a, b }));
      expect(values).toEqual([a, `x${b}`]);
      // Nor can it once it is written back into a query, as a recording or a message does.
      const predicates = values.map((value) => ({ property: 'title', op: '=', value }));
      const written = { parts: [{ name: 'Product', predicates }] };
      expect(withoutOffsets(parseQuery(formatQuery(written)).query)).toEqual(written);
    }),
    SEEDED,
  );
});

test.for([
  [' A[ p = v I ]B #0 ', 'A[p="v" i] B#0'],
  ['A[p=vi]', 'A[p="vi"]'],
  ['A[p="v"i][q*=\'v\']', 'A[p="v" i][q*="\'v\'"]'],
  ['A[p^="\\n\\"]"]', 'A[p^="n\\"]"]'],
])('%s reads as %s', ([text, formatted]) => expect(formatQuery(parseQuery(text).query)).toBe(formatted));

test.for([
  ['', 0, 'expected a component name'],
  ['A > B', 2, 'no ">"'],
  ['A, B', 1, 'no ","'],
  ['A [p=v]', 2, 'no space before'],
  ['A[p]', 3, 'expected =, ^= or *='],
  ['A[p$=v]', 3, 'expected =, ^= or *='],
  ['A[p=]', 4, 'expected a value'],
  ['A[p="v]', 4, 'never closed'],
  ['A[p=v', 1, 'never closed'],
  ['A[p=two words]', 8, 'double quotes'],
  ['A#0 B', 1, 'very end'],
  ['A#{{n}}', 1, 'literal number'],
])('%j is refused at offset %i', ([text, offset, fragment]) => {
  expect(parseQuery(text).error).toMatchObject({ offset, message: expect.stringContaining(fragment) });
});
