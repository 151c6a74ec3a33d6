import { expect, test } from 'vitest';
import { patternProblem, translatePattern } from './pattern';

const raw = String.raw;

test.for([
  [raw`(?i)total (?P<sum>\d+)`, 'TOTAL 12', 'TOTAL 12'],
  [raw`(?s)\Aa.b\z`, 'a\nb', 'a\nb'],
  [raw`[[:alpha:][:digit:]]+`, '-a1-', 'a1'],
  [raw`\pL+\-\p{Greek}\P{Lu}\p{^L}`, '1é-λx2', 'é-λx2'],
  [raw`\Q$1.(\E\x{1F600}`, 'a$1.(😀', '$1.(😀'],
  [raw`\\A`, raw`\A`, raw`\A`],
])('the RE2 pattern %s keeps its meaning', ([written, text, match]) => {
  const { pattern, flags } = translatePattern(written);
  expect(patternProblem(pattern, flags)).toBeUndefined();
  expect(new RegExp(pattern, flags).exec(text)[0]).toBe(match);
});

test.for([
  raw`\$([\d,]+(\.\d+)?)`,
  raw`(\d{1,3}(?:,\d{3})*)`,
  raw`(?:\d|,)+`,
  raw`(\d+\.){3}\d+`,
  raw`[(a+)]+\(b*\)*`,
  raw`(?:,\d{2,3})*`,
  raw`(?:^|\b)(ab)+`,
  '(cat|car)+',
  '(?:Mon|March|May )*',
  raw`^\s*(.*?)\s*$`,
  '(.*), (.*), (.*)',
])('accepts %s', (pattern) => expect(patternProblem(pattern)).toBeUndefined());

test.for([
  '(a+)+',
  '(?:x(a*)y)*',
  '(a{2,})+?',
  '(.*a){20}',
  '(a|a)*',
  raw`(\w|\d)+`,
  '(x(?:a|a))+',
  '(a{1,2})*',
  '(a?a)+',
  '(ab|a|b)+',
  '(ab?c|ac)+',
  '(?:a.|ab)+',
  '.*.*.*x',
  raw`(\d+)(\d+)(\d+)x`,
  '[a-z]*?[a-z]+[a-z]*!',
  '(((a+){4}){4}){4}',
])('refuses %s, which can hang', (pattern) => expect(patternProblem(pattern)).toContain('hang'));

test('refuses bad syntax and flags', () => {
  expect(patternProblem('[a')).toContain('unterminated');
  expect(patternProblem('a(?i:b)')).toContain('very start');
  expect(patternProblem('a', 'g')).toContain('flags');
});
