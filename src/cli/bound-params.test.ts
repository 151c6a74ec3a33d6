import { expect, test } from 'vitest';
import { bindingsFor, withoutBoundParams } from './bound-params';

const inputSchema = { type: 'object', properties: { user: {}, word: {} }, required: ['user', 'word'] };
const schemaOf = (tool, bindings) => withoutBoundParams({ inputSchema, ...tool }, bindings).inputSchema;

test("a bound param leaves the schema of a layer's tool", () => {
  expect(schemaOf({ layerId: 'a' }, { word: 'w' })).toEqual({
    type: 'object',
    properties: { user: {} },
    required: ['user'],
  });
  expect(schemaOf({ layerId: 'a' }, { word: 'w', user: 'u' })).toEqual({ type: 'object', properties: {} });
});

test("a page's own tool keeps its schema", () => expect(schemaOf({}, { word: 'w' })).toBe(inputSchema));

test('a tool gets only the bindings that it declares', () => {
  expect(bindingsFor(inputSchema, { word: 'w', constructor: 'c' })).toEqual({ word: 'w' });
  expect(bindingsFor(undefined, { word: 'w' })).toEqual({});
});
