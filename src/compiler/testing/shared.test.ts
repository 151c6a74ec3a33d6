import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { needsShared } from './shared';

afterEach(() => vi.unstubAllEnvs());

function outcome(ci, path) {
  vi.stubEnv('CI', ci);
  const skip = vi.fn();
  needsShared({ skip }, join(import.meta.dirname, path));
  return skip.mock.calls[0][0] ? 'skipped' : 'run';
}

test('absent data fails a test only in CI, and only if the folder around it is there', () => {
  expect(outcome('1', '.')).toBe('run');
  expect(outcome('', 'data')).toBe('skipped');
  expect(outcome('1', 'nowhere/data')).toBe('skipped');
  expect(() => outcome('1', 'data')).toThrow('data is missing');
});
