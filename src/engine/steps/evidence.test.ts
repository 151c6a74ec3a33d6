import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { compare, sight } from './evidence';

const { document } = parseHTML('<ul></ul>');
const row = (textContent) => Object.assign(document.createElement('li'), { textContent });
const [a, b] = [row('a'), row('b')];

test.for([
  ['the same matches', [a, b], 'old'],
  ['one that has outlived its neighbour', [b], 'old'],
  ['other nodes that say the same', [row('a'), b], 'redrawn'],
  ['other words', [a, row('c')], 'changed'],
  ['one more', [a, b, row('a')], 'new'],
])('%s', ([, matches, evidence]) => expect(compare(sight([a, b]), matches)).toBe(evidence));

test('any match is new where there was none', () => {
  expect([compare(undefined, [a]), compare(sight([]), [a])]).toEqual(['new', 'new']);
});
