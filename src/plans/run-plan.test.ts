import { expect, test } from 'vitest';
import { compile } from '../compiler/compile';
import { PLAN_FILES, planOf } from '../compiler/testing/plans';
import { needsOf, uncalledTools } from './needs';
import { runPlan } from './run-plan';

const { ir } = compile(PLAN_FILES, 'app');

async function run(plan, answer, { others, ...options } = {}) {
  const calls = [];
  const driver = {
    call: async (call) => (calls.push(call), typeof answer === 'function' ? answer(call) : answer),
    visit: async (path) => void calls.push(path),
  };
  const result = await runPlan(planOf(plan, others), { ir, driver, secrets: {}, ...options });
  return { ...result, calls, failure: result.steps.find(({ failure }) => failure)?.failure };
}

const ROWS = {
  ok: true,
  items: [
    { title: 'a', done: 'true' },
    { title: 'b', done: 'false' },
  ],
};
const DATA = { ok: true, data: { title: null, votes: 3, notes: [{ text: 'x' }] } };

test.for([
  ['add', {}, { ok: true }, undefined],
  ['add', {}, { ok: false }, 'false'],
  ['add', { ok: false }, { ok: true }, 'true'],
  ['add', { ok: false, message: { contains: 'no' } }, { ok: false, message: 'oh no' }, undefined],
  ['add', { skipped: true }, { ok: true }, 'false'],
  ['add', { skipped: false }, { ok: true, skipped: true }, 'true'],
  ['add', { value: 'é' }, { ok: true, value: 'e\u0301' }, undefined],
  ['add', { value: { equals: 'a' } }, { ok: true, value: 'A' }, '"A"'],
  ['add', { value: { equals: '' } }, { ok: true }, 'nothing'],
  ['add', { value: { contains: 'def' } }, { ok: true }, 'nothing'],
  ['add', { value: { absent: true } }, { ok: true, value: '' }, undefined],
  ['add', { value: { absent: true } }, { ok: true, value: '0' }, '"0"'],
  ['add', { value: { absent: false } }, { ok: true, value: '' }, '""'],
  [
    'list',
    { list: { length: 2, min: 2, first: { title: 'a' }, contains: [{ done: true }] } },
    ROWS,
    undefined,
  ],
  ['list', { list: { min: 3 } }, ROWS, '2 items'],
  ['list', { list: { first: { title: 'b' } } }, ROWS, '{"title":"a","done":"true"}'],
  [
    'list',
    { list: { contains: { title: 'b', done: 'true' } } },
    ROWS,
    '2 items: {"title":"a","done":"true"}, {"title":"b","done":"false"}',
  ],
  ['list', { list: { excludes: { title: 'c' } } }, ROWS, undefined],
  ['list', { list: { excludes: { title: 'b' } } }, ROWS, '{"title":"b","done":"false"}'],
  [
    'list',
    { list: { excludes: { title: 'c' } } },
    { ...ROWS, truncated: true },
    'a list that was cut short at 2 items',
  ],
  ['list', { list: { length: 2 } }, { ...ROWS, truncated: true }, 'a list that was cut short at 2 items'],
  ['list', { list: { length: 0 } }, { ok: true }, 'no list'],
  ['list', { ok: false, list: { excludes: { title: 'c' } } }, { ok: false }, 'no list'],
  ['read', { data: { title: null, votes: 3, notes: { contains: { text: 'x' } } } }, DATA, undefined],
  ['read', { data: { title: 'null' } }, DATA, 'null'],
  ['read', { data: { votes: 4 } }, DATA, '3'],
  ['add', { ok: false }, { ok: false, message: 'Sightkick is paused' }, 'Sightkick is paused'],
  ['add', {}, { ok: true, pending: true, message: 'Loading' }, 'Loading'],
  [
    'add',
    { ok: false },
    { ok: false, message: 'Any of its steps may have run.' },
    'Any of its steps may have run.',
  ],
])('%s expecting %j of %j got %s', async ([tool, expected, envelope, got]) => {
  const { state, failure } = await run({ steps: [{ tool, expect: expected }] }, envelope);
  expect([state, failure?.got]).toEqual([got ? 'failed' : 'passed', got]);
});

test('a plan stops at its first failure, which has the line of its expectation', async () => {
  const text =
    '{ "steps": [{ "gherkin": "Given" }, { "tool": "list",\n"expect": { "list": {\n"length": 3 } } }, { "tool": "read" }] }';
  const { steps, calls, failure } = await run(text, ROWS);
  expect(steps.map(({ state }) => state)).toEqual(['passed', 'failed', 'waiting']);
  expect(calls).toHaveLength(1);
  expect(failure).toMatchObject({ position: { line: 3 }, expected: 'list has 3 items', got: '2 items' });
});

test('a unique value is the same within a run, its shared plans included, and new in the next', async () => {
  const add = { tool: 'add', params: { title: 'A {{unique}}' }, expect: { value: 'A {{ unique }}' } };
  const titles = async () => {
    const echo = ({ args }) => ({ ok: true, value: args.title });
    const { state, calls } = await run({ before: 's', steps: [add] }, echo, {
      others: { s: { steps: [add] } },
    });
    expect(state).toBe('passed');
    return calls.map(({ args }) => args.title);
  };
  const [first, second] = await titles();
  expect(first).toMatch(/^A [a-z]{9}$/);
  expect(second).toBe(first);
  expect(await titles()).not.toContain(first);
});

test('a result becomes an argument or part of a path, and stays text', async () => {
  const steps = [
    { id: 'l', tool: 'list' },
    { tool: 'add', params: { title: '{{steps.l.items.-1.title}} {{braces}}unique}}', tags: [5] } },
    { open: '/items/{{steps.l.items.0.title}}' },
    { open: 'Home' },
  ];
  const { calls } = await run({ steps }, { ok: true, items: [{ title: 'a/b?' }, { title: '{{unique}}' }] });
  expect(calls.slice(1)).toMatchObject([
    { args: { title: '{{unique}} {{unique}}', tags: ['5'] } },
    '/items/a%2Fb%3F',
    { view: { name: 'Home' } },
  ]);
});

test('a result that is not there fails the step that needs it, before its call', async () => {
  const later = { tool: 'list', expect: { list: { excludes: { title: '{{steps.l.items.5.title}}' } } } };
  const { calls, failure } = await run({ steps: [{ id: 'l', tool: 'list' }, later] }, ROWS);
  expect(calls).toHaveLength(1);
  expect(failure.got).toBe('that step returned nothing for {{steps.l.items.5.title}}');
});

test('what is given fills the params that a step leaves out, and null keeps one out', async () => {
  const steps = [undefined, { password: null }, { user: 'b', password: '{{secret.other}}' }].map(
    (params) => ({ tool: 'sign_in', params }),
  );
  const given = { secrets: { password: 'hunter2', other: 'hunter3' }, params: { user: ['a'] } };
  const { calls } = await run({ steps }, { ok: true }, given);
  expect(calls.map(({ args, secrets }) => [args, secrets])).toEqual([
    [{ user: 'a', password: 'hunter2' }, ['password']],
    [{ user: 'a' }, []],
    [{ user: 'b', password: 'hunter3' }, ['password']],
  ]);
  expect(needsOf(planOf({ steps }), ir).map(({ name }) => name)).toEqual(['user', 'user', 'other']);
  expect(uncalledTools([planOf({ steps })], ir)).toEqual(['add', 'list', 'read']);
});

test.for([
  [{}, { password: 'hunter2!x' }],
  [{ password: 'hunter2!x' }, {}],
])(
  'a secret that a later result shows is masked, also where the text is clipped',
  async ([params, secrets]) => {
    const steps = [
      { tool: 'sign_in', params },
      { tool: 'add', expect: { value: 'x' } },
    ];
    const value = `${'-'.repeat(294)}hunter2!x`;
    const { failure } = await run({ steps }, { ok: true, value, message: 'hunter2!x' }, { secrets });
    expect(JSON.stringify(failure)).toContain('•••');
    expect(JSON.stringify(failure)).not.toContain('hunt');
  },
);

test('a call that is cancelled is not the failure that a step expects', async () => {
  const stop = new AbortController();
  const plan = { steps: [{ tool: 'list', expect: { ok: false } }] };
  const { state } = await run(plan, () => (stop.abort(), { ok: false }), { signal: stop.signal });
  expect(state).toBe('stopped');
});
