import { expect, test } from 'vitest';
import { expand, placeholders } from './template';

test('placeholders may have spaces and dots', () => {
  expect(placeholders('{{a}} {{ b.c }} {{a}} {{d-e}} {f}')).toEqual(['a', 'b.c', 'a']);
});

test('arguments are filled in once, as text, and only from own keys', () => {
  expect(expand('{{a}}|{{b}}|{{c}}|{{constructor}}', { a: '{{b}} $&', b: 0, c: false })).toBe(
    '{{b}} $&|0|false|',
  );
});

test.each([
  [1e-7, '0.0000001'],
  [-1.25e-10, '-0.000000000125'],
  [1234567.1, '1234567.1'],
  [0.1 + 0.2, '0.30000000000000004'],
  [-0, '0'],
])('the number %d is written as %s', (number, text) => {
  expect(expand('{{number}}', { number })).toBe(text);
});
