import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { appendItem, pathAt, setValue } from './yaml-edit';

const LAYOUTS = {
  'a block list': 'tools:\n  - name: a # first\n# end\nother: 1\n',
  'a list that is not indented': 'tools:\n- name: a\nother: 1',
  'a block scalar at the end':
    'tools:\n    -   name: a\n        description: |\n            Two\n            lines\n\nother: 1\n',
  'an empty value at the end': 'tools:\n  - name: a\n    description:\nother: 1\n',
  'Windows line ends and a BOM': '\ufeffother: 1\r\ntools:\r\n  - name: a # first\r\n',
  'a missing list after a BOM': '\ufeffother: 1\r\n',
  'a flow list': 'tools: [{ name: a }, ] # few\nother: 1\n',
  'an empty flow list': 'tools: [] # none yet\nother: 1\n',
  'an empty value': 'tools: # none yet\nother: 1\n',
  'a null': 'tools: ~\nother: 1\n',
  'no list': '---\nother: 1 # one\n# end\n',
  'a flow mapping': '{ other: 1 }\n',
  JSON: '{\n  "other": 1,\n  "tools": []\n}\n',
};

describe.each(Object.entries(LAYOUTS))('appending to %s', (_, text) => {
  test('keeps any text as text, and all that was there', () => {
    const awkward = fc.constantFrom(
      'a: b',
      '# c',
      '{{d}}',
      '\n',
      "'",
      '"',
      '- ',
      '007',
      'null',
      ', ]',
      '\t',
      '\u2028',
    );
    const anyText = fc.array(fc.oneof(awkward, fc.string({ unit: 'binary' }))).map((parts) => parts.join(''));
    const property = fc.property(anyText, (name) => {
      const item = { name, values: [name], steps: [{ fill: { value: name } }] };
      const changed = appendItem(text, [], 'tools', item);
      const before = parse(text);
      expect(parse(changed)).toEqual({ ...before, tools: [...(before.tools ?? []), item] });
      for (const comment of text.match(/# .*/g) ?? []) expect(changed).toContain(comment);
      if (text.includes('\r\n')) expect(changed).not.toMatch(/[^\r]\n/);
    });
    fc.assert(property, { seed: 7, numRuns: 40 });
  });
});

test('a list that is an alias is refused', () => {
  expect(() => appendItem('a: &a []\ntools: *a\n', [], 'tools', {})).toThrow('written out in place');
});

test('a position leads to the mapping around it', () => {
  const text = 'views:\n  - name: A\n    components:\n      - { name: B }\n      - name: C\n';
  expect(pathAt(text, text.indexOf('A'))).toEqual(['views', 0]);
  expect(pathAt(text, text.indexOf('C'))).toEqual(['views', 0, 'components', 1]);
});

test.each([
  ['name: A\nselector: old # why\n', '#new', "name: A\nselector: '#new' # why\n"],
  ['selector:\n  - a\n  - b\nname: A\n', '.c', 'selector: .c\nname: A\n'],
  ['selector: >\n  a\nname: A\n', '.c', 'selector: .c\nname: A\n'],
  ['{ name: A, selector: [a, b] }', 'a, b', "{ name: A, selector: 'a, b' }"],
  ['{ name: A }', '.c', '{ name: A, selector: .c }'],
  ['{ name: A, selector: a, b: 1 }', undefined, '{ name: A, b: 1 }'],
  ['name: A # one\nselector: a\nb: 1\n', undefined, 'name: A # one\nb: 1\n'],
  ['selector: a\nname: A\n', undefined, 'name: A\n'],
])('setting a value in %j', (text, value, changed) => {
  expect(setValue(text, [], 'selector', value)).toBe(changed);
});
