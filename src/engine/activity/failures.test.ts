import { expect, test } from 'vitest';
import { failureSince } from './failures';

/** Requests in the order in which they began, each as `METHOD url status`. Status 0 is a network error. */
function blamed(lines, fromTurn = 1) {
  const exchanges = lines.map((line, beganAt) => {
    const [method, url, status] = line.split(' ');
    const failure = status === '200' ? undefined : Number(status);
    return {
      label: line,
      url: new URL(url, 'https://app.test').href,
      turn: 1,
      beganAt,
      isWrite: method !== 'GET',
      failure,
    };
  });
  return failureSince(fromTurn, exchanges, 'https://www.app.test/')?.label;
}

test.for([
  [['GET /items 500', 'GET /other 200'], 'GET /items 500'],
  [['GET /other 200', 'GET /items 404'], 'GET /items 404'],
  [['GET /locale 404', 'GET /items 200'], undefined],
  [['POST /save 422', 'GET /items 200'], 'POST /save 422'],
  [['POST /save 401', 'POST /token 200'], undefined],
  [['POST https://api.app.test/save 0'], 'POST https://api.app.test/save 0'],
  [['POST https://metrics.test/hit 0'], undefined],
  [['GET https://db.test/rows 200', 'POST https://db.test/rows 0'], 'POST https://db.test/rows 0'],
  [['GET https://db.test/rows 0'], 'GET https://db.test/rows 0'],
])('%j: %s', ([lines, expected]) => expect(blamed(lines)).toBe(expected));

test("an earlier turn's failure is not this action's", () => {
  expect(blamed(['GET /items 500'], 2)).toBeUndefined();
});
