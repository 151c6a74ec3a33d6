import { afterEach, expect, test, vi } from 'vitest';
import { describeTool, kindOf, modelContext } from './model-context';

afterEach(() => vi.unstubAllGlobals());

const inputSchema = { type: 'object', properties: { q: { type: 'string' } } };
const query = { parts: [{ locators: ['p'] }] };
const tool = (keys) => ({ name: 'find', mode: 'live', inputSchema, steps: [], ...keys });

test("the context is the document's current one", () => {
  vi.stubGlobal('document', {});
  expect(modelContext()).toBeUndefined();
  document.modelContext = new EventTarget();
  expect(modelContext()).toBe(document.modelContext);
});

test("a context is ours, the browser's or the page's", () => {
  const getTools = async () => [];
  const native = Object.assign(async () => [], { toString: () => 'function getTools() { [native code] }' });
  expect(kindOf({ __sightkickPolyfill: true, getTools })).toBe('polyfill');
  expect(kindOf({ getTools: native })).toBe('native');
  expect(kindOf({ getTools })).toBe('page-polyfill');
  // A bound function prints as native code too, but with no name.
  expect(kindOf({ getTools: getTools.bind(null) })).toBe('page-polyfill');
  expect(kindOf({})).toBe('page-polyfill');
});

test('a description shows nothing of how the tool works', () => {
  expect(
    describeTool(tool({ description: 'Finds.', steps: [{ op: 'click', query }], secrets: ['q'] })),
  ).toEqual({
    name: 'find',
    description: 'Finds.',
    inputSchema,
    annotations: { readOnlyHint: false, untrustedContentHint: false },
  });
});

test('a tool with no description is described by its name', () => {
  expect(describeTool(tool({ description: '' })).description).toBe('find');
});

test.for([
  ['only waits', { steps: [{ op: 'waitFor', query }] }, true, false],
  ['loads a page', { steps: [{ op: 'goto', url: '/' }] }, false, false],
  ['reads the page', { returns: { kind: 'list', query } }, true, true],
  ['returns nothing from the page', { returns: { kind: 'value' } }, true, false],
  ["fails with the page's words", { steps: [{ op: 'click', query }], failOn: { query } }, false, true],
])('the hints of a tool that %s', ([, keys, readOnlyHint, untrustedContentHint]) => {
  expect(describeTool(tool(keys)).annotations).toEqual({ readOnlyHint, untrustedContentHint });
});

test('one tool always gets the same object, which the registry need not compare', () => {
  const one = tool();
  expect(describeTool(one)).toBe(describeTool(one));
});
