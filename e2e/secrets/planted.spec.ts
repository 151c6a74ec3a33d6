/** Plants secrets, makes a run fail at each of its steps in turn, and searches everything that leaves. */
import { runRow } from '../../src/panel/runs/history';
import { tool, layerText } from '../cli/echo-app';
import { expect, test } from '../cli/test';
import { layerOf } from '../support/layer';
import { withRuntime } from '../support/runtime';
import { stopWorker } from '../support/worker';

const SEED = Number(process.env.SIGHTKICK_SEED ?? 1);

/** Runs of letters, which no encoding changes, between characters that every encoding does. */
function plant(seed, pieceCount) {
  let state = seed;
  const next = (range) => (state = (state * 48271) % 2147483647) % range;
  const letters = () => Array.from({ length: 9 }, () => 'bcdfghjkmnpqrstvwxz'[next(19)]).join('');
  const pieces = Array.from({ length: pieceCount }, letters);
  const odd = ` "'&/é+%<(\\`;
  return { pieces, value: pieces.reduce((all, piece) => all + odd[next(odd.length)] + piece) };
}

// The token is longer than any excerpt. Only its field shows that `word` is secret.
const [token, word] = [plant(SEED, 30), plant(SEED + 1, 4)];
const ARGS = { token: token.value, word: word.value };

function expectNoSecret(where, data) {
  const written = typeof data === 'string' ? data : JSON.stringify(data);
  const found = [...token.pieces, ...word.pieces].filter((piece) => written.includes(piece));
  expect(found, `${where}, with the seed ${SEED}: ${written}`).toEqual([]);
}

const PAGE = `<!doctype html><meta charset="utf-8"><input id="key"><input id="word" type="password">
  <button id="send">Send</button><button id="next">Next</button><p id="echo">Nothing</p>
  <script>
    const both = () => key.value + ' ' + word.value;
    send.onclick = () => (echo.textContent = echo.title = 'Got ' + both());
    next.onclick = () => location.assign('/?' + new URLSearchParams({ a: key.value, b: word.value }));
    if (location.search) echo.textContent = 'Back ' + [...new URLSearchParams(location.search).values()].join(' ');
  </script>`;

const TEXT = [{ name: 'text', extract: 'text' }];
const COMPONENTS = ['key', 'word', 'send', 'next', 'echo'].map((id) => ({
  name: id[0].toUpperCase() + id.slice(1),
  selector: `#${id}`,
  properties: TEXT,
}));
const STEPS = [
  { fill: { query: 'Key', value: '{{token}}' } },
  { fill: { query: 'Word', value: '{{word}}' } },
  { click: { query: 'Send' } },
  { wait_for: { query: 'Echo[text^="Got"]' } },
  { click: { query: 'Next' } },
  { wait_for: { query: 'Echo[text^="Back"]' } },
  { goto: { url: '/?c={{token}}&d={{word}}' } },
];
const MISS = { wait_for: { query: 'Echo[text="no {{token}} {{word}}"]', timeout_ms: 100 } };
const params = [{ name: 'token' }, { name: 'word' }];
const returns = { value: { query: 'Echo', property: 'text' } };
const failing = [...STEPS, MISS].map((_, at) => ({
  ...{ name: `fail_at_${at}`, description: 'Fails.', params },
  steps: [...STEPS.slice(0, at), structuredClone(MISS), ...STEPS.slice(at)],
}));
const whole = { name: 'whole', description: 'Reads them back.', params, steps: STEPS, returns };
// These are given no secret, and only meet what an earlier run left in the page.
const later = [
  { name: 'read_later', description: 'Reads.', returns },
  {
    name: 'miss_later',
    description: 'Fails.',
    steps: [{ wait_for: { query: 'Echo[text="no"]', timeout_ms: 100 } }],
  },
];

test('the extension lets no secret out, whichever step fails', async ({ extension, page, serve }) => {
  const origin = await serve({ '/': PAGE });
  const layerId = await extension.enable(
    layerOf({ components: COMPONENTS, tools: [...failing, whole, ...later] }),
    origin,
  );
  const tabId = await extension.tabId(page);
  for (const [at, { name }] of failing.entries()) {
    await page.goto(origin);
    const envelope = await extension.call(page, name, ARGS, { via: at % 2 ? 'real' : 'webmcp' });
    expect(envelope.message).toMatch(new RegExp(`^step ${at + 1} .* found "`));
    expectNoSecret(name, envelope);
    // By then the page holds both in their fields, and shows them in text and in an attribute.
    if (at === 3) expectNoSecret('a snapshot', await extension.commands.capturePage(tabId, layerId));
  }
  await page.goto(origin);
  expect((await extension.call(page, 'whole', ARGS)).value).toBe(`Back ${token.value} ${word.value}`);
  await stopWorker(page);
  await page.reload();
  expect((await extension.call(page, 'read_later')).value).toBe(`Back ${token.value} ${word.value}`);
  const missed = await extension.call(page, 'miss_later');
  expect(missed.message).toContain('found "Back ');
  expectNoSecret('a later failure', missed);

  const runs = await extension.commands.listRuns(tabId);
  expect(runs).toHaveLength(failing.length + 1 + later.length);
  expectNoSecret('the history', runs);
  expectNoSecret('its export', runs.map(runRow));
  const stored = async () =>
    JSON.stringify(
      await (
        await extension.serviceWorker()
      ).evaluate(() => Promise.all([chrome.storage.local.get(null), chrome.storage.session.get(null)])),
    );
  await expect.poll(stored).not.toContain('checkpoint');
  expectNoSecret('storage', await stored());
});

test('a PIN is masked where a later run meets it, and a year like it is not', async ({
  extension,
  page,
  serve,
}) => {
  const origin = await serve({ '/': PAGE });
  const enter = { name: 'enter', description: 'Types.', params: [{ name: 'pin' }] };
  const tools = [{ ...enter, steps: [{ fill: { query: 'Key', value: '{{pin}}' } }] }, ...later];
  await extension.enable(layerOf({ components: COMPONENTS, tools }), origin);
  await page.goto(origin);
  const show = (text) => page.locator('#echo').evaluate((echo, text) => (echo.textContent = text), text);
  expect(await extension.call(page, 'enter', { pin: '2010' })).toMatchObject({ ok: true });
  await show('Got 2010');
  expect((await extension.call(page, 'miss_later')).message).toContain('found "Got ••••••"');
  await show('Your PIN is 2010');
  await extension.call(page, 'read_later');
  await show('Founded in 2010');
  await extension.call(page, 'read_later');
  const runs = await extension.commands.listRuns(await extension.tabId(page));
  expect(runs.slice(2).map(({ envelope }) => envelope.value)).toEqual([
    'Your PIN is ••••••',
    'Founded in 2010',
  ]);
  expect(JSON.stringify(runs[1])).not.toContain('Got 2010');
});

test('the standalone runtime answers with no secret, and stores none', async ({ page, serve }) => {
  const marked = failing.map((one) => ({
    ...one,
    params: [{ name: 'token' }, { name: 'word', secret: true }],
  }));
  const leave = { ...marked[0], name: 'leave', steps: STEPS.slice(0, 6) };
  const spy = '<script>stored = JSON.stringify(sessionStorage)</script>';
  const runtime = withRuntime(layerOf({ components: COMPONENTS, tools: [...marked, leave] }));
  const origin = await serve({ '/': PAGE + spy + runtime });
  const call = (name) => page.evaluate(([name, args]) => window.__sightkick.call(name, args), [name, ARGS]);
  for (const { name } of marked.slice(0, 5)) {
    await page.goto(origin);
    expectNoSecret(name, await call(name));
  }
  await Promise.all([call('leave').catch(() => {}), page.waitForURL(/\?a=/)]);
  const stored = await page.evaluate(() => window.stored);
  expect(stored).toContain('sightkick:runs');
  expectNoSecret('sessionStorage', stored);
});

test('the command line prints no secret, and writes none', async ({ box, serve }) => {
  const asks = `<script>send.addEventListener('click', () => setTimeout(() => alert('Is it ' + key.value), 1))</script>`;
  const origin = await serve({ '/': PAGE + asks });
  const views = [{ name: 'Home', route: '/', url: origin, components: COMPONENTS }];
  box.write('app/.sightmap/app.yaml', JSON.stringify({ version: 1, views }));
  const marked = [{ name: 'token' }, { name: 'word', secret: true }];
  const tools = failing.slice(2, 4).map((one) => tool(one.name, { ...one, params: marked }));
  tools.push(tool('open', { params: marked, steps: STEPS.slice(-1) }));
  box.write('app/.sightkick/tools.yaml', layerText(tools));
  await box.sightkick('browser', 'app');
  for (const name of ['fail_at_2', 'fail_at_3', 'open', 'unknown']) {
    const { child, done } = box.start('sightkick', ['call', 'app', name, '--args', '-']);
    child.stdin.end(JSON.stringify(ARGS));
    const output = await done;
    expect(JSON.parse(output.stdout).ok).toBe(name === 'open');
    expectNoSecret(name, output);
  }
  expectNoSecret('list', await box.sightkick('list', 'app', '--json'));
  await box.sightkick('stop', 'app');
  for (const { pieces } of [token, word]) expect(box.filesHolding(pieces[0])).toEqual([]);
});
