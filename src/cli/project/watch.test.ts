import { renameSync, symlinkSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../testing/folder';
import { PathWatcher } from './watch';

async function expectChange(path, change) {
  const onChange = vi.fn();
  const watcher = new PathWatcher(onChange);
  onTestFinished(() => watcher.clear());
  watcher.add(path);
  change();
  await vi.waitFor(() => expect(onChange).toHaveBeenCalled(), { timeout: 10_000 });
}

test('a file that is replaced is seen, also behind a link', async () => {
  const { path, write } = scratchFolder();
  write('app/other.yaml');
  symlinkSync(write('shared/tools.yaml'), path('app/tools.yaml'));
  const draft = write('drafts/tools.yaml', 'new');
  await expectChange(path('app/tools.yaml'), () => renameSync(draft, path('shared/tools.yaml')));
});

test('a folder is seen when it appears, however much of its path was missing', async () => {
  const { path, write } = scratchFolder();
  await expectChange(path('maps/shop/.sightmap'), () => write('maps/shop/.sightmap/app.yaml'));
});
