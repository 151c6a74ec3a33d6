import fc from 'fast-check';
import { expect, test } from 'vitest';
import { portableSchema } from './portable-schema';

const TEXT = { type: 'string' };
const param = (schema, root = {}) => portableSchema({ properties: { it: schema }, ...root }).properties.it;

test.each([
  [
    { type: 'array', items: { ...TEXT, enum: ['a'] } },
    { type: 'array', items: { ...TEXT, enum: ['a'] } },
  ],
  [
    { type: 'integer', description: 'Seats.', minimum: 1, default: 2 },
    { type: 'integer', description: 'Seats. (default: 2; minimum: 1)' },
  ],
  [{ enum: ['', 'S'] }, { ...TEXT, description: '(one of: ["","S"])' }],
  [
    { anyOf: [TEXT, { type: 'null' }], description: 'A note' },
    { ...TEXT, description: 'A note' },
  ],
  [{ type: ['string', 'number'] }, { anyOf: [TEXT, { type: 'number' }] }],
  [
    {
      ...TEXT,
      enum: ['e', 'b'],
      anyOf: [
        { const: 'e', title: 'Economy' },
        { const: 'b', title: 'Business' },
      ],
    },
    { ...TEXT, enum: ['e', 'b'], description: '(one of: "e" (Economy), "b" (Business))' },
  ],
])('%j', (schema, expected) => expect(param(schema)).toEqual(expected));

test('a reference is written out', () => {
  expect(
    param({ $ref: '#/$defs/a~1b', description: 'Mine' }, { $defs: { 'a/b': { type: 'number' } } }),
  ).toEqual({
    type: 'number',
    description: 'Mine',
  });
});

test('a union of objects offers every property, and requires those that each branch does', () => {
  const branch = (kind, name) => ({
    properties: { kind: { const: kind }, [name]: TEXT },
    required: ['kind', name],
  });
  expect(portableSchema({ oneOf: [branch('id', 'id'), branch('sku', 'sku')] })).toEqual({
    type: 'object',
    properties: { kind: { ...TEXT, enum: ['id', 'sku'] }, id: TEXT, sku: TEXT },
    required: ['kind'],
  });
});

test('a schema that refers to itself stays small', () => {
  const self = { $ref: '#' };
  const properties = Object.fromEntries([...'abcdefghij'].map((name) => [name, self]));
  for (const schema of [{ properties }, { properties, anyOf: [self, self, self], allOf: [self, self] }])
    expect(JSON.stringify(portableSchema(schema)).length).toBeLessThan(200_000);
});

test('whatever a page gives becomes an object schema', () => {
  const keyword = fc.constantFrom(
    ...'type properties items enum const anyOf allOf $ref required title'.split(' '),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('object', 'array', 'null', '#', '#/items', 1, true, null),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(keyword, tie('value'), { maxKeys: 4 }),
    ),
  }));
  fc.assert(
    fc.property(value, (schema) => portableSchema(schema).type === 'object'),
    { seed: 18, numRuns: 1000 },
  );
});
