import { readdirSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { layerFromFolder } from '../../../../e2e/support/layer';
import { secrecyOf } from '../../form/secrets';
import { scene, takes, tool } from '../testing/scene';
import { call, KEY, PROVIDER_NAMES, startModel, USAGE } from '../testing/scripted-model';

const TEXT = { type: 'string' };
const buy = () => tool('buy', 'write', takes({ item: TEXT, note: TEXT }, ['item']));

const LAYERS = [
  ...['flights', 'tasks'].map((name) => `examples/${name}`),
  ...readdirSync('e2e/apps', { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && readdirSync(`e2e/apps/${entry.name}`).includes('.sightkick'))
    .map(({ name }) => `e2e/apps/${name}`),
];

/** Schemas that pages do write, each of which some provider refuses as it stands. */
const AWKWARD = {
  'cart.add': { anyOf: [takes({ id: TEXT }, ['id']).schema, takes({ sku: TEXT }, ['sku']).schema] },
  cart_add: takes({ 'item[]': { type: 'array' }, size: { enum: ['', 'S'] }, n: { enum: [1, 2] } }).schema,
  '2go': takes({ at: { type: ['string', 'array', 'null'], description: 'Where' }, any: true }, ['gone'])
    .schema,
  ['long'.repeat(30)]: takes({ mode: { oneOf: [{ const: 'a', title: 'Air' }, { const: 1 }] } }).schema,
  tree: { $ref: '#/$defs/n', $defs: { n: takes({ kids: { items: { $ref: '#/$defs/n' } } }).schema } },
  pair: takes({
    at: { type: 'array', items: [{ type: 'number' }, TEXT] },
    x: { type: 'text', required: true },
  }).schema,
  bare: undefined,
  wrong: 'text',
};

describe.each(PROVIDER_NAMES)('%s', (provider) => {
  test('carries calls, results and signatures through turns in which the tools change', async () => {
    const open = tool('open', 'read', {
      run() {
        page.sight.tools = [buy(), tool('look')];
        return { ok: true, value: 'Café ☕' };
      },
    });
    const { model, page, ran, send, state, lastText } = await scene({
      provider,
      tools: [open],
      answers: ['once'],
      script: [
        call('open', undefined, 'Let me look at the shop first.'),
        { calls: [{ name: 'buy', args: { item: 'thé “vert”' } }, { name: 'look' }] },
        call('look'),
        { text: 'I bought the tea.' },
        { text: 'You are welcome.' },
      ],
    });
    await send();
    expect(lastText()).toBe('I bought the tea.');
    await send('Thanks');

    expect(model.refusals).toEqual([]);
    expect(ran).toEqual([
      ['open', {}],
      ['buy', { item: 'thé “vert”' }],
      ['look', {}],
      ['look', {}],
    ]);
    const [first, second, , fourth] = model.requests;
    expect(first.tools.map(({ name }) => name)).toEqual(['open']);
    expect(second.tools[0]).toMatchObject({ name: 'buy', schema: { required: ['item'] } });
    expect(second.last).toEqual({ ok: true, value: 'Café ☕' });
    expect(fourth.results).toHaveLength(4);
    // What the model has signed goes back to it.
    expect(fourth.raw).toMatch(
      /"(thoughtSignature|signature|encrypted_content|thought_signature)":"[\w+/]{32}"/,
    );
    expect(state()).toMatchObject({
      phase: 'idle',
      totals: { turns: 5, calls: 4, inputTokens: 5 * USAGE.input, outputTokens: 5 * USAGE.output },
    });
  });

  test('goes on where the page has no tools left', async () => {
    const leave = tool('leave', 'read', { run: () => ((page.sight.tools = []), { ok: true }) });
    const { page, send, lastText } = await scene({
      provider,
      tools: [leave],
      script: [call('leave'), { text: 'Left.' }],
    });
    await send();
    expect(lastText()).toBe('Left.');
  });

  test.each(LAYERS)('takes every tool of %s', async (folder) => {
    const tools = layerFromFolder(folder).ir.tools.map((one) =>
      tool(one.name, 'read', { schema: one.inputSchema, secrecy: secrecyOf(one) }),
    );
    const { model, send } = await scene({ provider, tools, script: [{ text: 'Seen.' }] });
    await send();
    expect(model.refusals).toEqual([]);
    expect(model.requests[0].tools.map(({ name }) => name)).toEqual(tools.map(({ name }) => name));
    expect(JSON.stringify(model.requests[0].tools)).not.toMatch(/"(password|card_number)":/);
  });

  test('takes a page’s awkward names and schemas, and the page gets its own names back', async () => {
    const tools = Object.entries(AWKWARD).map(([name, schema]) =>
      tool(name, 'read', { schema, layerId: undefined }),
    );
    const callAll = (seen) => ({
      calls: seen.tools.map(({ name }, at) => ({ name, args: at === 1 ? { item__: ['a'] } : {} })),
    });
    const { model, ran, send } = await scene({ provider, tools, script: [callAll, { text: 'Done.' }] });
    await send();
    expect(model.refusals).toEqual([]);
    expect(ran.map(([name]) => name)).toEqual(Object.keys(AWKWARD));
    expect(ran[1][1]).toEqual({ 'item[]': ['a'] });
  });

  test('says that the key was refused, without repeating it', async () => {
    const { model, send, resume, lastText } = await scene({ provider, script: [{ text: 'Hello.' }] });
    await send('Hi', { key: 'wrong-key-123' });
    expect(lastText()).toBe(`${model.host} refused the key.\nIncorrect API key provided: ••••••`);
    await resume({ key: KEY });
    expect(lastText()).toBe('Hello.');
  });

  test.each([
    [
      { status: 429, message: 'Slow down', headers: { 'retry-after': '7' } },
      /rate limit.* Wait 7 s\.\nSlow down/,
    ],
    [{ status: 503, message: 'Overloaded' }, /failed \(503\)\.\nOverloaded/],
    [{ status: 404, message: 'No such model' }, /does not know the model/],
    [{ ...call('buy', { item: 'again' }), ending: 'drop' }, /broke off, so none of its calls was run/],
    [{ ...call('buy', { item: 'again' }), ending: 'close' }, /broke off, so none of its calls was run/],
    [{ ...call('buy', { item: 'again' }), isCutShort: true }, /ran out of tokens/],
    [{}, /reply was empty/],
  ])('halts at %j, and trying again repeats no action', async (fault, message) => {
    const script = [call('buy', { item: 'tea' }), fault, { text: 'Bought.' }];
    const { model, ran, send, resume, state, lastText } = await scene({
      provider,
      tools: [buy()],
      script,
      answers: ['rest'],
    });
    await send();
    expect(lastText()).toMatch(message);
    expect(state().phase).toBe('halted');
    expect(model.requests).toHaveLength(2);
    await resume();
    expect(lastText()).toBe('Bought.');
    expect(model.requests[2].raw).toBe(model.requests[1].raw);
    expect(ran).toEqual([['buy', { item: 'tea' }]]);
  });

  test('stops in the middle of a reply, and takes another message', async () => {
    const script = [{ ...call('buy', { item: 'tea' }, 'Buying.'), ending: 'hang' }, { text: 'As you wish.' }];
    const { conversation, ran, send, lastText } = await scene({ provider, tools: [buy()], script });
    const sent = send();
    await vi.waitUntil(() => lastText() === 'Buying.', 30_000);
    conversation.stop();
    await sent;
    expect(lastText()).toBe('Stopped.');
    await send('Never mind');
    expect([lastText(), ran]).toEqual(['As you wish.', []]);
  });
});

test('OpenAI is asked to keep nothing, and to leave optional params optional', async () => {
  const { model, send } = await scene({ provider: 'openai', tools: [buy()], script: [{ text: 'Hi.' }] });
  await send();
  expect(model.requests[0].body).toMatchObject({ store: false, tools: [{ strict: false }] });
});

test('a redirect is not followed', async () => {
  const other = await startModel('compatible', [{ text: 'Got it.' }]);
  const headers = { location: `${other.settings.address}/chat/completions` };
  const { send, lastText } = await scene({ script: [{ status: 307, headers }] });
  await send();
  other.close();
  expect(lastText()).toMatch(/cannot be reached/);
  expect([other.requests, other.refusals]).toEqual([[], []]);
});
