import { expect, it } from 'vitest';
import { yamlContext } from './yaml-context';

const HEAD =
  'tools:\n  - name: first\n    steps:\n      - click: { query: A }\n\n  # Second\n  - name: second\n';

it.each([
  ['    desc', 'tools', 'desc', 'key'],
  ['    ensure_view: Ho', 'tools.ensure_view', 'Ho', 'value'],
  ['    steps:\n      - ', 'tools.steps', '', 'either'],
  ['    steps:\n    - fi', 'tools.steps', 'fi', 'either'],
  [
    '    steps:\n      - fill:\n          query: Row[a="b, c"] De',
    'tools.steps.fill.query',
    'Row[a="b, c"] De',
    'value',
  ],
  [`    steps:\n      - fill: { query: 'Row[a="}"]', va`, 'tools.steps.fill', 'va', 'key'],
  [`    steps:\n      - fill: { value: '{{ti`, 'tools.steps.fill.value', '{{ti', 'value'],
  ['    steps:\n      - fill: {\n          query: A,\n          va', 'tools.steps.fill', 'va', 'key'],
  ['    steps: [click: { query: A }, { fill: { query: ', 'tools.steps.fill.query', '', 'value'],
])('places the cursor after %j', (tail, path, text, takes) => {
  expect(yamlContext(HEAD + tail)).toEqual({
    path: path.split('.'),
    text,
    entryLine: 7,
    takesKey: takes !== 'value',
    takesValue: takes !== 'key',
  });
});

it.each([
  '    # a comm',
  '    mode: live # a',
  '    description: |\n      Some te',
  "    description: 'done'",
])('offers nothing after %j', (tail) => expect(yamlContext(HEAD + tail)).toBeUndefined());

it('knows the top level', () => {
  expect(yamlContext(`${HEAD}jour`)).toMatchObject({ path: [], text: 'jour', takesKey: true });
});
