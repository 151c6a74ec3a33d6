import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outlineLines } from './format';

const outlineWith = (text) => [
  {
    role: 'row',
    ref: 'a1',
    children: [
      { role: 'text', ref: 'a2', name: text },
      { role: 'link', ref: 'a3', name: text, href: text },
    ],
  },
  { role: 'select', ref: 'a4', hint: text, value: text, options: [text], more: 2 },
];

const structureOf = (text) =>
  outlineLines(outlineWith(text))
    .join('\n')
    .replace(/"(?:\\.|[^"\\\n])*"/g, '""');

test("a page's text changes nothing outside its quotes", () => {
  expect(structureOf('x')).toBe('row a1: "" a2, link "" a3 -> ""\nselect ~"" a4 = "" ("" +2)');
  const unit = fc.constantFrom(
    '"',
    '\\',
    '\n',
    '\r',
    '\u2028',
    '\u0085',
    '\u202e',
    '\u001b',
    ' ',
    'button',
    'a9',
  );
  const isHarmless = (text) =>
    structureOf(text) === structureOf('x') &&
    !/[\p{Cc}\p{Cf}\p{Zl}]/u.test(outlineLines(outlineWith(text)).join(''));
  fc.assert(fc.property(fc.string({ unit, minLength: 1 }), isHarmless), { seed: 1 });
});
