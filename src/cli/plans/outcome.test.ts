import { expect, test } from 'vitest';
import { flakyTools } from './outcome';

const plan = {};
const failed = (tool, failedStep) => ({ plan, state: 'failed', tool, failedStep });

test('a tool is flaky if it also passed, and not if it failed whenever it was reached', () => {
  const outcomes = [failed('a', 0), failed('b', 1), failed('b', 1), { plan, state: 'error' }];
  expect(flakyTools(outcomes)).toEqual([{ plan, tool: 'a', failures: 1, rounds: 3 }]);
});
