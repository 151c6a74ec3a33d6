import { randomUUID } from 'node:crypto';
import { withRuntime } from '../support/runtime';
import { stopWorker, untilCheckpointIsStored } from '../support/worker';
import { callInPage, expect, held, html, test, WAYS } from './support';

const OPEN = { click: { query: 'Go', opens: 'tab' } };
const READ = { value: { query: 'Out', property: 'text' } };
const ADD = [OPEN, { fill: { query: 'Name', value: '{{name}}' } }, { click: { query: 'Save' } }];
const NAME = [{ name: 'name', required: true }];
const POP_UP = `<button class="go" onclick="window.open('/form', 'add', 'width=400,height=400')">Add</button>`;
/** It has a field and a button like the pop-up's, which a step in the wrong tab would use. */
const OPENER = `${POP_UP}<form action="/wrong"><input id="name"><button id="save">Save</button></form><p id="out"></p>`;

/** A pop-up whose form is answered by a page that tells the opener and closes at once. */
function library(tellOpener = (name) => `opener.out.append('${name};')`) {
  const added = [];
  const site = {
    '/': OPENER,
    '/form': '<form action="/add"><input id="name" name="name"><button id="save">Save</button></form>',
    '/add'(request, response) {
      added.push(new URL(request.url, 'http://localhost').searchParams.get('name'));
      html(`<body><script>${tellOpener(added.at(-1))}; close()</script>`)(request, response);
    },
  };
  return { site, added };
}

const OPENERS = {
  'a link': '<a class="go" href="/next" target="_blank">Go</a>',
  'a script': `<button class="go" onclick="window.open('/next', '', 'noopener')">Go</button>`,
  'a blank pop-up': `<button class="go" onclick="const tab = window.open('', '', 'width=400'); fetch('/').then(() => tab.location = '/next')">Go</button>`,
  'a form': '<form action="/next" method="post" target="result"><button class="go">Go</button></form>',
  goto: '',
};

for (const [kind, markup] of Object.entries(OPENERS)) {
  const tag = kind === 'a link' ? [] : ['@slow'];
  test(`the steps go on in the tab that ${kind} opens`, { tag }, async ({ app, page }) => {
    let loads = 0;
    const site = {
      '/': `${markup}<p id="out">opener</p>`,
      '/next': (...given) => html(`<p id="out">load ${++loads}</p>`)(...given),
    };
    const step = markup ? OPEN : { goto: { url: '/next', opens: 'tab' } };
    const { call, origin } = await app(site, { steps: [step], returns: READ });
    // The form names its tab, so its later calls use the first one again.
    for (const [at, way] of WAYS.entries()) {
      await page.bringToFront();
      expect(await call(way), way).toMatchObject({
        ok: true,
        value: `load ${at + 1}`,
        url: `${origin}/next`,
      });
    }
    expect(page.url()).toBe(`${origin}/`);
  });
}

test('the steps go back to the opener when the pop-up closes', async ({ app, page, extension }) => {
  const { site, added } = library();
  const { call } = await app(site, { params: NAME, steps: ADD, returns: READ });
  expect(await call('agent', { name: 'Ada' })).toEqual({ ok: true, value: 'Ada;' });
  expect(await call('real', { name: 'Bo' })).toEqual({ ok: true, value: 'Ada;Bo;' });
  expect(added).toEqual(['Ada', 'Bo']);
  const runs = await extension.commands.listRuns(await extension.tabId(page));
  expect(runs.map(({ trace }) => trace.map(({ op }) => op).join())).toEqual(
    Array(2).fill('click,fill,click,returns'),
  );
});

test('a pop-up may save by script, and be closed by its opener', { tag: '@slow' }, async ({ app }) => {
  const site = {
    '/': `${OPENER}<script>onmessage = ({ data, source }) => { source.close(); fetch('/').then(() => out.append(data)) }</script>`,
    '/form': `<input id="name"><button id="save" onclick="fetch('/').then(() => opener.postMessage(document.querySelector('input').value))">Save</button>`,
  };
  const { call } = await app(site, { params: NAME, steps: ADD, returns: READ });
  expect(await call('agent', { name: 'a' })).toEqual({ ok: true, value: 'a' });
  expect(await call('real', { name: 'b' })).toEqual({ ok: true, value: 'ab' });
});

test('a pop-up may reload its opener', { tag: '@slow' }, async ({ app, page }) => {
  const { site, added } = library(() => 'opener.location.reload()');
  const list = (...given) => html(`${POP_UP}<p id="out">${added.join()}</p>`)(...given);
  const { call } = await app({ ...site, '/': list }, { params: NAME, steps: ADD, returns: READ });
  expect(await call('real', { name: 'Ada' })).toEqual({ ok: true, value: 'Ada' });

  const reload = held(() => {});
  await page.route('**/', (route) => reload.route().then(() => route.fallback()), { times: 1 });
  const reloaded = page.waitForEvent('load');
  expect(await callInPage(page, 'act', { name: 'Bo' })).toMatchObject({ pending: true });
  reload.release();
  await reloaded;
  expect(await callInPage(page, 'sightkick_result')).toEqual({ ok: true, value: 'Ada,Bo' });
});

const LOOP = { params: [{ name: 'names', list: true, required: true }], returns: READ };
const forEach = (steps) => [{ for_each: { in: '{{names}}', as: 'name', steps } }];

test('each item of a loop has its own pop-up', async ({ app }) => {
  const { site, added } = library();
  const { call } = await app(site, { ...LOOP, steps: forEach(ADD) });
  expect(await call('real', { names: ['a', 'b', 'c'] })).toEqual({ ok: true, value: 'a;b;c;' });
  expect(added).toEqual(['a', 'b', 'c']);
});

test(
  'a tab that an item leaves open is closed for the next',
  { tag: '@slow' },
  async ({ app, extension }) => {
    const seen = [];
    const site = {
      '/': '<a class="go" href="/item?a" target="_blank">a</a> <a class="go" href="/item?b" target="_blank">b</a><p id="out">list</p>',
      '/item': `<button id="save" onclick="fetch('/save' + location.search, { method: 'POST' })">Save</button>`,
      '/save': ({ url }, response) => response.end(String(seen.push(url.at(-1)))),
    };
    const steps = forEach([
      { click: { query: 'Go[text="{{name}}"]', opens: 'tab' } },
      { click: { query: 'Save' } },
    ]);
    const { call } = await app(site, { ...LOOP, steps });
    for (const way of WAYS)
      expect(await call(way, { names: ['b', 'a'] })).toEqual({ ok: true, value: 'list' });
    expect(seen.join('')).toBe('bababa');
    await expect
      .poll(() => extension.context.pages().filter((tab) => tab.url().includes('/item')))
      .toEqual([]);
  },
);

test('a call through the page cannot get past the pop-up blocker', async ({ app, page }) => {
  const { site, added } = library();
  await app(site, { params: NAME, steps: ADD });
  expect(await callInPage(page, 'act', { name: 'Ada' }, false)).toMatchObject({
    ok: false,
    message: expect.stringContaining('the browser blocked the new tab'),
  });
  expect(added).toEqual([]);
});

test('nor can its goto', { tag: '@slow' }, async ({ app, page }) => {
  await app({ '*': 'page' }, { steps: [{ goto: { url: '/next', opens: 'tab' } }] });
  expect((await callInPage(page, 'act', {}, false)).message).toContain('the browser blocked the new tab');
});

test('a call through the page stays on its origin, and others go where the layer is enabled', async ({
  app,
  serve,
}) => {
  const other = await serve({ '*': '<p id="out">other</p>' });
  const site = { '/': `<a class="go" href="${other}" target="_blank">Go</a>` };
  const steps = [OPEN, { wait_for: { query: 'Out', timeout_ms: 1500 } }];
  const { call } = await app(site, { steps, returns: READ }, other);
  expect(await call('real')).toMatchObject({ ok: true, value: 'other' });
  expect(await call('agent')).toMatchObject({
    ok: false,
    message: expect.stringContaining('this call may not follow'),
  });
});

test(
  'a tab where the layer is not enabled may be opened, and no more',
  { tag: '@slow' },
  async ({ app, serve }) => {
    const other = await serve({ '*': '<p id="out">other</p>' });
    const site = { '/': `<a class="go" href="${other}" target="_blank">Go</a>` };
    const reading = await app(site, {
      steps: [{ click: { ...OPEN.click, timeout_ms: 2000 } }],
      returns: READ,
    });
    expect(await reading.call('real')).toMatchObject({
      ok: false,
      acted: true,
      message: expect.stringContaining('the layer is not enabled'),
    });
    const opening = await app(site, { steps: [OPEN] });
    expect(await opening.call('real')).toEqual({ ok: true, url: other });
  },
);

test(
  'a tool that writes does not enter a read-only site',
  { tag: '@slow' },
  async ({ app, serve, extension }) => {
    const other = await serve({ '*': '<button id="save" onclick="this.remove()">Save</button>' });
    const steps = [OPEN, { click: { query: 'Save', timeout_ms: 1000 } }];
    const { call } = await app(
      { '/': `<a class="go" href="${other}" target="_blank">Go</a>` },
      { steps },
      other,
    );
    await extension.commands.setReadOnly(other, true);
    expect(await call('real')).toMatchObject({
      ok: false,
      message: expect.stringContaining(`the tab went to ${other}`),
    });
  },
);

test('a step that opens no tab fails', { tag: '@slow' }, async ({ app }) => {
  const steps = [{ click: { ...OPEN.click, timeout_ms: 1500 } }];
  const { call } = await app({ '/': '<button class="go">Go</button>' }, { steps });
  expect((await call('real')).message).toContain("step 1 (click 'Go'): no tab opened for 1500ms");
});

test('a pop-up that a person closes ends the run', { tag: '@slow' }, async ({ app, page, extension }) => {
  const { call } = await app({ '/': OPENER, '/form': 'no form' }, { params: NAME, steps: ADD });
  const opened = page.waitForEvent('popup');
  const result = call('real', { name: 'Ada' });
  const tabId = await extension.tabId(page);
  await expect.poll(async () => (await extension.commands.listRuns(tabId))[0]?.trace.length).toBe(2);
  await (await opened).close({ runBeforeUnload: true });
  expect(await result).toMatchObject({ ok: false, acted: true });
  await expect(page.locator('#name')).toHaveValue('');
});

test(
  'so does one that is closed before it has loaded',
  { tag: '@slow' },
  async ({ app, page, extension }) => {
    const form = held(html(''));
    const { call } = await app({ '/': OPENER, '/form': form.route }, { params: NAME, steps: ADD });
    const result = call('real', { name: 'Ada' });
    await expect.poll(() => form.asked).toBe(1);
    const closeNewest = async () =>
      chrome.tabs.remove(Math.max(...(await chrome.tabs.query({})).map(({ id }) => id)));
    await (await extension.serviceWorker()).evaluate(closeNewest);
    expect(await result).toMatchObject({ ok: false, message: expect.stringContaining('the tab was closed') });
    await expect(page.locator('#name')).toHaveValue('');
  },
);

test('a pop-up may close itself at once, on any origin', { tag: '@slow' }, async ({ app, serve }) => {
  const done = '<body><script>opener.postMessage("signed in", "*"); close()</script>';
  for (const url of ['/done', await serve({ '*': done })]) {
    const opener = `<button class="go" onclick="window.open('${url}')">Go</button><p id="out"></p>
      <script>onmessage = ({ data }) => out.append(data)</script>`;
    const { call } = await app({ '/': opener, '/done': done }, { steps: [OPEN], returns: READ });
    expect(await call('real')).toEqual({ ok: true, value: 'signed in' });
  }
});

test('a run is cancelled in whichever tab it is', { tag: '@slow' }, async ({ app, page, extension }) => {
  await app({ '/': OPENER, '/form': 'no form' }, { params: NAME, steps: ADD });
  const [tabId, runId] = [await extension.tabId(page), randomUUID()];
  const result = extension.call(page, 'act', { name: 'Ada' }, { runId });
  await expect.poll(async () => (await extension.commands.listRuns(tabId))[0]?.trace.length).toBe(2);
  await extension.commands.cancelRun(tabId, runId);
  expect((await result).message).toMatch(/^step 2 .*cancelled. Already run: step 1/);
});

test('on_fail can close the pop-up and go on in the opener', { tag: '@slow' }, async ({ app, page }) => {
  const site = { '/': OPENER, '/form': '<button id="save" onclick="window.close()">Cancel</button>' };
  const { call } = await app(site, {
    steps: [OPEN, { wait_for: { query: 'Out', timeout_ms: 300 } }],
    on_fail: [{ click: { query: 'Save' } }, { fill: { query: 'Name', value: 'tidied' } }],
  });
  expect((await call('real')).message).toMatch(/^step 2 /);
  await expect(page.locator('#name')).toHaveValue('tidied');
});

test(
  'the worker may stop on the way to a pop-up and on the way back',
  { tag: '@slow' },
  async ({ app, page }) => {
    const { site, added } = library();
    const [form, add] = [held(html(site['/form'])), held(site['/add'])];
    const { call } = await app(
      { ...site, '/form': form.route, '/add': add.route },
      { params: NAME, steps: ADD, returns: READ },
    );
    const result = call('agent', { name: 'Ada' });
    for (const gate of [form, add]) {
      await expect.poll(() => gate.asked).toBe(1);
      await untilCheckpointIsStored(page.context());
      await stopWorker(page);
      gate.release();
    }
    expect(await result).toEqual({ ok: true, value: 'Ada;' });
    expect(added).toEqual(['Ada']);
  },
);

test('the standalone runtime refuses before it acts', async ({ app, page, serve }) => {
  for (const tool of [
    { steps: [OPEN] },
    { steps: [{ click: { query: 'Go' } }], returns: { download: true } },
  ]) {
    const { layer } = await app({ '/': '' }, tool);
    await page.goto(
      await serve({ '/': `${withRuntime(layer)}<button class="go" onclick="this.remove()">Go</button>` }),
    );
    expect((await callInPage(page, 'act')).message).toContain('only the Sightkick extension');
    await expect(page.locator('.go')).toBeVisible();
  }
});
