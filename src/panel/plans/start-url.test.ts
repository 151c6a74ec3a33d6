import { expect, test } from 'vitest';
import { startUrlOf } from './start-url';

const views = [
  { route: '/', url: 'https://app.test/?a=1' },
  { route: '/pay', url: 'https://pay.test/pay' },
];

test.for([
  [['https://app.test'], 'https://app.test', 'https://app.test/?a=1'],
  [['https://app.test'], 'https://other.test', 'https://app.test/?a=1'],
  [['https://app.test', 'https://pay.test'], 'https://pay.test', 'https://app.test/?a=1'],
  [['https://app.test', 'http://localhost:1'], 'http://localhost:1', 'http://localhost:1/?a=1'],
  [[], 'https://app.test', undefined],
])('enabled on %j and inspecting %s, plans start at %s', ([origins, inspected, start]) => {
  expect(startUrlOf({ info: { views }, origins }, inspected)).toBe(start);
});
