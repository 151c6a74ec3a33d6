import { chmodSync, existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { ECHO_PAGE, layerText, readTool, writeEchoApp } from './echo-app';
import { expect, expectNothingLeft, freePort, test } from './test';

const hostOf = (box, app) =>
  box.processes().find(({ command }) => command.endsWith(`host.js ${box.path(app)}`));

async function attach(port) {
  const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts();
  return context;
}

test('two folders have a browser each, and a dead one is cleared away', async ({ box, serve }) => {
  const origin = await serve({ '/': ECHO_PAGE });
  for (const app of ['one', 'two']) writeEchoApp(box, app, origin);
  const started = await Promise.all(['one', 'two', 'two'].map((app) => box.sightkick('browser', app)));
  expect(started).toMatchObject([{ code: 0 }, { code: 0 }, { code: 0 }]);
  await expect
    .poll(() => box.processes().filter(({ command }) => command.includes('host.js')))
    .toHaveLength(2);

  await box.call('one', 'say', { text: 'hello' });
  expect((await box.call('one', 'was_trusted')).value).toBe('false');
  expect((await box.call('two', 'was_trusted')).value).toBe('');
  expect(await box.sightkick('stop')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/several.*one.*two/s),
  });

  await test.step('inside an app, a command never means the browser of another', async () => {
    writeEchoApp(box, 'three', origin);
    const { stderr } = await box.start('sightkick', ['stop'], { cwd: box.path('three') }).done;
    expect(stderr).toContain('No browser is running');
  });

  await test.step('a killed background process takes its browser with it', async () => {
    await box.sightkick('stop', 'one');
    expect(await box.toolNames('two')).toContain('say');
    process.kill(hostOf(box, 'two').pid, 'SIGKILL');
    await expect.poll(box.processes).toEqual([]);
    expect(box.records()).toHaveLength(2);
    expect(await box.sightkick('list')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no browser'),
    });
    expect(box.records()).toEqual([]);
  });

  await test.step('a killed browser takes its background process with it', async () => {
    expect((await box.sightkick('browser', 'two')).code).toBe(0);
    const isMain = ({ command }) =>
      command.includes('--remote-debugging-pipe') && !command.includes('--type=');
    process.kill(box.processes().find(isMain).pid, 'SIGKILL');
    await expectNothingLeft(box);
  });
});

test('a start that fails says why and leaves nothing', async ({ box, serve }) => {
  const origin = await serve({ '/': ECHO_PAGE });
  writeEchoApp(box, 'app', origin);
  const crashing = box.script('bin/crashing', 'echo "libnss3.so is missing" >&2; exit 127');

  for (const [flags, env, cause] of [
    [['--url', `localhost:${await freePort()}`], {}, /ERR_CONNECTION_REFUSED.*being served/],
    [['--cdp-port', new URL(origin).port], {}, /--cdp-port \d+ cannot be used/],
    [['--extensions', 'app'], {}, /did not load the extension in .*app/],
    [[], { SIGHTKICK_BROWSER: 'no-such-browser' }, /SIGHTKICK_BROWSER is "no-such-browser"/],
    [[], { SIGHTKICK_BROWSER: crashing }, /did not start: libnss3\.so is missing/],
  ]) {
    const result = await box.start('sightkick', ['browser', 'app', ...flags], { env }).done;
    expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(cause) });
    await expectNothingLeft(box);
  }

  chmodSync(box.path('.cache/sightkick/run'), 0o777);
  expect((await box.sightkick('browser', 'app')).stderr).toContain('only you can open');
});

test('an IR file runs in the foreground, with every launch flag', async ({ box, serve }) => {
  const ownTool = `<script>document.modelContext.registerTool({
    name: 'typeof', description: 'Names types.',
    inputSchema: { type: 'object', properties: { a: { type: 'integer' }, b: { type: 'string' } } },
    execute: ({ a, b }) => ({ ok: true, value: typeof a + ' ' + typeof b }),
  })</script>`;
  const origin = await serve({ '/': ECHO_PAGE + ownTool });
  writeEchoApp(box, 'app');
  await box.sightkick('build', 'app', '-o', 'ir.json');
  const content_scripts = [{ matches: ['http://localhost/*'], js: ['mark.js'] }];
  box.write(
    'extra/manifest.json',
    JSON.stringify({ manifest_version: 3, name: 'x', version: '1', content_scripts }),
  );
  box.write('extra/mark.js', 'document.title = "marked"');
  const port = await freePort();

  const { child, output, done } = box.start('sightkick', [
    ...['browser', 'ir.json', '--foreground', '--url', origin, '--webmcp', '--cdp-port', String(port)],
    ...['--profile', 'profile', '--extensions', 'extra', '--chrome-flag', '--user-agent=Tester'],
  ]);
  await expect.poll(() => output.stderr, { timeout: 45_000 }).toContain('Ctrl+C');
  await expect
    .poll(async () => (await box.sightkick('list')).stdout)
    .toContain('WebMCP (native) — 7 tool(s):');
  expect((await box.call('ir.json', 'typeof', { a: '7', b: '7' })).value).toBe('number string');

  const context = await attach(port);
  const page = context.pages().find((page) => page.url().startsWith(origin));
  await expect(page).toHaveTitle('marked');
  expect(await page.evaluate(() => navigator.userAgent)).toBe('Tester');

  await test.step('a new build of the file is followed', async () => {
    box.write('app/.sightkick/more.yaml', layerText([readTool('added')]));
    await box.sightkick('build', 'app', '-o', 'ir.json');
    await expect.poll(() => output.stderr).toContain('✓ reloaded the layer');
    expect(await box.toolNames('ir.json')).toContain('added');
  });

  await test.step('a stopped worker is brought back', async () => {
    const session = await context.newCDPSession(page);
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    expect((await box.call('ir.json', 'say', { text: 'back' })).value).toBe('[back]');
  });

  child.kill('SIGTERM');
  expect((await done).code).toBe(0);
  await expectNothingLeft(box);
  expect(existsSync(box.path('profile/Default'))).toBe(true);
});

test('an edit made in the panel outlives a save to the folder, and the browser', async ({ box, serve }) => {
  writeEchoApp(box, 'app', await serve({ '/': ECHO_PAGE }));
  const port = await freePort();
  expect((await box.sightkick('browser', 'app', '--devtools', '--cdp-port', String(port))).code).toBe(0);
  const targets = await (await fetch(`http://127.0.0.1:${port}/json`)).json();
  expect(targets.map(({ url }) => url)).toContainEqual(expect.stringMatching(/panel\.html$/));

  // The save that the panel's editor makes.
  const context = await attach(port);
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent('serviceworker'));
  await worker.evaluate(
    async (text) => {
      const { commands } = globalThis.sightkick;
      const { id, name, source } = await commands.readLayer((await commands.readLibrary()).layers[0].id);
      source.files['.sightkick/panel.yaml'] = text;
      source.baseline['.sightkick/panel.yaml'] = null;
      await commands.saveLayer({ id, name, source });
    },
    layerText([readTool('from_panel')]),
  );

  const both = expect.arrayContaining(['from_folder', 'from_panel']);
  box.write('app/.sightkick/more.yaml', layerText([readTool('from_folder')]));
  expect(await box.toolNames('app')).toEqual(both);
  const key = 'sk-81b2f0c4d9e7';
  expect((await box.sightkick('open', `/?k=${key}`, '--dir', 'app')).code).toBe(0);
  expect((await box.sightkick('stop', 'app')).stderr).toContain('work done in the panel');
  expect(box.filesHolding(key), 'the profile that stays has no address').toEqual([]);
  await box.sightkick('browser', 'app');
  expect(await box.toolNames('app')).toEqual(both);

  await test.step('once the folder has it too, nothing is kept', async () => {
    box.write('app/.sightkick/panel.yaml', layerText([readTool('from_panel')]));
    expect(await box.toolNames('app')).toEqual(both);
    await box.sightkick('stop', 'app');
    await expectNothingLeft(box);
  });
});
