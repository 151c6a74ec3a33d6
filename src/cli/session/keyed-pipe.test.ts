import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../testing/folder';
import { reach, serve } from './keyed-pipe';

afterEach(() => vi.unstubAllEnvs());

test('only a client with the same home gets through', async () => {
  const { path } = scratchFolder();
  vi.stubEnv('SIGHTKICK_HOME', path('mine'));
  const greet = vi.fn((socket) => socket.end('hello'));
  const server = serve(greet);
  onTestFinished(() => void server.close());
  await once(server.listen(path('pipe')), 'listening');
  expect(await text(await reach(path('pipe')))).toBe('hello');
  await expect(reach(path('none'))).rejects.toMatchObject({ code: 'ENOENT' });

  vi.stubEnv('SIGHTKICK_HOME', path('theirs'));
  await expect(reach(path('pipe'))).rejects.toThrow();
  expect(greet).toHaveBeenCalledOnce();
});
