import { expect, it } from 'vitest';
import { judge } from './judge';

const plain = { parts: [{ locators: ['a'] }] };
const withParam = { parts: [{ locators: ['a'], preds: [{ value: '{{city}}' }] }] };
const found = (matches, more = {}) => ({
  matches,
  rendered: matches,
  miss: matches ? undefined : 'no element matches',
  emptyFields: [],
  emptyPredicates: [],
  sample: { args: {}, matches, rendered: matches },
  ...more,
});

function verdict(use, ops, probe, { query = plain, ...evidence } = {}) {
  const target = {
    use,
    step: ops.length,
    earlier: ops.map((op) => ({ op })),
    reading: { query },
    components: [],
  };
  return judge(target, { probe, ...evidence }).verdict;
}

it.each([
  ['action', [], found(0), 'missing'],
  ['action', ['fill'], found(0), 'missing'],
  ['action', ['click'], found(0), 'later'],
  ['action', ['fill', 'waitFor'], found(0), 'later'],
  ['action', ['goto'], found(3), 'later'],
  ['action', [], found(1, { rendered: 0 }), 'missing'],
  ['action', ['click'], found(1, { rendered: 0 }), 'later'],
  ['action', [], found(2), 'ambiguous'],
  ['action', [], found(2, { sample: { args: {}, matches: 2, rendered: 1 } }), 'fine'],
  ['action', [], found(2, { emptyPredicates: ['title'] }), 'empty'],
  ['action', ['click'], { invalid: 'not a selector' }, 'missing'],
  ['wait', ['fill'], found(0), 'later'],
  ['wait', [], found(5), 'fine'],
  ['optional', [], found(0), 'fine'],
  ['value', [], found(2), 'ambiguous'],
  ['value', [], found(1, { emptyFields: ['value'] }), 'empty'],
  ['value', ['click'], found(1, { emptyFields: ['value'] }), 'later'],
  ['list', ['click'], found(4, { emptyFields: ['price'] }), 'empty'],
  ['list', ['waitFor'], found(0), 'missing'],
])('%s after %j with %j is %s', (use, ops, probe, expected) => {
  expect(verdict(use, ops, probe)).toBe(expected);
});

it('expects a suggestion that is chosen by what was typed', () => {
  expect(verdict('action', ['fill'], found(0), { query: withParam })).toBe('later');
});

it('believes the last run', () => {
  const lastRun = (outcome, matches) => ({ trace: [{ index: 1, outcome, matches }] });
  expect(verdict('action', ['fill'], found(0), { lastRun: lastRun('done', 1) })).toBe('later');
  expect(verdict('action', ['click'], found(0), { lastRun: lastRun('failed', 0), absent: {} })).toBe(
    'missing',
  );
});
