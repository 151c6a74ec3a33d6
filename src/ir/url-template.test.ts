import { expect, test } from 'vitest';
import { indispensable, withoutOmitted } from './url-template';

test.for([
  ['/s?q={{q}}&page={{page}}', { q: 'a' }, '/s?q={{q}}'],
  ['/s?q={{q}}&page={{page}}&all=1#top', { page: 2 }, '/s?page={{page}}&all=1#top'],
  ['/s/{{id}}?page={{page}}#top', { id: 1 }, '/s/{{id}}#top'],
  ['/#/s/{{id}}?q={{q}}&sort=by-{{by}}', { id: 1, q: '' }, '/#/s/{{id}}?q={{q}}'],
  ['?page={{page}}', {}, '?'],
])('%s with %j is %s', ([template, args, expected]) => {
  expect(withoutOmitted(template, args)).toBe(expected);
  expect(indispensable(template, args)).toBeUndefined();
});

test.for([
  ['/users/{{id}}?tab={{tab}}', { tab: 'a' }, 'id'],
  ['/s?q={{word}}+{{other}}', { word: 'a' }, 'other'],
  ['/s?q={{q}}#{{part}}', { q: 'a' }, 'part'],
])('%s with %j cannot do without %s', ([template, args, name]) => {
  expect(indispensable(template, args)).toBe(name);
});
