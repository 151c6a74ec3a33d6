import { expect, test } from 'vitest';
import { compilePattern } from '../ir/pattern/automaton';
import { firstMatch } from '../ir/pattern/match';
import { patternProblem, translatePattern } from './pattern';

const raw = String.raw;

test.for([
  [raw`(?i)total (?P<sum>\d+)`, 'TOTAL 12', '12'],
  [raw`(?s)\Aa.b\z`, 'a\nb', 'a\nb'],
  [raw`[[:alpha:][:digit:]]+`, '-a1-', 'a1'],
  [raw`\pL+\-\p{Greek}\P{Lu}\p{^L}`, '1é-λx2', 'é-λx2'],
  [raw`\Q$1.(\E\x{1F600}`, 'a$1.(😀', '$1.(😀'],
  [raw`\\A`, raw`\A`, raw`\A`],
])('the RE2 pattern %s keeps its meaning', ([written, text, match]) => {
  const { pattern, flags } = translatePattern(written);
  expect(patternProblem(pattern, flags)).toBeUndefined();
  expect(firstMatch(compilePattern(pattern, flags), text)).toBe(match);
});

test.for([raw`^(\d+,)*\d+$`, '(a+)+', '.*.*.*x', raw`(?<=#)\d{1,1000}`])('accepts %s', (pattern) =>
  expect(patternProblem(pattern)).toBeUndefined(),
);

test('refuses bad syntax and flags', () => {
  expect(patternProblem('[a')).toContain('unterminated');
  expect(patternProblem('a(?i:b)')).toContain('very start');
  expect(patternProblem(raw`(a)\1`)).toBe('a back-reference cannot be matched in linear time');
  expect(patternProblem('a', 'g')).toContain('flags');
});
