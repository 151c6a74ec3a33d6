import { expect, test } from 'vitest';
import { toEnvelope } from './foreign-result';

test.each([
  [{ success: false, error: 'Sold out' }, 'Sold out'],
  [{ success: false, seats: 0 }, undefined],
  [{ ok: false, error: { code: 4, message: 'Sold out' } }, 'Sold out'],
  [{ error: 'Sold out', code: 409 }, 'Sold out'],
  [{ errors: [{ message: 'Sold out' }] }, 'Sold out'],
  [{ status: 'error', message: 'Sold out' }, 'Sold out'],
])('%j is a failure, bare or as MCP content', (result, message) => {
  const value = JSON.stringify(result);
  expect(toEnvelope(value)).toEqual({ ok: false, message, value });
  expect(toEnvelope({ content: [{ type: 'text', text: value }] })).toEqual({ ok: false, message, value });
});

test.each([
  { success: true, error: null },
  { errors: [] },
  { job: 7, status: 'error', error: 'Disk full' },
  'error',
])('%j is a success', (result) => {
  expect(toEnvelope(result)).toMatchObject({ ok: true });
});
