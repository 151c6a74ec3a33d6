import { readdirSync, readFileSync, readlinkSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { createHandler } from '../../examples/flights/server.js';
import { ECHO_PAGE, ECHO_TOOLS, layerText, readTool, writeEchoApp } from './echo-app';
import { expect, expectNothingLeft, test } from './test';

/** The TCP ports on which any of these processes listens. Only Linux tells. */
function listeningPorts(processes) {
  const attempt = (read) => {
    try {
      return read();
    } catch {
      return []; // A helper process, or a file of it, has just gone.
    }
  };
  const open = processes.flatMap(({ pid }) =>
    attempt(() => readdirSync(`/proc/${pid}/fd`)).flatMap((fd) =>
      attempt(() => readlinkSync(`/proc/${pid}/fd/${fd}`)),
    ),
  );
  expect(open.some((link) => link.startsWith('socket:'))).toBe(true);
  return ['tcp', 'tcp6']
    .flatMap((table) => attempt(() => readFileSync(`/proc/net/${table}`, 'utf8').split('\n')))
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => fields[3] === '0A' && open.includes(`socket:[${fields[9]}]`))
    .map((fields) => fields[1]);
}

test('three pasted lines search for flights, and the rest of the journey follows', async ({ box, serve }) => {
  const cwd = box.copyExample('flights', await serve(createHandler()));
  const shell = box.start('sh', ['-e'], { cwd });
  shell.child.stdin.end(
    `sightkick browser .
sightkick list
sightkick call . search_flights --param origin=SFO --param destination=JFK
`,
  );
  const { code, stdout, stderr } = await shell.done;
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/^WebMCP \(native\) — 2 tool\(s\):\n/);
  expect(stdout).toContain('search_flights(origin, destination, date?)');
  const found = JSON.parse(stdout.slice(stdout.indexOf('{\n')));
  expect(found).toMatchObject({ ok: true, guidance: [{ tool: 'sort_flights' }] });
  expect(found.items.map(({ flight }) => flight)).toContain('SK101');

  await test.step('no port listens, and only this user can reach the socket', async () => {
    if (process.platform === 'linux') expect(listeningPorts(box.processes())).toEqual([]);
    for (const record of box.records()) expect(statSync(dirname(record)).mode & 0o777).toBe(0o700);
    expect(box.records()).toHaveLength(2);
  });

  await test.step('a call crosses a page load, and its secret reaches no file', async () => {
    await box.call('flights', 'select_fare', { flight: 'SK101', fare: 'Flex' });
    const card = '4242 4242 4242 4242';
    const showingTheHint = box.filesHolding(card);
    const booked = await box.call('flights', 'book_flight', {
      passenger: 'Amelia Earhart',
      card_number: card,
    });
    expect(booked, booked.message).toMatchObject({
      code: 0,
      ok: true,
      value: expect.stringMatching(/^[0-9A-F]{6}$/),
    });
    expect((await box.call('flights', 'get_booking')).data.reference).toBe(booked.value);
    expect(box.filesHolding(card)).toEqual(showingTheHint);
  });

  await test.step('off its view, a tool is refused, unless real input takes it there', async () => {
    const route = { origin: 'LAX', destination: 'BOS' };
    const refused = await box.call('flights', 'search_flights', route);
    expect(refused).toMatchObject({ code: 1, ok: false, message: expect.stringContaining('not offered') });
    expect(await box.call('flights', 'search_flights', route, '--via', 'cli')).toMatchObject({
      code: 0,
      ok: true,
    });
  });

  expect((await box.start('sightkick', ['stop'], { cwd: `${cwd}/public` }).done).code).toBe(0);
  await expectNothingLeft(box);
});

test('calls, saves and captures in a running browser', async ({ box, serve }) => {
  const origin = await serve({ '/': ECHO_PAGE, '/nowhere': '<script>alert("Lost?")</script>' });
  writeEchoApp(box, 'app', origin);
  expect(await box.sightkick('browser', 'app', '--headless', '--no-webmcp')).toMatchObject({
    code: 0,
    stdout: '',
  });
  const call = (...args) => box.call('app', ...args);

  await test.step('values take their declared types, and text stays text', async () => {
    expect((await call('order', { zip: '01234', count: '3', gift: 'true' })).value).toBe('[01234 3 true]');
    const text = `a=b "'\`\${1}\\ </script> null ü😀`;
    expect((await call('say', { text })).value).toBe(`[${text}]`);
    expect((await call('say', { text: '' })).value).toBe('[]');
  });

  await test.step('a bad call gets an envelope too', async () => {
    for (const [args, named] of [
      [['order', { count: 'three' }], 'count'],
      [['say'], 'text'],
      [['say', { text: 'hi', loud: 'yes' }], 'loud'],
      [['shout'], 'shout'],
      [['hang', {}, '--timeout-ms', '50'], '50'],
    ]) {
      expect(await call(...args)).toMatchObject({
        code: 1,
        ok: false,
        message: expect.stringContaining(named),
      });
    }
  });

  await test.step('--via cli sends real input', async () => {
    expect((await call('was_trusted')).value).toBe('false');
    await call('say', { text: 'real' }, '--via', 'cli');
    expect((await call('was_trusted')).value).toBe('true');
  });

  await test.step('interrupting a call cancels its run', async () => {
    const waiting = box.start('sightkick', ['call', 'app', 'hang', '--timeout-ms', '600000']);
    await expect.poll(async () => (await call('was_trusted')).value).toBe('false');
    waiting.child.kill('SIGINT');
    expect((await call('say', { text: 'my turn' })).value).toBe('[my turn]');
  });

  await test.step('a capture feeds --verify, without secrets or private text', async () => {
    expect((await box.sightkick('build', 'app', '--verify')).stderr).toContain('verify.no-capture');
    await call('log_in', { password: 'correct-horse' });
    const { code, stdout } = await box.sightkick('capture', 'app');
    expect(code).toBe(0);
    expect(stdout).toMatch(/^app\/\.sightmap\/snapshots\/home\/\d{8}T\d{6}Z\.snap\.tree\.json\n$/);
    expect(box.read(stdout.trim())).toContain('[my turn]');
    expect(box.read(stdout.trim())).not.toContain('7781-PRIVATE');
    expect(box.filesHolding('correct-horse')).toEqual([]);
    expect((await box.sightkick('capture', 'app')).stdout).not.toBe(stdout);
    const { stderr } = await box.sightkick('build', 'app', '--verify');
    expect(stderr.match(/^warning.*/gm)).toEqual([
      expect.stringContaining('"Missing" matches nothing in 2 captures'),
    ]);
  });

  await test.step('each way of saving is followed, by the very next command', async () => {
    box.write('app/.sightkick/deep/more.yaml', layerText([readTool('in_new_folder')]));
    expect(await box.toolNames('app')).toContain('in_new_folder');
    for (const name of ['renamed_over', 'renamed_again']) {
      renameSync(box.write('draft', layerText([readTool(name)])), box.path('app/.sightkick/deep/more.yaml'));
      expect((await call(name)).value).toBe('[my turn]');
    }
    rmSync(box.path('app/.sightkick'), { recursive: true });
    expect(await box.toolNames('app')).toContain('say');
    box.write('app/.sightkick/tools.yaml', layerText([...ECHO_TOOLS, readTool('recreated')]));
    expect(await box.toolNames('app')).toEqual([...ECHO_TOOLS.map(({ name }) => name), 'recreated'].sort());
  });

  await test.step('a save with errors leaves the last good version, and says so', async () => {
    const broken = box.write('app/.sightkick/broken.yaml', 'tools: [');
    const stale = await box.sightkick('call', 'app', 'recreated');
    expect(stale).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/last good version.*broken\.yaml:1/s),
    });
    expect((await box.sightkick('capture', 'app')).code).toBe(1);
    rmSync(broken);
    expect(await box.sightkick('call', 'app', 'recreated')).toMatchObject({ code: 0, stderr: '' });
  });

  await test.step('--no-start keeps the page, and new flags are refused', async () => {
    expect((await box.sightkick('browser', 'app', '--no-start')).code).toBe(0);
    expect((await call('recreated')).value).toBe('[my turn]');
    const refused = await box.sightkick('browser', 'app', '--webmcp');
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/--webmcp.*sightkick stop/) });
  });

  await test.step('a stray dialog does not hang the page, and list says when no view matches', async () => {
    let { stderr: heard } = await box.sightkick('call', 'app', 'leave');
    await expect
      .poll(async () => (heard += (await box.sightkick('list')).stderr))
      .toContain('dismissed: "Lost?"');
    const { stdout } = await box.sightkick('list');
    expect(stdout).toBe(`WebMCP (polyfill) — 0 tool(s)\nNo view matches ${origin}/nowhere.\n`);
    await box.sightkick('browser', 'app');
    expect(await box.toolNames('app')).toContain('say');
  });

  rmSync(box.path('app'), { recursive: true });
  expect((await box.sightkick('stop', 'app')).stderr).toBe('✓ closed the browser\n');
  await expectNothingLeft(box);
});
