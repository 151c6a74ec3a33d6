import { expect, test } from 'vitest';
import { PLAN_FILES } from '../../compiler/testing/plans';
import { loadProject } from '../project/load';
import { scratchFolder } from '../testing/folder';
import { loadSuite, splitWords } from './suite';

const PLAN = '{ "steps": [{ "tool": "list" }] }';

async function suiteOf(words, more = {}) {
  const { path, write } = scratchFolder();
  const files = {
    ...PLAN_FILES,
    '.sightkick/plans/a.plan.json': PLAN,
    '.sightkick/plans/admin/b.plan.json': PLAN,
    'plans/c.plan.json': `\uFEFF${PLAN}\r\n`,
    'plans/terraform.plan.json': '{ "format_version": "1.2" }',
    'elsewhere/d.plan.json': '{ "before": "a", "steps": [{ "tool": "list" }] }',
    ...more,
  };
  for (const [file, text] of Object.entries(files)) write(file, text);
  const { target, wanted } = splitWords(words.map((word) => word.replace('APP', path())));
  const { chosen, diagnostics } = await loadSuite(target, await loadProject(target), wanted);
  return [chosen.map(({ name }) => name), diagnostics.map(({ severity, code }) => `${severity} ${code}`)];
}

test.for([
  [['APP'], ['a', 'admin/b', 'c'], ['warning plan.foreign']],
  [['APP/.sightkick', 'c', 'a.plan.json'], ['c', 'a'], []],
  [['APP', 'admin'], ['admin/b'], []],
  [['APP', 'plans/c.plan.json'], ['c'], []],
  [['APP/.sightkick/plans'], ['a', 'admin/b'], []],
  [['APP/elsewhere/d.plan.json'], ['d'], []],
])('%j means %j', async ([words, ...expected]) => expect(await suiteOf(words)).toEqual(expected));

test('an unknown plan is refused, and not passed over', async () => {
  await expect(suiteOf(['APP', 'a', 'admin/d'])).rejects.toThrow('did you mean admin/b?');
});

test.for([
  ['{ oops', 'error plan.syntax'],
  [Buffer.from(`\uFEFF${PLAN}`, 'utf16le'), 'error file.encoding'],
])(
  'a file that may be a plan and cannot be read is an error, unless others were asked for',
  async ([text, error]) => {
    const more = { 'plans/e.plan.json': text };
    expect((await suiteOf(['APP'], more))[1]).toContain(error);
    expect(await suiteOf(['APP', 'a'], more)).toEqual([['a'], []]);
    expect(await suiteOf(['APP', 'e'], more)).toEqual([[], [error]]);
  },
);
