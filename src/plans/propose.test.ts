import { expect, test } from 'vitest';
import { compile } from '../compiler/compile';
import { checked, PLAN_FILES, planOf } from '../compiler/testing/plans';
import { MASK } from '../ir/secrets';
import { propose } from './propose';
import { runPlan } from './run-plan';
import { freePlanPath, writePlan } from './write-plan';

const { ir, info } = compile(PLAN_FILES, 'app');
const layer = { id: 'L', ir, info };

let count = 0;
const ran = (tool, args, result, more) => ({
  id: `run${count++}`,
  tool,
  layerId: 'L',
  args,
  secrets: [],
  trace: [],
  envelope: { ok: true, ...result },
  ...more,
});

function saved(runs, isTicked) {
  const proposal = propose(runs, layer);
  const all = [...proposal.steps, ...proposal.steps.flatMap(({ offers }) => offers), ...proposal.variables];
  const ticks = Object.fromEntries(all.filter((one) => isTicked?.(one)).map(({ key }) => [key, true]));
  const text = writePlan(proposal, { title: 'T', ticks });
  expect(checked(text).diagnostics).toEqual([]);
  return { text, steps: JSON.parse(text).steps, proposal };
}

const MILK = [
  ran('add', { title: 'Buy milk' }, { value: 'Buy milk' }),
  ran(
    'list',
    {},
    {
      items: [
        { title: 'Old', done: 'true' },
        { title: 'Buy milk', done: 'false' },
      ],
    },
  ),
];

test('what repeats an argument is ticked, and what the page made up is only expected to be there', () => {
  expect(saved([...MILK, ran('add', { title: 'x' }, { value: 'REF-81' })]).text).toBe(`{
  "version": 1,
  "scenario": { "name": "T" },
  "steps": [
    {
      "tool": "add",
      "params": { "title": "Buy milk" },
      "expect": { "value": { "equals": "Buy milk" } }
    },
    { "tool": "list", "expect": { "list": { "contains": { "title": "Buy milk" } } } },
    { "tool": "add", "params": { "title": "x" }, "expect": { "value": { "absent": false } } }
  ]
}
`);
});

test('with every expectation ticked, the plan passes on the same results', async () => {
  const runs = [
    ran('read', {}, { data: { title: '{{unique}}', votes: 0, notes: [{ text: 'a' }] } }),
    ...MILK,
    ran('add', { title: '{{{x}}', tags: ['Old'] }, { skipped: true, value: 'Has {{{x}}' }),
    ran('list', {}, { items: [{ title: 'Old' }, { title: 'Buy milk' }], truncated: true }),
    ran('add', { title: '' }, { ok: false, message: 'It is empty. Already run: step 1' }),
  ];
  const { text, steps } = saved(runs, (one) => !('text' in one));
  expect(steps[0]).toEqual({ open: '/items/1?tab=a' });
  expect(steps.at(-1).expect).toEqual({ ok: false, message: { contains: 'It is empty' } });
  const left = [...runs];
  const call = async ({ args }) => (expect(args).toEqual(left[0].args), left.shift().envelope);
  const result = await runPlan(planOf(text), { ir, secrets: {}, driver: { call, visit: async () => {} } });
  expect([result.state, left]).toEqual(['passed', []]);
});

test('an argument can be made unique, and one that a tool returned comes from that step', () => {
  const { steps } = saved(MILK, (one) => 'text' in one);
  expect(steps[0].params.title).toBe('Buy milk {{unique}}');
  expect(steps[1].expect.list.contains).toEqual({ title: 'Buy milk {{unique}}' });
  const linked = saved([
    ran('add', { title: 'a' }, { value: 'REF-81' }),
    ran('add', { title: 'REF-81' }, {}),
  ]);
  expect(linked.steps).toMatchObject([{ id: 'add_1' }, { params: { title: '{{steps.add_1.value}}' } }]);
});

test('no secret is written, whatever is ticked', () => {
  const { text, steps } = saved(
    [
      ran('sign_in', { user: 'ada', password: MASK }, { value: `Hello ${MASK}` }, { secrets: ['password'] }),
      ran('sign_in', { user: 'ada', password: 'hunter2' }, { value: '/in?token=hunter3' }),
      ran('sign_in', { user: 'ada' }, {}),
      ran('list', {}, { items: [{ title: 'a', token: 'hunter4' }] }),
    ],
    () => true,
  );
  expect(steps.slice(0, 3).map(({ params }) => params.password)).toEqual([
    '{{secret.password}}',
    '{{secret.password}}',
    null,
  ]);
  expect(text).not.toMatch(/hunter|•/);
});

test('a run that no step can stand for is named, and a failed one starts unticked', () => {
  const { proposal, steps } = saved([
    ran('list', {}, { items: [] }),
    ran('own', {}, {}, { layerId: undefined }),
    ran('list', {}, {}, { envelope: undefined }),
    ran('list', {}, { ok: false, message: 'No' }),
    ran('go_to_view', {}, {}, { layerId: '', trace: [{ op: 'navigate', target: 'Home' }] }),
  ]);
  expect(proposal.leftOut.map(({ tool }) => tool)).toEqual(['own', 'list']);
  expect(steps).toEqual([{ tool: 'list', expect: { list: { length: 0 } } }, { open: 'Home' }]);
});

test('a new plan takes no name that is in use', () => {
  expect(freePlanPath('../Add: a Task!', ['plans/Add-a-task.plan.json'])).toBe(
    '.sightkick/plans/add-a-task-2.plan.json',
  );
});
