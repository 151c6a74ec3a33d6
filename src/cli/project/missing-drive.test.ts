import { expect, test, vi } from 'vitest';
import { resolveTarget } from './target';

vi.mock('node:path', async (original) => ({ ...(await original()).win32 }));
vi.mock('node:fs', () => ({ existsSync: () => false }));

test.each(['Z:\\apps\\shop', 'Z:\\', '\\\\server\\share\\shop'])(
  '%s, on a missing drive, is missing',
  (path) => {
    expect(resolveTarget(path)).toEqual({ path, kind: 'missing' });
  },
);
