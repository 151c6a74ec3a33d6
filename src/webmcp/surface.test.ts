/** No Chromium that the tests can get is as new as 159 and 160, so these stand in for it, by its release notes. */
import { afterEach, expect, test, vi } from 'vitest';
import { describeTool } from './model-context';
import { delayAgentsUntil } from './readiness';
import { DirectSurface } from './surface';

afterEach(() => vi.unstubAllGlobals());

/** Its members are on its prototype, so it spreads to nothing. */
class Tool {
  #parts;
  constructor(parts) {
    this.#parts = parts;
  }
  static {
    for (const key of [
      'name',
      'description',
      'inputSchema',
      'outputSchema',
      'annotations',
      'source',
      'execute',
    ]) {
      Object.defineProperty(this.prototype, key, {
        get() {
          return this.#parts[key] ?? null;
        },
      });
    }
  }
}

function chrome160(...framed) {
  const tools = framed.map((tool) => new Tool({ ...tool, source: {} }));
  const context = Object.assign(new EventTarget(), {
    registerTool: async (tool) => void tools.push(new Tool({ ...tool, source: window })),
    getTools: async () => tools,
    async executeTool(tool, input) {
      if (!(tool instanceof Tool) || typeof input !== 'object') throw new TypeError('Bad arguments');
      return JSON.stringify(await tool.execute(JSON.parse(JSON.stringify(input))));
    },
    waitForToolsUntil: vi.fn(),
  });
  vi.stubGlobal('window', {});
  vi.stubGlobal('addEventListener', () => {});
  vi.stubGlobal('document', Object.assign(new EventTarget(), { modelContext: context }));
  return context;
}

const REMOVE = {
  name: 'remove',
  effect: 'destructive',
  inputSchema: { type: 'object', properties: {} },
  steps: [],
  returns: { kind: 'value', query: { parts: [] } },
};

test("a tool has its hints and output schema, and goes before a frame's of the same name", async () => {
  chrome160({ name: 'remove', description: 'Framed.', execute: () => 'framed' });
  const surface = new DirectSurface({ execute: async (_, args) => args });
  await surface.register(describeTool(REMOVE), new AbortController().signal);
  expect(await surface.list()).toEqual([
    {
      name: 'remove',
      description: 'remove',
      inputSchema: REMOVE.inputSchema,
      outputSchema: expect.objectContaining({ required: ['ok'] }),
      annotations: { readOnlyHint: false, untrustedContentHint: true, consequentialHint: true },
    },
    { name: 'remove', description: 'Framed.', frame: expect.any(Number) },
  ]);
  expect(await surface.call('remove', { toString: 'text' })).toBe('{"toString":"text"}');
});

test("the browser's agent is asked to wait until the tools are registered", async () => {
  const { waitForToolsUntil } = chrome160();
  let finish;
  delayAgentsUntil(new Promise((resolve) => (finish = resolve)));
  const isOver = vi.fn();
  const waiting = waitForToolsUntil.mock.calls[0][0].then(isOver);
  await new Promise(setImmediate);
  expect(isOver).not.toHaveBeenCalled();
  finish();
  await waiting;
});

test('a list that comes once the document has been replaced is not taken for its tools', async () => {
  const context = chrome160();
  const listeners = {};
  vi.stubGlobal('addEventListener', (type, listener) => (listeners[type] = listener));
  context.getTools = vi.fn(async () => [new Tool({ name: 'of_the_next_page', source: window })]);
  const listing = new DirectSurface({}).list();
  listeners.pageswap({ type: 'pageswap', isTrusted: true });
  expect(await listing).toEqual([]);
  expect(context.getTools).toHaveBeenCalledOnce();
});

test('a tool that goes while the list is on its way is not in it', async () => {
  const context = chrome160();
  const surface = new DirectSurface({});
  const registration = new AbortController();
  await surface.register(describeTool(REMOVE), registration.signal);
  const listing = surface.list();
  context.getTools = async () => [];
  registration.abort();
  expect(await listing).toEqual([]);
});
