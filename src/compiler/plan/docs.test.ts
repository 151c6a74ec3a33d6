import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compile } from '../compile';
import { EXPECT_KEYS, LIST_KEYS, STEP_KEYS, TEXT_KEYS } from '../format/plan';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
const page = read('docs/testing.md');

test('the example plan is sound for the tasks demo', () => {
  const layer = ['.sightkick/tools.yaml', '.sightmap/tasks.yaml'].map((path) => [
    path,
    read(`examples/tasks/${path}`),
  ]);
  const files = { ...Object.fromEntries(layer), 'plans/a.plan.json': /```json\n(.*?)```/s.exec(page)[1] };
  expect(compile(files, 'tasks').plans()).toMatchObject({ plans: [{ isBroken: false }], diagnostics: [] });
});

test('testing.md mentions every key', () => {
  const keys = Object.keys({ ...STEP_KEYS, ...EXPECT_KEYS, ...TEXT_KEYS, ...LIST_KEYS });
  expect(keys.filter((key) => !page.includes(`\`${key}\``))).toEqual([]);
});
