import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { kindOf } from './model-context';
import { installPolyfill } from './polyfill';

beforeEach(() => {
  class Document {}
  vi.stubGlobal('Document', Document);
  vi.stubGlobal('document', new Document());
  vi.stubGlobal('location', { origin: 'https://shop.test' });
  vi.stubGlobal('window', {});
});
afterEach(() => vi.unstubAllGlobals());

const tool = (name, execute = () => 'done') => ({ name, description: `The ${name} tool.`, execute });
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

function install() {
  installPolyfill(() => {});
  const context = document.modelContext;
  const events = [];
  for (const type of ['toolchange', 'toolactivated', 'toolcancel']) {
    context.addEventListener(type, ({ toolName }) => events.push(toolName ? `${type} ${toolName}` : type));
  }
  return { context, events, names: async () => (await context.getTools()).map(({ name }) => name) };
}

test('a context that is there is left alone', () => {
  const theirs = (Document.prototype.modelContext = {});
  installPolyfill(() => {});
  expect(document.modelContext).toBe(theirs);
});

test('a page may assign over it, which is reported once the assigning script has gone on', async () => {
  const onReplaced = vi.fn();
  installPolyfill(onReplaced);
  expect(kindOf(document.modelContext)).toBe('polyfill');
  const theirs = (document.modelContext = {});
  expect(document.modelContext).toBe(theirs);
  expect(onReplaced).not.toHaveBeenCalled();
  await nextTask();
  expect(onReplaced).toHaveBeenCalledOnce();
});

test('tools are listed by name, without their functions', async () => {
  const { context } = install();
  const extras = { title: 'Add', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } };
  await context.registerTool(tool('pay'));
  await context.registerTool({ ...tool('add'), ...extras });
  const place = { origin: 'https://shop.test', window, source: window };
  expect(await context.getTools()).toEqual([
    { name: 'add', description: 'The add tool.', ...extras, ...place },
    { name: 'pay', description: 'The pay tool.', title: '', ...place },
  ]);
});

test.for([
  [tool('taken'), 'InvalidStateError', 'Duplicate tool name'],
  [tool('a b'), 'InvalidStateError', 'Invalid tool name'],
  [{ ...tool('a'), description: '' }, 'InvalidStateError', 'Description is required'],
  [tool('a', 'text'), 'TypeError', 'A tool needs a name and an execute function'],
  [tool(undefined), 'TypeError', 'A tool needs a name and an execute function'],
])('a bad registration is refused (%#)', async ([definition, name, message]) => {
  const { context, names } = install();
  await context.registerTool(tool('taken'));
  await expect(context.registerTool(definition)).rejects.toMatchObject({ name, message });
  expect(await names()).toEqual(['taken']);
});

test('a signal unregisters its tool, and each change is announced', async () => {
  const { context, events, names } = install();
  context.ontoolchange = vi.fn();
  const registration = new AbortController();
  await context.registerTool(tool('a'), { signal: registration.signal });
  registration.abort('over');
  await expect(context.registerTool(tool('b'), { signal: registration.signal })).rejects.toBe('over');
  expect(await names()).toEqual([]);
  expect(events).toEqual(['toolchange', 'toolchange']);
  expect(context.ontoolchange).toHaveBeenCalledTimes(2);
});

test.for([
  [{ n: 1 }, '{"n":1}'],
  ['{"n": 1}', '{"n":1}'],
  [undefined, '{}'],
])('the arguments %j arrive as an object', async ([args, echoed]) => {
  const { context, events } = install();
  await context.registerTool(tool('echo', (input) => input));
  expect(await context.executeTool({ name: 'echo' }, args)).toBe(echoed);
  expect(events).toEqual(['toolchange', 'toolactivated echo']);
});

test.for([
  ['text', 'text'],
  ['', 'Operation succeeded'],
  [0, '0'],
  [null, 'null'],
  [undefined, 'undefined'],
])('the result %j is given as %j', async ([result, text]) => {
  const { context } = install();
  await context.registerTool(tool('a', async () => result));
  expect(await context.executeTool({ name: 'a' })).toBe(text);
});

test('a call rejects for an unknown tool, for bad JSON, and with what its tool throws', async () => {
  const { context } = install();
  await context.registerTool(
    tool('a', () => {
      throw new RangeError('too many');
    }),
  );
  await expect(context.executeTool({ name: 'b' })).rejects.toMatchObject({
    name: 'UnknownError',
    message: 'unknown tool "b"',
  });
  await expect(context.executeTool({ name: 'a' }, '{')).rejects.toThrow(SyntaxError);
  await expect(context.executeTool({ name: 'a' })).rejects.toThrow('too many');
});

test('a tool that unregisters while it runs still answers', async () => {
  const { context, names } = install();
  const registration = new AbortController();
  async function leave() {
    registration.abort();
    await nextTask();
    return 'left';
  }
  await context.registerTool(tool('leave', leave), { signal: registration.signal });
  expect(await context.executeTool({ name: 'leave' })).toBe('left');
  expect(await names()).toEqual([]);
});

test('a cancelled call rejects at once and tells its tool, and one cancelled beforehand never starts', async () => {
  const { context, events } = install();
  const execute = vi.fn(() => new Promise(() => {}));
  await context.registerTool(tool('hang', execute));
  const caller = new AbortController();
  const call = () => context.executeTool({ name: 'hang' }, {}, { signal: caller.signal });
  const running = call();
  await nextTask();
  caller.abort('enough');
  await expect(running).rejects.toBe('enough');
  await expect(call()).rejects.toBe('enough');
  expect(execute.mock.calls.map(([, { signal }]) => signal.aborted)).toEqual([true]);
  expect(events).toEqual(['toolchange', 'toolactivated hang', 'toolcancel hang']);
});

test('a signal that aborts after its call has ended cancels nothing', async () => {
  const { context, events } = install();
  await context.registerTool(tool('a'));
  const caller = new AbortController();
  await context.executeTool({ name: 'a' }, {}, { signal: caller.signal });
  await nextTask();
  caller.abort();
  await nextTask();
  expect(events).toEqual(['toolchange', 'toolactivated a']);
});
