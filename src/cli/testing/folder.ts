import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder that lasts for one test. */
export function scratchFolder() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'sk-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const path = (file = '') => join(root, file);
  const write = (file, content = '', mode = 0o644) => {
    mkdirSync(dirname(path(file)), { recursive: true });
    writeFileSync(path(file), content, { mode });
    return path(file);
  };
  return { path, write };
}
