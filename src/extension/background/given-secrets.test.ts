import { expect, test, vi } from 'vitest';
import { GivenSecrets } from './given-secrets';

const stored = vi.hoisted(() => new Map());
vi.mock('./sealed', () => ({
  readSealed: async (name) => stored.get(name),
  writeSealed: async (name, data) => void stored.set(name, data),
}));

test("a tab's secrets outlive the worker, and go with the tab", async () => {
  const first = await GivenSecrets.load();
  first.note(1, ['hunter-one']);
  first.note(2, ['hunter-two']);
  await first.saved;
  const next = await GivenSecrets.load();
  expect(next.shownIn('hunter-one hunter-two')).toEqual(['hunter-one', 'hunter-two']);
  next.tabClosed(1);
  expect(next.shownIn('hunter-one hunter-two')).toEqual(['hunter-two']);
});

test('the oldest secrets make room, by their number and by their length', async () => {
  const given = await GivenSecrets.load();
  for (let at = 0; at <= 100; at++) given.note(1, [`<secret ${at}>`]);
  expect(given.shownIn('<secret 0> <secret 1> <secret 100>')).toEqual(['<secret 1>', '<secret 100>']);
  given.note(1, ['x'.repeat(49_980)]);
  expect(given.shownIn('<secret 99> <secret 100>')).toEqual(['<secret 100>']);
});
