import { expect, test } from 'vitest';
import { build, oneTool } from '../../compiler/testing/project';
import { targetsOf } from './targets';

test('every query of a tool is checked, each with its own place in the source', () => {
  const { ir, index } = build(
    oneTool(`params: [{ name: ids, list: true }],
      steps: [{ for_each: { in: '{{ids}}', as: id, steps: [{ drag: { query: 'Product[sku="{{id}}"]', to: Line } }] } },
        { click: { query: Buy, if: { absent: Toast }, more: { scroll: Search } } }],
      on_fail: [{ click: { query: Title } }],
      returns: { object: { note: { query: Toast, property: message },
        all: { rows: Product, more: { click: Buy }, fields: { name: { query: Title, property: text } } } } }`),
  );
  const targets = targetsOf(ir.tools[0], index().queries);
  expect(targets.map(({ place, use, components }) => `${place}: ${components.at(-1).name}, ${use}`)).toEqual([
    'step 2, drag: Product, action',
    'step 2, drag › to: Line, action',
    'step 3, click › if: Toast, optional',
    'step 3, click: Buy, optional',
    'step 3, click › more: Search, wait',
    'step 4, click: Title, optional',
    'returns › note: Toast, value',
    'returns › all: Product, list',
    'paging › all: Buy, optional',
    'returns › all › name: Title, list',
  ]);
});
