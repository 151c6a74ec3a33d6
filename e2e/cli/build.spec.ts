import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { layerText, readTool, writeEchoApp } from './echo-app';
import { expect, test } from './test';

const COMMANDS = 'build browser list call capture outline explain runtime mcp stop demo'.split(' ');

test('every command has help on stdout', async ({ box }) => {
  const overview = await box.sightkick('--help');
  expect(overview).toMatchObject({ code: 0, stderr: '' });
  for (const command of COMMANDS) {
    expect(overview.stdout).toContain(`\n  ${command} `);
    const usage = expect.stringContaining(`Usage: sightkick ${command}`);
    expect(await box.sightkick(command, '--help')).toEqual({ code: 0, stdout: usage, stderr: '' });
  }
});

test('wrong usage exits 2 and says what is wrong', async ({ box }) => {
  for (const [words, complaint] of [
    [[], 'Usage: sightkick'],
    [['biuld'], 'Did you mean build?'],
    [['build'], "missing required argument 'dir'"],
    [['build', ''], 'must not be empty'],
    [['build', '.', 'extra'], 'too many arguments'],
    [['build', '.', '--nope'], "unknown option '--nope'"],
    [['browser', '.', '--url', 'file:///tmp'], 'http:// or https://'],
    [['browser', '.', '--cdp-port', '70000'], 'from 1 to 65535'],
    [['browser', '.', '--no-start', '--foreground'], 'cannot be used with'],
    [['call', '.', 'say', '--via', 'mouse'], 'webmcp, cli'],
    [['call', '.', 'say', '--timeout-ms', '5s'], 'whole number'],
    [['call', '.', 'say', '--param', 'text'], 'name=value'],
    [['explain', '.'], 'name a tool'],
  ]) {
    const expected = { code: 2, stdout: '', stderr: expect.stringContaining(complaint) };
    expect(await box.sightkick(...words), words.join(' ')).toEqual(expected);
  }
});

test('build prints or writes the same IR, however the folder is named', async ({ box }) => {
  writeEchoApp(box, 'my app ü');
  const printed = await box.sightkick('build', 'my app ü');
  expect(printed).toMatchObject({ code: 0, stderr: '' });
  expect(JSON.parse(printed.stdout)).toMatchObject({ version: 1, name: 'my app ü' });

  const written = await box.sightkick('build', '-o', 'out/ir.json', 'my app ü/.sightkick/');
  expect(written).toEqual({ code: 0, stdout: '', stderr: '✓ wrote 6 tool(s) to out/ir.json\n' });
  expect(box.read('out/ir.json')).toBe(printed.stdout);

  const ir = JSON.parse(printed.stdout);
  expect(JSON.parse((await box.sightkick('build', 'out/ir.json')).stdout)).toEqual(ir);
  const asJson = await box.sightkick('build', 'my app ü', '--json');
  expect(JSON.parse(asJson.stdout)).toEqual({ ok: true, diagnostics: [], ir });

  await test.step('through links, and past an editor’s lock file', async () => {
    renameSync(box.path('my app ü/.sightmap'), box.path('corpus'));
    symlinkSync(box.path('corpus'), box.path('my app ü/.sightmap'));
    symlinkSync('someone@host.1234', box.path('my app ü/.sightkick/.#tools.yaml'));
    expect(await box.sightkick('build', 'my app ü')).toEqual(printed);
  });
});

test('a failed build shows the spot, and leaves the output alone', async ({ box }) => {
  writeEchoApp(box, 'app');
  box.write(
    'app/.sightkick/more.yaml',
    'tools:\n  - name: go\n    steps:\n      - click: { query: Sned }\n      - wait_for: { query: Echo }\n',
  );
  box.write('ir.json', 'the last good build');

  const { code, stdout, stderr } = await box.sightkick('build', 'app', '-o', 'ir.json');
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toContain('app/.sightkick/more.yaml:4:25');
  expect(stderr).toContain('- click: { query: Sned }');
  expect(stderr).toMatch(/✗ build failed: 1 error\(s\)\n$/);
  expect(box.read('ir.json')).toBe('the last good build');

  const asJson = await box.sightkick('build', 'app', '--json');
  expect(asJson.code).toBe(1);
  expect(JSON.parse(asJson.stdout)).toMatchObject({
    ok: false,
    diagnostics: [{ severity: 'error', file: 'app/.sightkick/more.yaml', line: 4, column: 25 }],
  });
  const outline = JSON.parse((await box.sightkick('outline', 'app', '--json')).stdout);
  expect(outline).toMatchObject({ error: 'build failed: 1 error(s)', diagnostics: [{ line: 4 }] });
});

test('bad input exits 1 with its cause, and no stack', async ({ box }) => {
  for (const app of ['app', 'latin', 'fifo']) writeEchoApp(box, app);
  mkdirSync(box.path('empty'));
  box.write('latin/.sightkick/old.yaml', Buffer.from('name: caf\xe9 au lait\n', 'latin1'));
  execFileSync('mkfifo', [box.path('fifo/.sightkick/pipe.yaml')]);
  box.write('notes.json', '{"hello": 1}');
  const layer = box.read('app/.sightkick/tools.yaml');

  for (const [words, cause] of [
    [['build', 'nowhere'], /no such folder or file: .*nowhere/],
    [['build', 'empty'], /\.sightkick/],
    [['build', 'latin'], /UTF-8.*old\.yaml/s],
    [['build', 'fifo'], /not a regular file.*pipe\.yaml/s],
    [['build', 'notes.json'], /notes\.json/],
    [['build', 'app', '-o', 'empty'], /cannot write empty/],
    [['build', 'app', '-o', 'app/.sightkick/tools.yaml'], /one of the layer's own files/],
    [['explain', 'app', 'shout'], /unknown tool "shout". Available: say, /],
    [['browser', 'app'], /Name one with --url/],
    [['browser', 'app', '--no-start'], /no browser is running for app/],
    [['mcp', 'latin'], /build failed/],
    [['list'], /no browser is running/],
    [['call', 'app', 'say'], /Start one with: sightkick browser app/],
    [['capture', 'app'], /no browser is running for app/],
  ]) {
    const result = await box.sightkick(...words);
    expect(result, words.join(' ')).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(cause) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
  }
  expect(box.read('app/.sightkick/tools.yaml')).toBe(layer);
  expect((await box.sightkick('stop', 'app')).code).toBe(0);
});

test('a large IR reaches a slow reader whole, and a reader may leave early', async ({ box }) => {
  writeEchoApp(box, 'app');
  box.write(
    'app/.sightkick/tools.yaml',
    layerText(Array.from({ length: 600 }, (_, i) => readTool(`read_${i}`))),
  );
  const shell = (line) => box.start('sh', ['-c', line]).done;
  expect(JSON.parse((await shell('sightkick build app | cat')).stdout).tools).toHaveLength(600);
  expect(await shell('sightkick build app | head -n 1')).toEqual({ code: 0, stdout: '{\n', stderr: '' });
});

test('outline and explain describe the flights example', async ({ box }) => {
  box.copyExample('flights');
  const outline = await box.sightkick('outline', 'flights');
  expect(outline.stdout).toContain('search_flights → sort_flights → select_fare → book_flight → get_booking');
  expect(outline.stdout).toMatch(
    /search_flights +\[Search\] Search for one-way flights between two airports\.\n/,
  );

  const explained = await box.sightkick('explain', 'flights', 'select_fare');
  expect(explained.stdout).toMatch(/--param fare=<Light\|Standard\|Flex> +Required\./);
  const { stdout } = await box.sightkick('explain', 'flights', 'new_search', '--view', 'Checkout', '--json');
  expect(JSON.parse(stdout).tools.map(({ name }) => name)).toEqual(['book_flight', 'new_search']);
});

test('runtime emits one script, of under 71 kB gzipped', async ({ box }) => {
  const { code, stdout } = await box.sightkick('runtime');
  expect(code).toBe(0);
  expect(stdout).toContain('__sightkick_ir');
  expect(gzipSync(stdout).length).toBeLessThan(71_000);
  await box.sightkick('runtime', '-o', 'public/sightkick.js');
  expect(box.read('public/sightkick.js')).toBe(stdout);
  expect(existsSync(box.path('.cache'))).toBe(false);
});
