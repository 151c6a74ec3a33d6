import { expect, test } from 'vitest';
import { isSkipped } from './steps';

test('a step is skipped for an omitted param, unless `when` decides', () => {
  const step = { op: 'fill', value: '{{a}}' };
  expect([{}, { a: '' }].map((args) => isSkipped(step, args))).toEqual([true, false]);
  const conditional = { ...step, when: '{{b}}' };
  expect([{ a: 1 }, { b: ' ' }, { b: false }].map((args) => isSkipped(conditional, args))).toEqual([
    true,
    true,
    false,
  ]);
});

test('a goto is skipped only when all of its arguments are omitted', () => {
  const step = { op: 'goto', url: '/search?q={{q}}&page={{page}}' };
  expect([{}, { q: 'a' }, { page: 2 }].map((args) => isSkipped(step, args))).toEqual([true, false, false]);
  expect(isSkipped({ op: 'goto', url: '/' }, {})).toBe(false);
});
