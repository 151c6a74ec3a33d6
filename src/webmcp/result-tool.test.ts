import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { RESULT_TTL_MS } from '../ir/vocabulary';
import { createResultTool } from './result-tool';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const NOTHING = { ok: false, message: 'there is no result to collect' };

const answer = (value, afterMs = 0) =>
  new Promise((resolve) => setTimeout(resolve, afterMs, { ok: true, value }));

/** A result tool, and the names that a listener has last been told to register. */
function setUp() {
  const seen = { names: [] };
  const result = createResultTool(() => (seen.names = result.toRegister().map(({ name }) => name)));
  return { result, seen };
}

test('a result is offered while its run goes on, and is handed over once', async () => {
  const { result, seen } = setUp();
  expect(result.toRegister()).toEqual([]);
  result.offer('', answer('paid', 100));
  expect(seen.names).toEqual(['sightkick_result']);
  const collected = result.collect('');
  await vi.advanceTimersByTimeAsync(100);
  expect(await collected).toEqual({ ok: true, value: 'paid' });
  expect(seen.names).toEqual([]);
  expect(await result.collect('')).toEqual(NOTHING);
});

test.for([
  [undefined, RESULT_TTL_MS],
  [500, 500],
])(
  'with a time to live of %s, a result is withdrawn %i ms after its run ends',
  async ([ttlMs, expectedMs]) => {
    const { result, seen } = setUp();
    result.offer('', answer('paid', 1000), ttlMs);
    await vi.advanceTimersByTimeAsync(1000 + expectedMs - 1);
    expect(seen.names).toEqual(['sightkick_result']);
    await vi.advanceTimersByTimeAsync(1);
    expect(seen.names).toEqual([]);
    expect(await result.collect('')).toEqual(NOTHING);
  },
);

test('neither collecting an older result nor its expiry withdraws a newer one', async () => {
  const { result } = setUp();
  result.offer('', answer('older', 10), 50);
  const older = result.collect('');
  result.offer('', answer('newer'));
  await vi.advanceTimersByTimeAsync(100);
  expect((await older).value).toBe('older');
  expect((await result.collect('')).value).toBe('newer');
});

test('calls that were carried over together are collected apart', async () => {
  const { result, seen } = setUp();
  result.offer('', answer('first'));
  result.offer('k2', answer('second'));
  await vi.advanceTimersByTimeAsync(0);
  expect(await result.collect('other')).toEqual(NOTHING);
  expect((await result.collect('k2')).value).toBe('second');
  expect(seen.names).toEqual(['sightkick_result']);
  expect((await result.collect('')).value).toBe('first');
  expect(seen.names).toEqual([]);
});
