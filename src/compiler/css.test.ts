import { expect, test } from 'vitest';
import { selectorProblem } from './css';
import { INVALID_SELECTORS, VALID_SELECTORS } from './testing/selectors';

test.for(VALID_SELECTORS)('accepts %s', (selector) =>
  expect(selectorProblem(selector, false)).toBeUndefined(),
);

// The extra ones are refused here, though a browser would only match nothing or guess.
test.for([...INVALID_SELECTORS, '', 'a[b="c]', 'a[b=“c”]', 'a::before', 'a\u00A0b', ':not('.repeat(100_000)])(
  'refuses selector %#',
  (selector) => expect(selectorProblem(selector, false), selector).toBeTruthy(),
);

test("a child's selector may start with a combinator", () => {
  expect(selectorProblem('> a, + b', true)).toBeUndefined();
});
