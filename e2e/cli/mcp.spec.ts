import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { createHandler } from '../../examples/flights/server.js';
import { ECHO_PAGE, layerText, readTool, writeEchoApp } from './echo-app';
import { expect, expectNothingLeft, test } from './test';

async function connect(box, args, options = {}) {
  const client = new Client({ name: 'test', version: '1.0.0' }, options);
  const transport = new StdioClientTransport({
    command: 'sightkick',
    args: ['mcp', ...args],
    env: box.env,
    stderr: 'ignore',
  });
  await client.connect(transport);
  return client;
}

async function call(client, name, args) {
  const { content, structuredContent, isError } = await client.callTool({ name, arguments: args });
  expect(JSON.parse(content[0].text)).toEqual(structuredContent);
  expect(isError).toBe(!structuredContent.ok);
  return structuredContent;
}

test('the official client books a flight by following guidance alone', async ({ box, serve }) => {
  const origin = await serve(createHandler());
  const client = await connect(box, [box.copyExample('flights', origin)]);
  let changes = 0;
  client.setNotificationHandler('notifications/tools/list_changed', () => changes++);

  // What the agent knows, by parameter. It knows the name of no tool but the first.
  const facts = {
    origin: 'SFO',
    destination: 'JFK',
    order: 'Cheapest',
    fare: 'Flex',
    passenger: 'Amelia Earhart',
  };
  const walked = [];
  let { tools } = await client.listTools();
  let envelope;
  for (let name = 'search_flights'; name; name = envelope.guidance?.[0].tool) {
    const { inputSchema } = tools.find((tool) => tool.name === name);
    const known = { ...facts, ...envelope?.items?.[0] };
    const before = changes;
    envelope = await call(
      client,
      name,
      Object.fromEntries((inputSchema.required ?? []).map((key) => [key, known[key]])),
    );
    expect(envelope, name).toMatchObject({ ok: true });
    walked.push(name);
    if (changes > before) ({ tools } = await client.listTools());
  }

  expect(walked).toEqual(['search_flights', 'sort_flights', 'select_fare', 'book_flight', 'get_booking']);
  const bookings = await (await fetch(`${origin}/api/bookings`)).json();
  expect(bookings).toMatchObject([{ reference: envelope.items[0].reference, passenger: 'Amelia Earhart' }]);
  expect(tools.find(({ name }) => name === 'get_booking').annotations).toMatchObject({ readOnlyHint: true });

  await client.close();
  await expectNothingLeft(box);
});

test('it shares a running browser, follows saves, and starts another when that one closes', async ({
  box,
  serve,
}) => {
  writeEchoApp(box, 'app', await serve({ '/': ECHO_PAGE }));
  await box.sightkick('browser', 'app');
  await box.call('app', 'say', { text: 'from the shell' });

  let offered;
  const onChanged = (_, tools) => (offered = tools.map(({ name }) => name));
  const client = await connect(box, [box.path('app'), '--via', 'cli'], {
    versionNegotiation: { mode: 'auto' },
    listChanged: { tools: { onChanged, debounceMs: 0 } },
  });
  await client.listTools();
  box.write('app/.sightkick/more.yaml', layerText([readTool('added')]));
  await expect.poll(() => offered).toContain('added');
  expect((await call(client, 'added')).value).toBe('[from the shell]');

  expect(await call(client, 'say', {})).toMatchObject({
    ok: false,
    message: expect.stringContaining('text'),
  });
  await call(client, 'say', { text: 'real' });
  expect((await call(client, 'was_trusted')).value).toBe('true');

  await test.step('a client that leaves does not close a browser that it did not start', async () => {
    const guest = await connect(box, [box.path('app')]);
    await guest.listTools();
    await guest.close();
    expect((await box.call('app', 'added')).value).toBe('[real]');
  });

  await box.sightkick('stop', 'app');
  expect((await call(client, 'say', { text: 'again' })).value).toBe('[again]');
  await client.close();
  await expectNothingLeft(box);
});

test('it waits for an app that is not up yet, and for a page that is slow to come', async ({
  box,
  serve,
}) => {
  let isUp = false;
  const origin = await serve({
    '/': (request, response) => (isUp ? response.end(ECHO_PAGE) : request.socket.destroy()),
    '/nowhere': (_, response) => setTimeout(() => response.end('<p>Nowhere'), 500),
  });
  writeEchoApp(box, 'app', origin);
  const client = await connect(box, [box.path('app')]);
  await expect(client.listTools()).rejects.toThrow('Is the app being served there?');
  isUp = true;
  expect((await client.listTools()).tools).toHaveLength(6);
  expect(await call(client, 'leave')).toMatchObject({ ok: true });
  expect((await client.listTools()).tools).toEqual([]);

  await test.step('the browser goes even if the server is killed', async () => {
    process.kill(client.transport.pid, 'SIGKILL');
    await expectNothingLeft(box);
  });
});
