import { Validator } from '@cfworker/json-schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile } from '../compile';
import { formatDiagnostic } from '../format-diagnostic';
import { PLAN_SCHEMA } from '../format/plan';
import { readProject } from '../read-project';
import { checked, PLAN_FILES, planOf } from '../testing/plans';
import { brief, memoryReader } from '../testing/project';

const faults = (plan, others) => brief(checked(plan, others).diagnostics);
const ofStep = (step) => faults({ steps: [step] });
const ofExpect = (tool, expected) => ofStep({ tool, expect: expected });

const REFERENCE = {
  version: 1,
  app: 'examples/todo',
  irHash: 'sha256:00',
  generatedAt: '2026-01-01T00:00:00Z',
  scenario: { name: 'A task is added once', feature: 'features/add.feature', hash: 'sha256:11' },
  steps: [
    { gherkin: 'Given an empty list' },
    { gherkin: 'When I add', tool: 'add', params: { title: 7, count: '2' }, expect: { ok: true } },
    { tool: 'add', params: { title: 'a' }, expect: { value: { equals: 'a', contains: 'a', absent: false } } },
    { tool: 'list', params: {}, expect: { list: { length: 1, contains: { title: 'Buy milk' } } } },
  ],
};

test("a plan in the reference's format is sound, for the schema too", () => {
  expect(faults(REFERENCE)).toEqual([]);
  expect(new Validator(structuredClone(PLAN_SCHEMA), '7').validate(REFERENCE).valid).toBe(true);
  expect(planOf(REFERENCE)).toMatchObject({ name: 'p', title: 'A task is added once', isBroken: false });
});

test.for([
  ['list', { lsit: { length: 1 } }, 'error plan.expect «lsit» → list'],
  ['list', { list: { lenght: 1 } }, 'error plan.expect «lenght» → length'],
  ['list', { 'x-list': 1 }, 'error plan.expect «x-list» → list'],
  ['list', { list: {} }, 'error plan.expect «list»'],
  ['list', { list: null }, 'error plan.shape «null»'],
  ['list', { list: { contains: {} } }, 'error plan.expect «contains»'],
  ['list', { list: { excludes: [] } }, 'error plan.expect «excludes»'],
  ['list', { list: { min: 0 } }, 'error plan.expect «min»'],
  ['list', { list: { length: '1' } }, 'error plan.shape «1»'],
  ['list', { ok: 'true' }, 'error plan.shape «true»'],
  ['read', { data: {} }, 'error plan.expect «data»'],
  ['read', { data: { title: { contains: '' } } }, 'error plan.expect «contains»'],
  ['read', { message: {} }, 'error plan.expect «message»'],
])('%s with %j is refused, by the schema too', ([tool, expected, fault]) => {
  expect(ofExpect(tool, expected)).toEqual([fault]);
  const plan = { steps: [{ tool, expect: expected }] };
  expect(new Validator(structuredClone(PLAN_SCHEMA), '7').validate(plan).valid).toBe(false);
});

test.for([
  [{ tool: 'lsit' }, 'error plan.tool «lsit» → list'],
  [{ tool: 'add', params: { titel: 'a' } }, 'error plan.param «titel» → title'],
  [{ tool: 'add', params: { title: 'a', count: 'many' } }, 'error plan.param «many»'],
  [{ tool: 'add', params: { title: 'a', tags: 'one' } }, 'error plan.param «one»'],
  [{ tool: 'add', params: { title: 'a', photo: '/etc/hosts' } }, 'error plan.param «/etc/hosts»'],
  [{ tool: 'add' }, 'warning plan.param-missing «add»'],
  [{ tool: 'list', expcet: { ok: true } }, 'error plan.key «expcet» → expect'],
  [{ tool: 'list', assert: { ok: true } }, 'error plan.key «assert»'],
  [{ tool: 'list', ok: false }, 'error plan.key «ok»'],
  [{ tool: 'list', note: 'why' }, 'warning plan.key «note»'],
  [{ tool: 'list', expect: { list: { excludes: { titel: 'a' } } } }, 'error plan.field «titel» → title'],
  [{ tool: 'list', expect: { value: { absent: true } } }, 'error plan.expect «value»'],
  [{ tool: 'read', expect: { data: { votse: 1 } } }, 'error plan.field «votse» → votes'],
  [{ tool: 'read', expect: { data: { notes: { first: { txet: 'a' } } } } }, 'error plan.field «txet» → text'],
  [{ tool: 'add', params: { title: '{{uniqe}}' } }, 'error plan.placeholder «{{uniqe}}»'],
  [{ tool: 'add', params: { title: 'Dear {{name}}' } }, 'warning plan.placeholder «{{name}}»'],
  [{ id: 'a', tool: 'add', params: { title: '{{steps.a.value}}' } }, 'error plan.placeholder «a»'],
  [{ gherkin: 'Then', expect: { ok: true } }, 'error plan.steps «expect»'],
  [{ gherkin: 'Then' }, 'error plan.steps «steps»'],
  [{ open: 'Hom' }, 'error plan.open «Hom» → Home'],
  [{ open: '//example.com/' }, 'error plan.open «//example.com/»'],
])('the step %j gives %s', ([step, fault]) => expect(ofStep(step)).toEqual([fault]));

test('a step that is meant to fail may give a bad argument, or none', () => {
  expect(ofStep({ tool: 'add', params: { count: 'many' }, expect: { ok: false } })).toEqual([]);
});

test.for([
  ['steps.l.items.-1.title', []],
  ['steps.r.data.notes.0.text', []],
  ['steps.l.items.0.titel', ['error plan.placeholder «titel» → title']],
  ['steps.l.value', ['error plan.placeholder «value»']],
  ['steps.l.items.title', ['error plan.placeholder «{{steps.l.items.title}}»']],
  ['r.data.title', ['error plan.placeholder «{{r.data.title}}»']],
])('{{%s}} is checked against the tool of its step, in a shared plan too', ([inside, expected]) => {
  const shared = { steps: [{ id: 'l', tool: 'list' }] };
  const steps = [
    { id: 'r', tool: 'read' },
    { tool: 'add', params: { title: `{{${inside}}}` } },
  ];
  expect(faults({ before: 'shared', steps }, { shared })).toEqual(expected);
});

test.for([
  ['{\n  "steps": [\n    { "tool": "list" },\n  ]\n}', 'plan.syntax', 4, 3],
  ['{\r\n  "steps": []\r\n}', 'plan.steps', 2, 4],
  ['{ "version": 1 }', 'plan.steps', 1, 1],
  ['', 'plan.syntax', 1, 1],
  ['[]', 'plan.shape', 1, 1],
  ['{ "version": 2, "steps": 1 }', 'plan.version', 1, 14],
  ['{ "steps": [{ "tool": "list", "expect": { "a": 1 },\n "expect": null }] }', 'plan.key', 2, 3],
  [`{ "steps": ${'['.repeat(200)}${']'.repeat(200)} }`, 'limit.exceeded', 1, 112],
])('%j is the error %s, with its position', ([text, code, line, column]) => {
  const { plans, diagnostics } = checked(text);
  expect(diagnostics).toMatchObject([{ severity: 'error', code, line, column }]);
  expect(plans[0].isBroken).toBe(true);
});

test('shared plans run once each, in order, and a circle or a broken one breaks their users', () => {
  const steps = [{ tool: 'list' }];
  const shared = { a: { steps }, b: { before: 'a', steps } };
  expect(planOf({ before: ['b', 'a'], steps }, shared).before.map(({ name }) => name)).toEqual(['a', 'b']);
  expect(faults({ before: 'sign-ni', steps }, { 'sign-in': { steps } })).toEqual([
    'error plan.before «sign-ni» → sign-in',
  ]);
  expect(faults({ before: 'a', steps }, { a: { before: 'p', steps } })).toEqual(['error plan.before «a»']);
  expect(planOf({ before: 'a', steps }, { a: '{' }).isBroken).toBe(true);
});

test.for([
  '{ "steps": [{ "tool": "sign_in", "params": { "user": "a", "password": "hunter2!x" } }] }',
  '{ "steps": [{ "tool": "sign_in", "params": { "user": "a", "password": "hunter2!x" }, }] }',
  '{ "steps": [{ "tool": "sign_in", "params": { "user": "a", "pasword": "hunter2!x" } }] }',
  '{ "steps": [{ "tool": "sign_in", "params": { "password":\n hunter2!x } }] }',
  '{ "steps": [{ "tool": "sign_in", "params": { "password": "a"hunter2!x" } }] }',
  '{ "steps": [{ "tool": "sign_in", "params": { "password" "hunter2!x" } }] }',
  '{ "steps": [{ "gherkin": "with hunter2!x", "tool": "sign_in", "params": { "password": "hunter2!x" } }] }',
])('no diagnostic shows the secret in %s', (text) => {
  const { diagnostics } = checked(text);
  expect(diagnostics.length).toBeGreaterThan(0);
  expect(JSON.stringify(diagnostics) + diagnostics.map(formatDiagnostic)).not.toContain('unter2');
});

test('any JSON gives diagnostics, and no exception', () => {
  const key = fc.constantFrom(
    'tool',
    'params',
    'expect',
    'list',
    'data',
    'contains',
    'id',
    'open',
    '__proto__',
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('add', 'list', 'read', '{{steps.a.data}}', '', 0, null, true),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(key, tie('value'), { maxKeys: 4 }),
    ),
  }));
  const isJudged = (step) => {
    const { plans, diagnostics } = checked({ steps: [step] });
    return plans[0].isBroken === diagnostics.some(({ severity }) => severity === 'error');
  };
  fc.assert(fc.property(value, isJudged), { seed: 17, numRuns: 200 });
});

test('a plan that is broken, too large or unreadable leaves the tools as they are', async () => {
  const { files, diagnostics, unreadPlans } = await readProject(
    memoryReader({
      ...PLAN_FILES,
      '.sightkick/plans/admin/broken.plan.json': '{',
      '.sightkick/plans/utf16.plan.json': new Uint8Array([0xff, 0xfe, 0x7b, 0]),
    }),
  );
  expect(diagnostics).toEqual([]);
  expect(unreadPlans).toMatchObject([{ severity: 'error', code: 'file.encoding' }]);
  const compilation = compile({ ...files, 'plans/big.plan.json': ' '.repeat(5 * 2 ** 20) }, 'app');
  expect(compilation.ir).toEqual(compile(PLAN_FILES, 'app').ir);
  expect(compilation.diagnostics).toEqual(compile(PLAN_FILES, 'app').diagnostics);
  expect(compilation.plans().plans.map(({ name }) => name)).toEqual(['admin/broken', 'big']);
  expect(compilation.plans().diagnostics.map(({ code }) => code)).toEqual(['plan.syntax', 'limit.exceeded']);
});

test("what plans/ holds of another tool's never enters the layer", async () => {
  const ours = {
    'plans/bom.plan.json': `\uFEFF${JSON.stringify(REFERENCE)}`,
    'plans/cut.plan.json': '{ "version": 1, "steps": [',
    'plans/empty.plan.json': '{ "version": 1 }',
    'plans/misspelt.plan.json': '{ "stesp": [{ "tool": "list" }] }',
  };
  const { files, diagnostics, unreadPlans } = await readProject(
    memoryReader({
      ...PLAN_FILES,
      ...ours,
      'plans/2027.md': '# Plans',
      'plans/prices.yaml': 'a: [',
      'plans/old/deep.plan.json': '{}',
      'plans/binary.plan.json': new Uint8Array([0x50, 0x4b, 0xff]),
      'plans/deploy.plan.json': '{ "version": 1, "steps": [{ "run": "make" }] }',
      'plans/terraform.plan.json': '{ "format_version": "1.2", "variables": { "key": "hunter2" } }',
    }),
  );
  expect(Object.keys(files).filter((path) => path.startsWith('plans/'))).toEqual(Object.keys(ours));
  expect(diagnostics).toEqual([]);
  expect(brief(unreadPlans)).toEqual(
    ['file.encoding', 'plan.foreign', 'plan.foreign'].map((code) => `warning ${code} «»`),
  );
  expect(JSON.stringify(unreadPlans)).not.toContain('hunter2');
});
