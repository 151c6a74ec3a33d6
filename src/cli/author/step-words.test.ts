import { expect, test } from 'vitest';
import { readSteps } from './step-words';

test.for([
  ['click a12', 'click', { query: 'a12' }],
  ['fill a3 = a = b ', 'fill', { query: 'a3', value: 'a = b ' }],
  ['fill a3 Buy milk', 'fill', { query: 'a3', value: 'Buy milk' }],
  ['fill a3 = "say \\"hi\\""', 'fill', { query: 'a3', value: 'say "hi"' }],
  ['fill a3 = "a" or "b"', 'fill', { query: 'a3', value: '"a" or "b"' }],
  ['fill Note =', 'fill', { query: 'Note', value: '' }],
  ['fill Row[t="a] = b"][n=1] Note = x\ny', 'fill', { query: 'Row[t="a] = b"][n=1] Note', value: 'x\ny' }],
  ['drag a1 = Lane[name=Done]', 'drag', { query: 'a1', to: 'Lane[name=Done]' }],
  ['goto /a?b=c', 'goto', { url: '/a?b=c' }],
  ['- fill: {query: a1, value: 007, timeout_ms: 9}', 'fill', { query: 'a1', value: '007', timeout_ms: 9 }],
  ['{"click": {"query": "a1", "count": 2}}', 'click', { query: 'a1', count: 2 }],
])('%j is read', ([text, op, body]) => expect(readSteps([text])).toEqual([{ op, body }]));

test.for([
  ['click', 'must be one argument'],
  ['type a1 hunter2', 'must begin with one of'],
  ['fill Password hunter2', "must be written as 'fill a12 = VALUE'"],
  ['fill: {query: a1, value: hunter2', 'is not YAML for one step'],
  ['for_each: {in: hunter2}', 'must begin with one of'],
])('%j is refused, and not quoted', ([text, words]) => {
  expect(() => readSteps(['click a1', text])).toThrow(`step 2 ${words}`);
  expect(() => readSteps([text])).not.toThrow(/hunter2/);
});
