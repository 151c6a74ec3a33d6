import { expect, test } from 'vitest';
import { PLAN_FILES } from '../../compiler/testing/plans';
import { compileSource, CONFLICT } from './compile-source';
import { mergeFolder, sourceOf } from './merge';

const PATH = '.sightkick/plans/p.plan.json';
const withPlan = (...titles) => {
  const steps = titles.map((title) => ({ tool: 'add', params: { title } }));
  return { ...PLAN_FILES, [PATH]: JSON.stringify({ steps }, null, 2) };
};

test("a layer that was stored with no plans takes in its folder's, and keeps one that was saved in the panel", () => {
  const inFolder = { ...PLAN_FILES, 'plans/old.plan.json': '{ "steps": [{ "tool": "list" }] }\r\n' };
  const merged = mergeFolder(sourceOf('app', withPlan('a'), PLAN_FILES), inFolder);
  expect(compileSource(merged).plans()).toMatchObject({
    plans: [{ name: 'p' }, { name: 'old' }],
    diagnostics: [],
  });
  expect(merged.baseline).toEqual({ [PATH]: null });
});

test('edits to different steps of a plan merge', () => {
  const merged = mergeFolder(
    sourceOf('app', withPlan('A', 'b'), withPlan('a', 'b')),
    withPlan('a', 'B', 'c'),
  );
  expect(merged.files).toEqual(withPlan('A', 'B', 'c'));
});

test('a conflict in a plan keeps both versions, and stops that plan but not the tools', () => {
  const merged = mergeFolder(sourceOf('app', withPlan('mine'), withPlan('a')), withPlan('theirs'));
  const { ir, plans } = compileSource(merged);
  expect(merged.files[PATH]).toMatch(/mine.*theirs/s);
  expect(ir.tools).toHaveLength(4);
  expect(plans()).toMatchObject({ plans: [{ isBroken: true }], diagnostics: [{ code: CONFLICT }] });
});
