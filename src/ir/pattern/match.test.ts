import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compilePattern } from './automaton';
import { firstMatch } from './match';

const raw = String.raw;
const match = (pattern, text, flags = '') => firstMatch(compilePattern(pattern, flags), text);

function nativeMatch(pattern, text, flags) {
  const found = new RegExp(pattern, flags).exec(text);
  return found ? (found[found.length > 1 ? 1 : 0] ?? '') : undefined;
}

test.for([
  [raw`\$([\d,]+(\.\d+)?)`, 'Total: $1,200.50 due', '1,200.50'],
  [raw`^(?:\d+,)*\d+$`, '1,22,333', '1,22,333'],
  [raw`(?<id>\d+)/change`, '/2/17/change', '17'],
  ['(.*?) for', 'tea for two for ever', 'tea'],
  ['a|ab', 'ab', 'a'],
  ['(x)?y', 'y', ''],
  ['(?:(a)|b)+', 'ab', ''],
  ['x', 'abc', undefined],
  [raw`(?<=#)\d+(?! days)\b`, '#12 days, #34 left', '34'],
  [raw`a{,2}]\cJ\x41\u0042\012`, 'a{,2}]\nAB\n', 'a{,2}]\nAB\n'],
  ['^b.c$', 'a\nB\nc\nd', 'B\nc', 'ims'],
  [raw`\p{L}\u{1F600}+(?=\uD83D\uDE01)`, '1é😀😀😁', 'é😀😀', 'u'],
])('%s finds in %j: %j', ([pattern, text, expected, flags]) => {
  expect(match(pattern, text, flags)).toBe(expected);
});

const { pattern: anyPattern } = fc.letrec((tie) => ({
  pattern: fc.array(tie('sequence'), { minLength: 1, maxLength: 2 }).map((options) => options.join('|')),
  sequence: fc.array(tie('term'), { maxLength: 3 }).map((terms) => terms.join('')),
  term: fc.oneof(
    { maxDepth: 2 },
    fc
      .tuple(fc.constantFrom('a', 'b', '.', '[^a]', raw`\s`, '😀'), tie('repeat'))
      .map((parts) => parts.join('')),
    fc.constantFrom('^', '$', raw`\b`),
    fc
      .tuple(fc.constantFrom('(', '(?:'), tie('pattern'), fc.constant(')'), tie('repeat'))
      .map((parts) => parts.join('')),
    fc
      .tuple(fc.constantFrom('(?=', '(?!', '(?<=', '(?<!'), tie('pattern'))
      .map(([opening, body]) => `${opening}${body.replace(/\((?!\?)/g, '(?:')})`),
  ),
  repeat: fc.constantFrom('', '', '*', '+', '?', '*?', '+?', '??', '{2}', '{0,2}', '{1,2}?', '{2,}'),
}));

test('any pattern finds what RegExp finds', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'aabA \n😀'), maxLength: 6 }), {
    minLength: 5,
  });
  fc.assert(
    fc.property(anyPattern, texts, fc.constantFrom('', 'i', 'ms', 'u'), (pattern, all, flags) => {
      const automaton = compilePattern(pattern, flags);
      // V8 tries an empty match between the halves of a character, against the specification.
      const fair = all.filter((text) => flags !== 'u' || new RegExp(pattern, flags).exec(text)?.[0] !== '');
      for (const text of fair) expect(firstMatch(automaton, text)).toBe(nativeMatch(pattern, text, flags));
    }),
    { numRuns: 3000, seed: 1 },
  );
});

test.for([
  ['.*Order (.*) for (.*) total (.*) EUR', 'Order 17 for Ada total 12 USD. '],
  ['(a+)+b', 'a'],
  [raw`(\w|\d)*!`, '1'],
  ['(?=(?:a*)*b)a', 'a'],
])('%s misses 100,000 characters without hanging', ([pattern, unit]) => {
  expect(match(pattern, ''.padEnd(100_000, unit))).toBeUndefined();
});

test.for([
  [raw`(a)\1`, 'back-reference'],
  [raw`(?<x>a)\k<x>`, 'back-reference'],
  [raw`(?=(\d+))`, 'first group is inside'],
  [raw`\c1`, 'needs a letter'],
  ['(?:a{200}){200}', 'too large'],
  ['(?:){999999999}', 'too large'],
  ['(a', 'Unterminated group'],
])('refuses %s', ([pattern, reason]) => expect(() => compilePattern(pattern)).toThrow(reason));
