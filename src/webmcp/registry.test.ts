import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createRegistry } from './registry';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const tool = (name, description = 'first') => ({ name, description });

/** A registry, and `changes()` for what it has done since that was last called. */
function setUp(accept = async () => {}) {
  const log = [];
  const registry = createRegistry(({ name, description }, signal) => {
    log.push(`+${name} ${description}`);
    signal.addEventListener('abort', () => log.push(`-${name}`));
    return accept();
  });
  return { registry, changes: () => log.splice(0) };
}

function deferred() {
  let resolve;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}

test('only the tools that change are touched, and an old one goes before its name is used again', () => {
  const { registry, changes } = setUp();
  registry.want([tool('same'), tool('edited'), tool('gone')]);
  expect(changes()).toEqual(['+same first', '+edited first', '+gone first']);
  registry.want([tool('same'), tool('edited', 'second'), tool('new')]);
  expect(changes()).toEqual(['-edited', '-gone', '+edited second', '+new first']);
});

test('it has settled once every registration has', async () => {
  const answers = [deferred(), deferred()];
  const unasked = [...answers];
  const { registry } = setUp(() => unasked.shift().promise);
  const onSettled = vi.fn();
  registry.want([tool('a'), tool('b')]);
  void registry.settled().then(onSettled);
  for (const { resolve } of answers) {
    expect(onSettled).not.toHaveBeenCalled();
    resolve();
    await vi.runAllTimersAsync();
  }
  expect(onSettled).toHaveBeenCalledOnce();
});

test('a tool stays until a task after the last of its calls', async () => {
  const { registry, changes } = setUp();
  registry.want([tool('a'), tool('b')]);
  changes();
  const [first, second] = [deferred(), deferred()];
  void registry.keepDuring('a', () => first.promise);
  const lastCall = registry.keepDuring('a', () => second.promise);
  registry.want([]);
  first.resolve();
  await vi.runAllTimersAsync();
  second.resolve('answer');
  expect(await lastCall).toBe('answer');
  expect(changes()).toEqual(['-b']);
  await vi.runAllTimersAsync();
  expect(changes()).toEqual(['-a']);
});

test('a call that rejects lets its tool go too', async () => {
  const { registry, changes } = setUp();
  registry.want([tool('a')]);
  await expect(registry.keepDuring('a', () => Promise.reject(new Error('broken')))).rejects.toThrow('broken');
  registry.want([]);
  await vi.runAllTimersAsync();
  expect(changes()).toEqual(['+a first', '-a']);
});

test('a dropped tool goes at once, even in a call, and is back when next wanted', () => {
  const { registry, changes } = setUp();
  registry.want([tool('a')]);
  void registry.keepDuring('a', () => deferred().promise);
  registry.drop('a');
  registry.drop('unknown');
  expect(changes()).toEqual(['+a first', '-a']);
  registry.want([tool('a')]);
  expect(changes()).toEqual(['+a first']);
});

test('a reset registers every wanted tool afresh', () => {
  const { registry, changes } = setUp();
  registry.want([tool('a'), tool('b')]);
  changes();
  registry.reset();
  expect(changes()).toEqual(['-a', '-b', '+a first', '+b first']);
});
