import { expect, test } from 'vitest';
import { reportsFailure } from './verdict';

test.each([
  [{ ok: false }, true],
  [{ success: false, data: { message: 'Bad nonce' } }, true],
  [{ status: 'ERROR' }, true],
  [{ result: 'failure' }, true],
  [{ error: 'Taken' }, true],
  [{ error: true }, true],
  [{ jsonrpc: '2.0', error: { code: -32000 } }, true],
  [{ errors: { name: ['is taken'] } }, true],
  [{ errors: [{ message: 'Denied' }], data: { save: null } }, true],
  [{ errors: [{ message: 'No avatar' }], data: { save: { id: 1 } } }, false],
  [{ ok: true, error: 'Mail was not sent' }, false],
  [{ error: null, errors: { name: [] } }, false],
  [{ error: '0', errors: 0 }, false],
  [{ error: false, status: 'done' }, false],
  [{ id: 7, title: 'error' }, false],
  [[{ ok: false }], false],
  [null, false],
  [0, false],
])('%j reports a failure: %s', (body, expected) => {
  expect([reportsFailure(body), reportsFailure(JSON.stringify(body))]).toEqual([expected, expected]);
});

test('text that is no JSON reports nothing', () => {
  expect(['', 'error', '{"ok": false'].map(reportsFailure)).toEqual([false, false, false]);
});
