import { expect, test } from 'vitest';
import { paramsOf } from './strict-params';

test('a bound param leaves the schema, and only a tool that declares it gets it', () => {
  const schema = { type: 'object', properties: { user: {}, word: {} }, required: ['user', 'word'] };
  const { inputSchema, secrets, toArguments } = paramsOf(schema, { word: 'w', constructor: 'c' });
  expect(inputSchema).toEqual({ type: 'object', properties: { user: {} }, required: ['user'] });
  expect(secrets).toEqual(['word']);
  expect(toArguments({ user: 'ada' })).toEqual({ user: 'ada', word: 'w' });
  expect(() => toArguments({ word: 'mine' })).toThrow('set by the server');
});

test("a form field's name is mapped there and back", () => {
  const { inputSchema, toArguments } = paramsOf({
    properties: { 'a[b]': {}, a_b_: {}, 'a.b': {} },
    required: ['a[b]'],
  });
  expect(Object.keys(inputSchema.properties)).toEqual(['a_b__2', 'a_b_', 'a.b']);
  expect(inputSchema.required).toEqual(['a_b__2']);
  expect(toArguments({ a_b__2: 1, a_b_: 2 })).toEqual({ 'a[b]': 1, a_b_: 2 });
});

test.each([undefined, null, [], { type: 'string', properties: 7, required: true }])(
  '%j is no params',
  (schema) => {
    expect(paramsOf(schema).inputSchema).toEqual({ type: 'object', properties: {} });
  },
);
