import { expect, test } from 'vitest';
import { compile } from '../../compiler/compile';
import { explanationOf, outlineOf } from './outline';
import { firstSentence } from './sentence';

const { ir, info } = compile(
  {
    '.sightmap/app.yaml': `
version: 1
views:
  - name: Home
    route: /
    components: [{ name: Row, selector: li, properties: [{ name: title, extract: text }] }]
  - { name: Help, route: /help }`,
    '.sightkick/tools.yaml': `
tools:
  - name: rows
    description: Read the rows. All of them.
    ensure_view: Home
    returns: { list: { rows: Row, fields: { title: title } } }
  - name: pick
    ensure_view: Home
    params: [{ name: size, type: enum, values: [S, L], required: true }]
    steps: [{ click: { query: 'Row[title={{size}}]' } }]
  - { name: help, steps: [{ navigate: { view: Help } }] }
journeys:
  - { name: choose, description: Choose a row., steps: [rows, { tool: pick, reason: Pick one }] }`,
  },
  'shop',
);
const explain = (selection) => explanationOf(ir, info, { journeys: [], views: [], tools: [], ...selection });

test('an outline counts and summarises', () => {
  expect(outlineOf(ir, info)).toEqual({
    name: 'shop',
    totals: { tools: 3, journeys: 1, views: 2 },
    journeys: [{ name: 'choose', description: 'Choose a row.', steps: ['rows', 'pick'] }],
    views: [
      { name: 'Home', route: '/', tools: 2 },
      { name: 'Help', route: '/help', tools: 0 },
    ],
    tools: [
      { name: 'rows', summary: 'Read the rows.', view: 'Home', route: '/' },
      { name: 'pick', summary: '', view: 'Home', route: '/' },
      { name: 'help', summary: '' },
    ],
  });
});

test('an explanation is the union of its selection, flags first', () => {
  expect(explain({ tools: ['help', 'pick'], journeys: ['choose'] }).tools).toMatchObject([
    { name: 'rows', mode: 'live', returns: { kind: 'list', key: 'items', fields: ['title'] } },
    { name: 'pick', params: [{ name: 'size', type: 'enum', required: true, values: ['S', 'L'] }] },
    { name: 'help', params: [] },
  ]);
});

test('an unknown name or an empty selection is an error', () => {
  expect(() => explain({ journeys: ['buy'] })).toThrow('unknown journey "buy". Available: choose');
  expect(() => explain({ views: ['Help'] })).toThrow('no tool is selected');
});

test.each([
  ['Go to v1.2,\n  e.g. now! Then stop.', 'Go to v1.2, e.g. now!'],
  ['No full stop', 'No full stop'],
  ['😀'.repeat(141), `${'😀'.repeat(140)}…`],
])('the first sentence of %j', (description, summary) => {
  expect(firstSentence(description)).toBe(summary);
});
