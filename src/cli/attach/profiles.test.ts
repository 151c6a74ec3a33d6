import { afterEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../testing/folder';
import { nameFor } from './profiles';

afterEach(() => vi.unstubAllEnvs());

test('each profile keeps a name of its own', () => {
  vi.stubEnv('SIGHTKICK_HOME', scratchFolder().path());
  const names = [...'abab'].map((id) => nameFor(id, 'chrome'));
  expect([...names, nameFor('c', 'edge')]).toEqual(['chrome', 'chrome-2', 'chrome', 'chrome-2', 'edge']);
});
