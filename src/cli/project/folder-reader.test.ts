import { cpSync, mkdtempSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readProject } from '../../compiler/read-project';
import { folderReader } from './folder-reader';

test('a corpus that is a link is followed, and named if it leads nowhere', async () => {
  const app = mkdtempSync(join(tmpdir(), 'sightkick-link-'));
  onTestFinished(() => rmSync(app, { recursive: true }));
  cpSync('examples/tasks', app, { recursive: true });
  const plain = await readProject(folderReader(app));
  renameSync(join(app, '.sightmap'), join(app, 'corpus'));
  symlinkSync(join(app, 'corpus'), join(app, '.sightmap'), 'junction');
  expect(await readProject(folderReader(app))).toEqual(plain);
  rmSync(join(app, 'corpus'), { recursive: true });
  const { diagnostics } = await readProject(folderReader(app));
  expect(diagnostics[0].message).toMatch(/a link to .*corpus.*does not exist/);
});
