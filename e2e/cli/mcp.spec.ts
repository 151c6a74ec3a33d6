import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { chromium } from '@playwright/test';
import { createHandler } from '../../examples/flights/server.js';
import { ECHO_PAGE, ECHO_TOOLS, layerText, readTool, tool, writeEchoApp } from './echo-app';
import { expect, expectNothingLeft, freePort, test } from './test';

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

const namesIn = ({ tools }) => tools.map(({ name }) => name);

test('a client that lists once, and ignores notifications, books a flight', async ({ box, serve }) => {
  const origin = await serve(createHandler());
  const client = await connect(box, [box.copyExample('flights', origin)]);
  // From here on, the client checks each result against its tool's output schema.
  const { tools } = await client.listTools();
  expect(box.records()).toEqual([]);

  const early = await call(client, 'book_flight', { passenger: 'Too early' });
  expect(early).toMatchObject({ ok: false, guidance: [{ tool: 'select_fare' }, { tool: 'sightkick_open' }] });

  // What the agent knows, by parameter. It knows the name of no tool but the first.
  const facts = {
    origin: 'SFO',
    destination: 'JFK',
    order: 'Cheapest',
    fare: 'Flex',
    passenger: 'Amelia Earhart',
  };
  const walked = [];
  let envelope;
  for (let name = 'search_flights'; name; name = envelope.guidance?.[0].tool) {
    const { required = [] } = tools.find((tool) => tool.name === name).inputSchema;
    const known = { ...facts, ...envelope?.items?.[0] };
    envelope = await call(client, name, Object.fromEntries(required.map((key) => [key, known[key]])));
    expect(envelope, name).toMatchObject({ ok: true });
    walked.push(name);
  }
  expect(walked).toEqual(['search_flights', 'sort_flights', 'select_fare', 'book_flight', 'get_booking']);
  const bookings = await (await fetch(`${origin}/api/bookings`)).json();
  expect(bookings).toMatchObject([{ reference: envelope.data.reference, passenger: 'Amelia Earhart' }]);

  await test.step('guidance leads back to the first view', async () => {
    const search = () => call(client, 'search_flights', { origin: 'LAX', destination: 'BOS' });
    const [{ tool, view }] = (await search()).guidance;
    expect(await call(client, tool, { view })).toEqual({
      ok: true,
      message: 'on view Search',
      url: `${origin}/`,
    });
    expect(await search()).toMatchObject({ ok: true });
  });

  await test.step('sightkick_open goes to a view or a URL, and stays on the enabled origins', async () => {
    const open = (args) => call(client, 'sightkick_open', args);
    expect((await open({ view: 'Checkout' })).message).toBe('on view Checkout, at its example address');
    expect((await open({ url: `/bookings/${bookings[0].reference}` })).message).toBe('on view Booking');
    let visits = 0;
    const other = await serve((_, response) => response.end(String(++visits)));
    for (const url of [other, other.replace('http:', ''), 'about:blank'])
      expect((await open({ url })).message).toContain('no layer is enabled on that site');
    expect(visits).toBe(0);
    expect((await call(client, 'get_booking')).data).toEqual(envelope.data);
  });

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

test('it lists and follows saves with the app down, and a call says what is missing', async ({
  box,
  serve,
}) => {
  let isUp = false;
  const origin = await serve({
    '/': (request, response) => (isUp ? response.end(ECHO_PAGE) : request.socket.destroy()),
    '/nowhere': (_, response) => setTimeout(() => response.end('<p>Nowhere'), 500),
    '/broken': (_, response) => response.writeHead(500).end('Broken'),
  });
  writeEchoApp(box, 'app', origin);
  const client = await connect(box, [box.path('app')]);
  let changes = 0;
  client.setNotificationHandler('notifications/tools/list_changed', () => changes++);
  expect(namesIn(await client.listTools())).toEqual([
    ...ECHO_TOOLS.map(({ name }) => name),
    'sightkick_open',
  ]);
  box.write('app/.sightkick/more.yaml', layerText([readTool('added')]));
  await expect.poll(() => changes).toBe(1);
  expect(namesIn(await client.listTools())).toContain('added');

  expect((await call(client, 'added')).message).toContain('Is the app being served there?');
  isUp = true;
  expect(await call(client, 'leave')).toMatchObject({ ok: true });
  expect((await call(client, 'added')).message).toContain('needs the view Home');
  expect((await call(client, 'sightkick_open', { url: '/broken' })).message).toContain('status 500');
  expect(await call(client, 'sightkick_open', { view: 'Home' })).toMatchObject({ ok: true });
  expect(changes).toBe(1);

  await test.step('the browser goes even if the server is killed', async () => {
    process.kill(client.transport.pid, 'SIGKILL');
    await expectNothingLeft(box);
  });
});

test(
  "a printed configuration works from anywhere, through a page's own tools, a long run and a closed window",
  { tag: '@slow' },
  async ({ box, serve }) => {
    const own = `<script>document.modelContext.registerTool({ name: 'say', description: 'Own.',
    inputSchema: { type: 'object', properties: { 'to[0]': { type: 'string' } } }, execute: (args) => args['to[0]'] })</script>`;
    const origin = await serve({ '/': ECHO_PAGE, '/own': own });
    const waits = tool('wait.long', { steps: [{ wait_for: { query: 'Missing', timeout_ms: 60_000 } }] });
    writeEchoApp(box, 'my app', origin, [...ECHO_TOOLS, waits]);
    const port = await freePort();
    const printed = await box.sightkick(
      'mcp',
      'my app',
      '--print-config',
      '--cdp-port',
      String(port),
      '--no-webmcp',
    );
    const [config] = Object.values(JSON.parse(printed.stdout).mcpServers);
    expect(config.args.slice(1)).toEqual([
      'mcp',
      box.path('my app'),
      '--no-webmcp',
      '--cdp-port',
      String(port),
    ]);

    const client = new Client({ name: 'test', version: '1.0.0' });
    const env = { ...config.env, HOME: box.root, PATH: '/usr/bin:/bin' };
    await client.connect(new StdioClientTransport({ ...config, env, cwd: '/', stderr: 'ignore' }));
    let changes = 0;
    client.setNotificationHandler('notifications/tools/list_changed', () => changes++);
    await client.listTools();

    await call(client, 'sightkick_open', { url: '/own' });
    await expect.poll(() => changes).toBe(1);
    expect(namesIn(await client.listTools())).toEqual(
      expect.arrayContaining(['say', 'page_say', 'wait_long']),
    );
    expect((await call(client, 'page_say', { to_0_: 'Ada' })).value).toBe('Ada');

    const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts();
    for (const page of context.pages()) await page.close();
    await expect.poll(async () => (await box.sightkick('list', 'my app')).stderr).toContain('no tab open');
    expect(await call(client, 'say', { text: 'back' })).toEqual({ ok: true, value: '[back]' });
    expect(namesIn(await client.listTools())).not.toContain('page_say');

    const progress = [];
    const waiting = client.callTool(
      { name: 'wait_long' },
      { onprogress: (news) => progress.push(news.progress) },
    );
    await expect.poll(() => progress.slice(0, 2)).toEqual([1, 2]);
    await context
      .pages()[0]
      .evaluate(() => document.body.insertAdjacentHTML('beforeend', '<p id="missing">Here'));
    expect((await waiting).structuredContent).toEqual({ ok: true });
    await client.close();
    await expectNothingLeft(box);
  },
);
