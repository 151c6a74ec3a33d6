import { expect, test } from 'vitest';
import { toCsv } from './csv';

const cellOf = (text) => toCsv([{ a: text }]).slice('\uFEFF"a"\r\n'.length, -2);

test('has a byte order mark, every column, and quotes doubled', () => {
  expect(toCsv([{ a: 'x, "y"\nz' }, { constructor: { n: 1 } }])).toBe(
    '\uFEFF"a","constructor"\r\n"x, ""y""\nz",""\r\n"","{""n"":1}"\r\n',
  );
});

test.each(['=1+1', '+1', '-1+1', '@SUM(A1)', '  =1', '\t1', '\r1', '＝1'])('%j is not a formula', (text) => {
  expect(cellOf(text)).toBe(`"'${text}"`);
});

test.each(['-12.5', '12', 'a=b', ''])('%j is left alone', (text) => {
  expect(cellOf(text)).toBe(`"${text}"`);
});

test('a heading is not a formula either', () => {
  expect(toCsv([{ '=A1': '' }])).toContain(`"'=A1"`);
});
