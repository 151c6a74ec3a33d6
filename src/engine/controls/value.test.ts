import { expect, test } from 'vitest';
import { isRendering } from './value';

test.each([
  ['4155550123', '(415) 555-0123'],
  ['415-555-0123', '4155550123'],
  ['4155550123', '+1 415 555 0123'],
  ['1234.5', '$1,234.50'],
  ['1234.5', '1.234,50 €'],
  ['12', '12 kg'],
  ['gb29nwbk', 'GB29 NWBK'],
  ['one\r\ntwo', 'one\ntwo'],
  ['', '(___) ___-____'],
])('%j is taken when the field shows %j', (wanted, shown) => {
  expect(isRendering(shown, wanted, 'old')).toBe(true);
});

test.each([
  ['new', 'old'],
  ['ol', 'old'],
  ['new', 'oldnew'],
  ['', 'old'],
  ['---', ''],
  ['-5', '5'],
  ['12.50', '1250'],
  ['100', '$1.00'],
  ['150', '100'],
  ['02134', '2134'],
  ['415555012399', '(415) 555-0123'],
  ['ada.l@example.com', 'adal@examplecom'],
  ["O'Brien", 'OBrien'],
])('%j is refused when the field shows %j', (wanted, shown) => {
  expect(isRendering(shown, wanted, 'old')).toBe(false);
});
