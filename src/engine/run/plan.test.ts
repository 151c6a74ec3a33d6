import { expect, test } from 'vitest';
import { build, oneTool } from '../../compiler/testing/project';
import { checkArguments } from './arguments';
import { movesFrom, planOf, stepsLeft } from './plan';

const loop = (list, steps) => `{ for_each: { in: '{{${list}}}', as: ${list}1, steps: [${steps}] } }`;
const pick = (list) => `{ click: { query: 'Product[title^="{{${list}1}}"]' } }`;
const WAIT = '{ wait_for: { query: Toast } }';
const toolWith = (steps) =>
  build(oneTool(`params: [{ name: a, list: true }, { name: b, list: true }], steps: [${steps}]`)).ir.tools[0];
const many = (length) => Array.from({ length }, String);

test.for([
  [{ a: 'x' }, 'argument "a" must be a list'],
  [{ a: ['x', null] }, 'argument "a[1]" must be a string'],
  [{ a: many(10_001) }, 'at most 10000 items'],
  [{ a: many(400), b: many(400) }, 'more than 100000 steps'],
  [{ a: ['x'], b: ['y', ' '] }, 'argument "b" is empty'],
])('lists are refused before the run: %#', ([args, message]) => {
  expect(() => checkArguments(toolWith(loop('a', loop('b', pick('b')))), args)).toThrow(message);
});

test('a step looks no further ahead in a long loop than in a short one', () => {
  const tool = toolWith(`${loop('a', pick('a'))}, ${WAIT}`);
  const plan = planOf(tool, { a: many(1000) });
  const opsFrom = (at) => movesFrom(plan, at).map(({ step }) => step.op);
  expect(opsFrom(2)).toEqual(['click']);
  expect(opsFrom(plan.end - 2)).toEqual(['waitFor']);
});

test("a loop's earlier steps are still to come", () => {
  const tool = toolWith(`${WAIT}, ${loop('a', `${pick('a')}, ${WAIT}`)}, ${WAIT}`);
  const opsLeft = (next) => stepsLeft(tool, { args: { a: ['x', 'y'] }, next }).map(({ op }) => op);
  expect(opsLeft(3)).toEqual(['forEach', 'click', 'waitFor', 'waitFor']);
  expect(opsLeft(8)).toEqual(['waitFor']);
  expect(opsLeft(9)).toEqual([]);
});
