import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { MASK } from '../../src/ir/secrets';
import { ECHO_PAGE, ECHO_TOOLS, sendTool, tool, writeEchoApp } from './echo-app';
import { expect, expectNothingLeft, test } from './test';

const WORD = "it's hunter2/é";

const TOOLS = [
  ...ECHO_TOOLS,
  sendTool(
    'greet',
    [
      { name: 'user', required: true },
      { name: 'word', required: true },
    ],
    '{{user}} {{word}}',
  ),
  tool('reset', {
    params: [{ name: 'key', secret: true }, { name: 'user' }],
    steps: [{ goto: { url: '/?k={{key}}&user={{user}}' } }],
  }),
];

const OWN_TOOL = `<script>
  document.modelContext.registerTool({
    name: 'own',
    description: 'Answers with its arguments.',
    inputSchema: { type: 'object', properties: { word: { type: 'string' }, tags: { type: 'array' } } },
    execute: (args) => JSON.stringify(args),
  });
</script>`;

async function startApp(box, serve) {
  writeEchoApp(box, 'app', await serve({ '/': ECHO_PAGE + OWN_TOOL, '/nowhere': '<p>Nowhere' }), TOOLS);
  await box.sightkick('browser', 'app');
}

test('call takes secrets from the environment and stdin, and nothing prints them', async ({ box, serve }) => {
  await startApp(box, serve);
  async function call(args, input = '') {
    const { child, done } = box.start('sightkick', ['call', 'app', ...args], { env: { WORD } });
    child.stdin.end(input);
    return JSON.parse((await done).stdout);
  }

  const greeted = await call(['greet', '--param-env', 'word=WORD', '--args', '-'], '{"user": "ada"}');
  expect(greeted).toEqual({ ok: true, value: `[ada ${MASK}]` });
  expect((await call(['order', '--args', '-'], '{"zip": "01", "count": 2, "gift": true}')).value).toBe(
    '[01 2 true]',
  );
  expect((await call(['own', '--args', '-'], '{"tags": ["a", "b"]}')).value).toBe('{"tags":["a","b"]}');

  await box.call('app', 'reset', { key: 'the "key" isn\'t this', user: 'ada' });
  const { url } = JSON.parse((await box.sightkick('list', 'app', '--json')).stdout);
  expect(url.slice(url.indexOf('?'))).toBe(`?k=${MASK}&user=ada`);

  for (const words of [
    ['--password=hunter2'],
    ['hunter2'],
    ['--args', 'hunter2'],
    ['--param-env', 'word=hunter2'],
  ]) {
    const { code, stderr } = await box.sightkick('call', 'app', 'greet', ...words);
    expect([code, stderr.includes('hunter2')], stderr).toEqual([2, false]);
  }
  await box.sightkick('stop', 'app');
  await expectNothingLeft(box);
});

test("over MCP, a bound param reaches a layer's tools, and neither the model nor the page's own", async ({
  box,
  serve,
}) => {
  await startApp(box, serve);
  async function connect(...flags) {
    const client = new Client({ name: 'test', version: '1.0.0' });
    const args = ['mcp', box.path('app'), '--param-env', 'word=WORD', ...flags];
    await client.connect(new StdioClientTransport({ command: 'sightkick', args, env: { ...box.env, WORD } }));
    return client;
  }
  const call = async (client, name, args) =>
    (await client.callTool({ name, arguments: args })).structuredContent;

  const client = await connect();
  const { tools } = await client.listTools();
  expect(tools.find(({ name }) => name === 'greet').inputSchema).toEqual({
    type: 'object',
    properties: { user: { type: 'string' } },
    required: ['user'],
  });
  expect(await call(client, 'greet', { user: 'ada' })).toEqual({ ok: true, value: `[ada ${MASK}]` });
  expect((await call(client, 'greet', { user: 'ada', word: 'mine' })).message).toContain('set by the server');
  expect((await call(client, 'own', {})).value).toBe('{}');
  await call(client, 'leave', {});
  await client.close();

  const real = await connect('--via', 'cli');
  expect(await call(real, 'greet', { user: 'bob' })).toEqual({ ok: true, value: `[bob ${MASK}]` });
  await real.close();

  const misspelt = await box.start('sightkick', ['mcp', 'app', '--param-env', 'wrod=WORD'], { env: { WORD } })
    .done;
  expect(misspelt).toMatchObject({ code: 2, stderr: expect.stringContaining('no tool of the layer has') });
  await box.sightkick('stop', 'app');
  await expectNothingLeft(box);
});

test('the browser saves no typed secret to restore its tabs', { tag: '@slow' }, async ({ box, serve }) => {
  const key = 'sk-81b2f0c4d9e7';
  const form =
    '<form method="post" action="/sent"><input id="text" name="k"><button id="send">Go</button></form>';
  const params = [{ name: 'key', secret: true }];
  const fill = { fill: { query: 'Text', value: '{{key}}' } };
  writeEchoApp(box, 'app', await serve({ '/': form, '/sent': '<p>Sent' }), [
    tool('post', { params, steps: [fill, { click: { query: 'Send' } }] }),
    tool('leave', { params, steps: [fill, { goto: { url: '/sent' } }] }),
  ]);

  await box.sightkick('browser', 'app');
  expect(await box.call('app', 'post', { key })).toMatchObject({ ok: true });
  const profile = box.records().find((record) => record.includes('profiles'));
  const folders = readdirSync(join(profile, 'Default'), { withFileTypes: true }).filter((one) =>
    one.isDirectory(),
  );
  expect(folders.map(({ name }) => name).filter((name) => /^Sessions/.test(name))).toEqual([]);
  await box.sightkick('stop', 'app');

  await box.sightkick('browser', 'app', '--profile', box.path('own'));
  expect(await box.call('app', 'leave', { key })).toMatchObject({ ok: true });
  await box.sightkick('stop', 'app');
  expect(box.filesHolding(key)).toEqual([]);
});
