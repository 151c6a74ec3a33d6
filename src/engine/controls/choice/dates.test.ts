import { expect, test } from 'vitest';
import { monthIn, spellsDate } from './dates';

test.for([
  ['Choose Tuesday, March 4th, 2031', 'en'],
  ['2031 Mar', ''],
  ['2031-03-15', 'en'],
  ['März 2031', 'de-AT'],
  ['15 марта 2031 г.', 'ru'],
  ['2031年3月', 'ja'],
  ['March 2031 April 2031', 'not a language'],
])('%s is in March 2031', ([text, language]) => {
  expect(monthIn(text, language)).toBe(2031 * 12 + 2);
});

test('a weekday is not taken for a month', () => {
  expect(monthIn('mar, 15 de abril de 2031', 'es')).toBe(2031 * 12 + 3);
});

test.for([
  ['2031-03-04', true],
  ['2031-04-03', false],
  ['03/04/2031', true],
  ['4.3.31', true],
  ['4 Mar', true],
  ['March 4, 2030', false],
  ['April 4, 2031', false],
  ['03/03/2031', false],
  ['', false],
])('%j spells 4 March 2031: %s', ([text, expected]) => {
  expect(spellsDate(text, '2031-03-04', 'en')).toBe(expected);
});
