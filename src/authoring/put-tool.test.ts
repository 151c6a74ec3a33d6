import { expect, test } from 'vitest';
import { compile } from '../compiler/compile';
import { withTool } from './put-tool';

const FILE = '.sightkick/tools.yaml';
const TOOL = 'name: go\ndescription: |\n  Go.\nsteps: # to the top\n  - goto: { url: /007 }\n';

function put(layer, tool = TOOL) {
  const files = { [FILE]: layer, '.sightmap/a.yaml': 'version: 1' };
  const written = withTool(files, compile(files, 'app'), tool).files;
  expect(compile(written, 'app').ir.tools.find(({ name }) => name === 'go').steps[0].url).toBe('/007');
  return written[FILE];
}

test('a tool is replaced where it stands, and every other byte stays', () => {
  const layer = (tool) =>
    `tools:\r\n  # first\r\n  - ${tool}\r\n\r\n  # second\r\n  - { name: b, steps: [goto: { url: / }] }\r\n`;
  expect(put(layer('name: go\r\n    steps:\r\n      - goto: { url: / }'))).toBe(
    layer(TOOL.trimEnd().replaceAll('\n', '\r\n    ')),
  );
});

test('a new tool goes into any kind of list, however it is given', () => {
  const listed = `  - ${TOOL.trimEnd().replaceAll('\n', '\n    ')}\n`;
  for (const tool of [TOOL, listed, `tools:\n${listed}`])
    expect(put('tools: []\n', tool)).toBe(`tools:\n${listed}`);
  expect(put('tools: [{ name: b, steps: [goto: { url: / }] }]\n')).toContain('{ name: b,');
});

test.for(['', 'name: [', '- name: a\n- name: b', 'description: x'])('%j is no tool', (text) =>
  expect(() => put('tools: []', text)).toThrow(/give one tool|not valid YAML/),
);
