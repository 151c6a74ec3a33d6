/** Each link between a command and the browser, missing and mended. */
import { existsSync, readdirSync } from 'node:fs';
import { expectAccessible } from '../panel/axe';
import { openPopup } from '../panel/panel';
import { stopWorker } from '../support/worker';
import { createNotes, notesLayer, signIn } from './notes';
import { expect, switchIn, switchOn, test } from './own-browser';

const SLOW = { tag: '@slow' };

const complaint =
  (box, ...flags) =>
  async () =>
    (await box.sightkick('list', '--attach', ...flags)).stderr;
const manifestsIn = (box) =>
  readdirSync(box.root, { recursive: true }).filter((path) => path.endsWith('sightkick.relay.json'));

test('connect registers a host for four browsers, and --remove undoes it', async ({ box }) => {
  expect(await complaint(box)()).toContain('Run: sightkick connect');
  const id = 'a'.repeat(32);
  await box.sightkick('connect', '--id', id, '--profile', 'elsewhere');
  await box.sightkick('connect');
  expect(
    manifestsIn(box)
      .map((path) => path.split('/NativeMessagingHosts')[0])
      .sort(),
  ).toEqual([
    '.config/BraveSoftware/Brave-Browser',
    '.config/chromium',
    '.config/google-chrome',
    '.config/microsoft-edge',
    'elsewhere',
  ]);
  const { path, allowed_origins } = JSON.parse(box.read(manifestsIn(box)[0]));
  expect(allowed_origins).toEqual([expect.any(String), `chrome-extension://${id}/`]);
  expect(await complaint(box)()).toContain('no browser has connected yet');

  const record = '.cache/sightkick/connect/registration.json';
  box.write(record, box.read(record).replace(process.execPath, box.path('old/node')));
  expect(await complaint(box)()).toContain('old/node, which is gone. Run this again: sightkick connect');

  expect((await box.sightkick('connect', '--remove')).code).toBe(0);
  expect([manifestsIn(box), existsSync(path)]).toEqual([[], false]);
});

test('wrong usage of --attach is refused', async ({ box }) => {
  const cases = [
    [['call', 'app', 'tool', '--attach'], '--attach takes no folder'],
    [['mcp'], 'name an app folder, or use --attach'],
    [['mcp', '--attach', '--headless'], 'cannot be used with'],
    [['mcp', '--attach', '--param-env', 'password=HOME'], 'needs --layer'],
    [['connect', '--id', '*'], '32 letters'],
  ];
  for (const [args, message] of cases)
    expect(await box.sightkick(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test(
  'the popup and the command line each name the link that is missing',
  SLOW,
  async ({ box, launch, serve }) => {
    const browser = await launch();
    const popup = await openPopup(browser, browser.page);
    const problem = popup.getByRole('alert');
    const retry = () => popup.getByRole('button', { name: 'Try again' }).click();
    await switchIn(popup).click();
    await expect(problem).toContainText('no way to the command line yet');
    await expect(problem).toContainText(`sightkick connect --id ${browser.id}`);
    for (const colorScheme of ['light', 'dark']) {
      await popup.emulateMedia({ colorScheme });
      await expectAccessible(popup, `the popup with a problem, ${colorScheme}`);
    }

    await box.sightkick('connect');
    const manifest = '.config/chromium/NativeMessagingHosts/sightkick.relay.json';
    box.write(manifest, box.read(manifest).replace(browser.id, 'a'.repeat(32)));
    await retry();
    await expect(problem).toContainText('another copy of the extension');

    await box.sightkick('connect');
    box.script('.cache/sightkick/connect/relay', 'exit 127');
    await retry();
    await expect(problem).toContainText('did not start');

    await box.sightkick('connect');
    await retry();
    await expect(popup.getByText('This profile is chromium. Nobody is connected.')).toBeVisible();
    await expect.poll(complaint(box)).toContain('no layer is enabled on any site');
    const origin = await serve(createNotes().handler);
    await browser.enable(notesLayer(), origin);
    await expect
      .poll(complaint(box))
      .toContain(`no tab is open on a site with a layer. Open one of: ${origin}`);
    expect(await complaint(box, '--browser', 'edge')()).toContain(
      'no browser profile is named "edge". There are: chromium',
    );
    expect(await complaint(box, '--layer', 'mail')()).toContain(
      'no enabled layer is named "mail" (enabled: notes)',
    );
    expect((await box.sightkick('stop')).stderr).toContain('No browser is running');

    await switchIn(popup).click();
    await expect.poll(complaint(box)).toContain('the connection is switched off in chromium');
    expect(box.read('.cache/sightkick/browsers/chromium/profile.json')).not.toContain(origin);
    await switchIn(popup).click();
    await expect.poll(complaint(box)).toContain('no tab is open');

    await box.sightkick('connect', '--remove');
    await expect(problem).toBeVisible();
    expect(await complaint(box)()).toContain('Run: sightkick connect');
  },
);

test('two clients and two profiles work at once', SLOW, async ({ agent, box, launch, serve }) => {
  const origin = await serve(createNotes().handler);
  await box.sightkick('connect', '--profile', 'work');
  const browsers = [await launch(), await launch({ folder: 'work' })];
  for (const [index, browser] of browsers.entries()) {
    await browser.enable(notesLayer(), origin);
    await signIn(browser.page, origin, ['ada', 'grace'][index]);
  }
  expect(await switchOn(browsers[0])).toBe('chromium');
  const first = await agent([], { name: 'first' });
  await first.names();
  expect(await switchOn(browsers[1])).toBe('chromium-2');
  expect(await complaint(box)()).toContain(
    `Name one with --browser:\n  chromium (${origin})\n  chromium-2 (${origin})`,
  );

  const second = await agent(['--browser', 'chromium'], {
    name: 'second',
    versionNegotiation: { mode: 'auto' },
  });
  const atWork = await agent(['--browser', 'chromium-2']);
  const headings = (...clients) =>
    Promise.all(clients.map(async (client) => (await client.call('heading')).value));
  expect(await headings(first, second, atWork)).toEqual(['ada', 'ada', 'grace']);

  await test.step('each client keeps to the tab that it opened', async () => {
    await first.call('sightkick_open', { url: '/about' });
    await second.call('sightkick_open', { url: '/' });
    expect(await headings(first, second)).toEqual(['About', 'ada']);
  });

  const popup = await openPopup(browsers[0], browsers[0].page);
  await expect(popup.getByRole('listitem')).toHaveText(['first', 'second']);
  await second.close();
  await expect(popup.getByRole('listitem')).toHaveText(['first']);

  await test.step('a client never moves to another profile', async () => {
    await browsers[0].close();
    await expect.poll(async () => (await first.call('heading')).message).toContain('chromium is not running');
  });
});

test('a worker that is stopped between calls comes back by itself', SLOW, async ({ box, launch, serve }) => {
  const origin = await serve(createNotes().handler);
  await box.sightkick('connect');
  const browser = await launch();
  await browser.enable(notesLayer(), origin);
  await signIn(browser.page, origin);
  await switchOn(browser);
  await stopWorker(browser.page);
  expect(await box.call('--attach', 'heading')).toEqual({ code: 0, ok: true, value: 'ada' });
});
