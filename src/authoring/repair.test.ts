import { expect, it } from 'vitest';
import { compile } from '../compiler/compile';
import { withRepair } from './repair';

const SHARED = `version: 1
definitions:
  - name: Search
    selector: form
    children:
      - $ref: Box
  - { name: Box, selector: input }
`;

function repaired(components, name, path = '/a') {
  const views = `version: 1\nviews:\n  - name: A\n    route: /a\n    components:${components}\n  - { name: B, route: /b, components: [{ $ref: Search }] }\n`;
  const files = {
    '.sightkick/tools.yaml': 'tools: []',
    '.sightmap/shared.yaml': SHARED,
    '.sightmap/views.yaml': views,
  };
  const index = compile(files, 'app').index();
  const component = index.components.find((one) => one.view === 'A' && one.name === name);
  const after = withRepair(files, index, component, { selector: '.new' }, `https://app.test${path}`);
  expect(after['.sightmap/shared.yaml']).toBe(SHARED);
  return compile(after, 'app')
    .index()
    .components.map(({ view, locators }) => `${view}: ${locators}`);
}

it.each(['\n      - $ref: Search # shared', '\n      - { $ref: Search }', ' [{ $ref: Search }]'])(
  'repairing a component that %j brings spares its other uses',
  (components) => {
    expect(repaired(components, 'Search')).toEqual(['A: .new', 'A: .new input', 'B: form', 'B: form input']);
    expect(repaired(components, 'Box')).toEqual(['A: form', 'A: form .new', 'B: form', 'B: form input']);
  },
);

it('a component that is repaired on another page still matches on its own', () => {
  expect(repaired(' [{ $ref: Search }]', 'Search', '/next').slice(0, 2)).toEqual([
    'A: .new,form',
    'A: .new input,form input',
  ]);
});
