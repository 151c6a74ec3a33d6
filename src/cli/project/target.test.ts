import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/folder';
import { enclosingApp, resolveTarget } from './target';

test('every spelling of an app folder is one target', () => {
  const { path, write } = scratchFolder();
  write('app/.sightkick/tools.yaml');
  symlinkSync(path('app'), path('link'));
  for (const spelling of ['app', 'app/', 'app/.sightkick/', 'link', 'link/.sightkick']) {
    expect(resolveTarget(path(spelling))).toEqual({ path: path('app'), kind: 'folder' });
  }
  expect(resolveTarget(path('link/gone/ir.json'))).toEqual({
    path: path('app/gone/ir.json'),
    kind: 'missing',
  });
  expect(enclosingApp(path('app/src/deep'))).toBe(path('app'));
  expect(enclosingApp(path())).toBeUndefined();
});
