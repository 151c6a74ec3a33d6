import { describe, expect, it } from 'vitest';
import { compile } from '../../../compiler/compile';
import { definitionAt, namesAt } from './names';

const CORPUS = `version: 1
signals:
  - { name: cart.open, ref: Cart }
components:
  - name: Cart
    selector: aside
    children:
      - { name: Label, selector: h2, properties: [{ name: words, extract: text }] }
views:
  - name: Shop
    route: /
    components:
      - name: Row
        selector: li
        properties:
          - { name: title, extract: text }
        children:
          - { name: Label, selector: b }
  - name: Help
    route: /help
    components:
      - { name: Topic, selector: h1 }
`;
const TOOLS = `tools:
  - name: first
    params: [{ name: other }]
    steps:
      - click: { query: Cart Label, then: cart.open }
  - ensure_view: Shop
    name: second
    params:
      - { name: wanted, type: string, required: true }
    steps:
      - fill:
          query: Row[title="{{wanted}}"] Label
          value: 'x {{wanted}}'
    returns:
      list:
        rows: Row
        fields: { query: title }
  - name: third
    params: [{ name: ids, list: true }]
    steps:
      - for_each:
          in: '{{ids}}'
          as: id
          steps:
            - choose: { query: Cart, value: 'y {{id}}', if: { absent: Topic } }
            - click: { query: Row, keys: [Shift], more: { scroll: Cart } }
    returns:
      object:
        heading: { query: Cart Label, property: words }
        rows:
          rows: Row
          fields: { name: title }
journeys:
  - name: both
    steps: [first, { tool: second }]
`;
const file = '.sightkick/tools.yaml';
const compilation = compile({ [file]: TOOLS, '.sightmap/app.yaml': CORPUS }, 'app');
const end = (text, before) => text.indexOf(before) + before.length;

describe('namesAt', () => {
  it.each([
    ['ensure_view: ', ['Shop', 'Help']],
    ['then: ', ['cart.open']],
    ['click: { query: ', ['Cart', 'Label', 'Row', 'Topic']],
    ['rows: ', ['Cart', 'Label', 'Row']],
    ['Row[', ['title']],
    ['title="{{', ['wanted']],
    ["'x {{wa", ['wanted']],
    ['fields: { query: ', ['title']],
    ['{ tool: ', ['first', 'second', 'third']],
    ['steps: [', ['first', 'second', 'third']],
    ["'y {{", ['id', 'ids']],
    ['absent: ', ['Cart', 'Label', 'Row', 'Topic']],
    ['keys: [', ['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift']],
    ['more: { ', ['scroll', 'click']],
    ['Label, property: ', ['words']],
    ['fields: { name: ', ['title']],
    ['type: ', ['string', 'number', 'boolean', 'enum', 'path', 'file']],
    ['required: ', ['true', 'false']],
    ['      list:\n        ', ['rows', 'fields', 'more', 'limit']],
    ['Row[title="', []],
  ])('after %j offers %j', (before, expected) => {
    const choices = namesAt(TOOLS.slice(0, end(TOOLS, before)), { file, compilation });
    expect((choices?.names ?? []).map(({ label }) => label).sort()).toEqual(expected.sort());
  });

  it('knows the keys of a corpus', () => {
    const { names } = namesAt(CORPUS.slice(0, end(CORPUS, 'h2') - 12), {
      file: '.sightmap/app.yaml',
      compilation,
    });
    expect(names.map(({ label }) => label)).toEqual(expect.arrayContaining(['selector', 'children', '$ref']));
  });
});

describe('definitionAt', () => {
  it.each([
    ['Cart La', '.sightmap/app.yaml:8'],
    ['"] La', '.sightmap/app.yaml:18'],
    ['Row[ti', '.sightmap/app.yaml:16'],
    ['view: Sh', '.sightmap/app.yaml:10'],
    ['then: cart', '.sightmap/app.yaml:3'],
    ['{{wan', `${file}:9`],
    ['[fir', `${file}:2`],
  ])('leads from %j to %s', (before, place) => {
    const found = definitionAt(TOOLS, end(TOOLS, before), { file, compilation });
    expect(`${found.file}:${found.line}`).toBe(place);
  });
});
