import { describe, expect, test } from 'vitest';
import { isHandWritten, nameWords, plural, singular } from './words';

describe('isHandWritten', () => {
  test.each([
    'new-todo',
    'saveButton',
    'card__title',
    'try-out__btn',
    'MuiButton-root',
    'user[email]',
    'nav',
    'searchBtn',
  ])('accepts %s', (identifier) => expect(isHandWritten(identifier)).toBe(true));

  test.each([
    ...['css-1x2y3z', 'css-abide', 'sc-bdVaJa', 'kXyZab', 'jsx-2841', '_button_1f3xk_12', 'gHtRwq', 'xkcdfg'],
    ...[
      'Card_root__x7Kq2',
      'Card_root__abcde',
      'ember123',
      ':r1:',
      '«rb»',
      'radix-_r_a_',
      'hover:underline',
      'w-1/2',
    ],
  ])('refuses %s', (identifier) => expect(isHandWritten(identifier)).toBe(false));
});

test('a long label gives way to a short identifier', () => {
  expect(nameWords('Your e-mail *', 'mail')).toEqual(['e', 'mail']);
  expect(nameWords('What needs to be done?', 'new-todo')).toEqual(['new', 'todo']);
  expect(nameWords('What needs to be done?')).toEqual(['what', 'needs', 'to']);
  expect(nameWords('Prénom')).toEqual(['prenom']);
  expect(nameWords('名前', 'firstName')).toEqual(['first', 'name']);
});

test.each([
  ['todo', 'todos'],
  ['category', 'categories'],
  ['address', 'addresses'],
  ['match', 'matches'],
  ['day', 'days'],
])('%s and %s', (one, many) => {
  expect([singular(many), singular(one), plural(one)]).toEqual([one, one, many]);
});
