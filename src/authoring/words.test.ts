import { describe, expect, test } from 'vitest';
import { isHandWritten, keyName, nameWords, plural, singular, steadyPart } from './words';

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

test.each([
  ['Sent as number 12', [], 'Sent as number'],
  ['3 posts moved to the bin.', [], 'moved to the bin'],
  ['The book “Salt and the long tides” was added.', [], 'was added'],
  ['Welcome back, Ines Abara', [], 'Welcome back'],
  ['Saved the tide tables for good', ['the tide tables'], 'for good'],
])('the steady part of %s', (text, values, steady) => expect(steadyPart(text, values)).toBe(steady));

test.each([
  ['Unit price (€)', 'unit_price'],
  ['Дата рождения', 'дата_рождения'],
  ['Q1 2027', 'q1_2027'],
  ['#', 'number'],
])('the key for the header %s', (header, key) => expect(keyName(header)).toBe(key));
