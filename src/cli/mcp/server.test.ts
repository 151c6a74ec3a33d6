import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LOOK_FIRST } from '../session/protocol';
import { Catalog } from './catalog';
import { createServer } from './server';

const ORIGIN = 'https://shop.test';
const click = { op: 'click', query: { parts: [] } };
const tool = (name, rest = {}) => ({
  name,
  mode: 'live',
  inputSchema: { type: 'object', properties: {} },
  steps: [],
  ...rest,
});
const onCart = { ensureView: { view: 'Cart', route: '/cart' } };

const SHOP = {
  id: 'shop',
  origins: [ORIGIN],
  info: { views: [], origins: [ORIGIN], journeys: [{ name: 'buy', steps: [{ tool: 'cart.add' }] }] },
  ir: {
    name: 'shop',
    views: [
      { name: 'Home', route: '/' },
      { name: 'Cart', route: '/cart' },
      { name: 'Order', route: '/orders/:id' },
    ],
    tools: [
      tool('cart.add', { steps: [click], ensureView: { view: 'Home', route: '/' } }),
      tool('cart.total', {
        ...onCart,
        description: 'The total.',
        returns: { kind: 'value', query: { parts: [] } },
      }),
      tool('cart.empty', { ...onCart, steps: [click], effect: 'destructive' }),
      tool('rate', { steps: [click], effect: 'write' }),
    ],
  },
};

async function connect({
  layers = [SHOP],
  narrowing = {},
  bindings = {},
  page = {},
  envelope = { ok: true },
} = {}) {
  const state = {
    url: `${ORIGIN}/`,
    origin: ORIGIN,
    connection: 'connected',
    offered: [],
    absent: [],
    warnings: [],
    ...page,
  };
  const session = {
    layers: async () => layers,
    page: vi.fn(async () => state),
    visit: vi.fn(async () => state),
    call: vi.fn(async () => ({ envelope, warnings: [] })),
    toolsDigest: async () => '',
    toolsChange: () => new Promise(() => {}),
  };
  const backend = { running: async () => session, reach: async () => session };
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createServer(
    backend,
    new Catalog(narrowing, bindings),
    { via: 'webmcp' },
    new AbortController().signal,
  ).connect(far);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(near);
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
  return { session, call, tools: Object.fromEntries(tools.map(({ name, ...rest }) => [name, rest])) };
}

test('a definition has the view, the hints and the output schema', async () => {
  const { tools } = await connect();
  expect(tools.cart_total).toEqual({
    description: 'The total. Needs view Cart.',
    inputSchema: { type: 'object', properties: {} },
    outputSchema: {
      type: 'object',
      properties: { ok: { type: 'boolean' }, value: { type: 'string' } },
      required: ['ok'],
    },
    annotations: { readOnlyHint: true },
  });
  expect([tools.cart_add, tools.rate, tools.cart_empty].map(({ annotations }) => annotations)).toEqual([
    { readOnlyHint: false },
    { readOnlyHint: false, destructiveHint: false },
    { readOnlyHint: false, destructiveHint: true },
  ]);
});

test.each([
  [{ journey: ['buy'] }, ['cart_add']],
  [{ view: ['Cart'] }, ['cart_total', 'cart_empty', 'rate']],
  [{ journey: ['buy'], view: ['Order'] }, ['cart_add', 'rate']],
])('%j narrows the list', async (narrowing, names) => {
  expect(Object.keys((await connect({ narrowing })).tools)).toEqual([...names, 'sightkick_open']);
});

test('guidance has the listed names, and a tool that is left out is neither suggested nor run', async () => {
  const guidance = ['cart.total', 'cart.add'].map((tool) => ({ tool, when: 'now' }));
  const { call, session } = await connect({
    narrowing: { view: ['Cart'] },
    envelope: { ok: true, guidance },
  });
  expect((await call('cart.empty')).guidance).toEqual([{ tool: 'cart_total', when: 'now' }]);
  expect((await call('cart.add')).message).toContain('unknown tool');
  expect(session.call.mock.calls).toMatchObject([[{ tool: 'cart.empty', layerId: 'shop' }]]);
});

test("a name that two layers and the page share reaches each, and only a layer's gets a secret", async () => {
  const inputSchema = { type: 'object', properties: { word: {} } };
  const layer = (id) => ({ ...SHOP, id, ir: { name: id, views: [], tools: [tool('say', { inputSchema })] } });
  const offered = [{ name: 'say', description: 'Own.', inputSchema }];
  const { call, session } = await connect({
    layers: [layer('a'), layer('b')],
    page: { offered },
    bindings: { word: 'w' },
  });
  for (const name of ['say', 'b_say', 'page_say']) await call(name);
  expect(session.call.mock.calls.map(([{ layerId, args }]) => [layerId, args])).toEqual([
    ['a', { word: 'w' }],
    ['b', { word: 'w' }],
    [null, {}],
  ]);
});

test('on another site, a tool does nothing', async () => {
  const { call, session } = await connect({
    page: { url: 'https://login.test/', origin: 'https://login.test' },
  });
  expect((await call('rate')).guidance).toEqual([
    { tool: 'sightkick_open', reason: `call it with {"url":"${ORIGIN}/"}`, when: 'now' },
  ]);
  expect(session.call).not.toHaveBeenCalled();
});

test('a view is opened where --url put the app, and a redirect away from it is a failure', async () => {
  const info = { ...SHOP.info, views: [{ name: 'Order', url: `${ORIGIN}/orders/1` }] };
  const local = 'http://localhost:3000';
  const { call, session } = await connect({
    layers: [{ ...SHOP, info, origins: [ORIGIN, local] }],
    page: { url: `${local}/login`, origin: local },
  });
  expect(await call('sightkick_open', { view: 'Order', url: '' })).toMatchObject({
    ok: false,
    url: `${local}/login`,
  });
  expect(session.visit.mock.calls).toEqual([[`${local}/orders/1`]]);
});

test.each([
  [{}, 'give either'],
  [{ view: 'Cart', url: '/' }, 'give either'],
  [{ view: 7 }, 'give either'],
  [{ view: 'Basket' }, 'views: Home, Cart, Order'],
  [{ view: 'Order' }, 'a url that matches /orders/:id'],
  [{ url: 'cart' }, 'starts with /'],
])('sightkick_open refuses %j', async (args, cause) => {
  const { call } = await connect();
  expect(await call('sightkick_open', args)).toEqual({ ok: false, message: expect.stringContaining(cause) });
});

test('once the layers are known, a call is sent without a look at the page, and never twice', async () => {
  const { call, session } = await connect({ page: { layersDigest: 'a' } });
  await call('rate');
  session.page.mockClear();
  expect(await call('rate')).toEqual({ ok: true });
  expect(session.page).not.toHaveBeenCalled();

  session.call.mockClear().mockResolvedValueOnce({ envelope: { ok: false, message: 'no' }, warnings: [] });
  expect(await call('rate')).toEqual({ ok: false, message: 'no' });
  session.call.mockRejectedValueOnce(new Error('the browser has closed'));
  expect(await call('rate')).toEqual({ ok: false, message: 'the browser has closed' });
  expect(session.call).toHaveBeenCalledTimes(2);

  session.call.mockClear().mockRejectedValueOnce(new Error(LOOK_FIRST));
  expect(await call('rate')).toEqual({ ok: true });
  expect(session.call.mock.calls.map(([request]) => request.layersDigest)).toEqual(['a', undefined]);
});
