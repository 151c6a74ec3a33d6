import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Names } from './strict-names';

const wishes = (...names) => names.map((name) => ({ key: name, name }));

test('a name that is fine is kept, though an earlier one would become it', () => {
  expect(new Names().give(wishes('cart.add', 'cart_add', 'cart.clear'))).toEqual([
    'cart_add_2',
    'cart_add',
    'cart_clear',
  ]);
});

test('a name never comes to mean another tool', () => {
  const names = new Names();
  expect(names.give(wishes('cart.add'))).toEqual(['cart_add']);
  expect(names.give(wishes('cart_add'))).toEqual(['cart_add_2']);
  expect(names.give(wishes('cart.add'))).toEqual(['cart_add']);
});

test('any names become strict and stay apart', () => {
  const name = fc
    .tuple(fc.constantFrom('', 'x'.repeat(63)), fc.stringMatching(/^[a._2]{1,4}$/))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.uniqueArray(name, { maxLength: 30 }), (wished) => {
      const given = new Names(['a']).give(wishes(...wished));
      expect(new Set([...given, 'a']).size).toBe(wished.length + 1);
      for (const one of given) expect(one).toMatch(/^[a-zA-Z0-9_-]{1,64}$/);
    }),
    { seed: 1 },
  );
});
