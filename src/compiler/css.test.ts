import { expect, test } from 'vitest';
import { selectorProblem } from './css';
import { INVALID_SELECTORS, VALID_SELECTORS } from './testing/selectors';

test.for(VALID_SELECTORS)('accepts %s', (selector) =>
  expect(selectorProblem(selector, false)).toBeUndefined(),
);

test.for([...INVALID_SELECTORS, '', 'a::before', 'a\u00A0b', ':not('.repeat(100_000)])(
  'refuses selector %#',
  (selector) => expect(selectorProblem(selector, false), selector).toBeTruthy(),
);

test("a child's selector may start with a combinator", () => {
  expect(selectorProblem('> a, + b', true)).toBeUndefined();
});
