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
