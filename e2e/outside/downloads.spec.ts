import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { stopWorker } from '../support/worker';
import { expect, held, html, test, WAYS } from './support';

const EXPORT = { steps: [{ click: { query: 'Go' } }], returns: { download: true } };
const HURRIED = { ...EXPORT, steps: [{ click: { query: 'Go', timeout_ms: 1500 } }] };
const TEXT = 'a,b\n1,2\n';
const REPORT = { name: 'report.csv', bytes: TEXT.length };

/** Sent in chunks, so that no header gives its size. */
const file =
  (text = TEXT, name = REPORT.name) =>
  (_, response) => {
    response.writeHead(200, { 'content-disposition': `attachment; filename="${name}"` }).write(text);
    response.end();
  };

const SAVE = `<script>const save = (href, download = 'report.csv') =>
  Object.assign(document.createElement('a'), { href, download }).dispatchEvent(new MouseEvent('click'));
  const blobOf = (text) => URL.createObjectURL(new Blob([text]))</script>`;
const button = (script) => `${SAVE}<button class="go" onclick="${script}">Export</button>`;
const LINK = '<a class="go" href="/file" download>Export</a>';
const refusal = (words) => ({ ok: false, acted: true, message: expect.stringContaining(words) });

const SOURCES = {
  'a link': '<a class="go" href="/file">Export</a>',
  'a blob': button(`fetch('/file').then((answer) => answer.text()).then((text) => save(blobOf(text)))`),
  'a download link that is redirected': '<a class="go" href="/moved" download>Export</a>',
  'a form post': '<form action="/file" method="post"><button class="go">Export</button></form>',
  'a data URL': button(`save('data:text/csv,${encodeURIComponent(TEXT)}')`),
  'a hidden frame': button(
    `document.body.append(Object.assign(document.createElement('iframe'), { src: '/file', hidden: true }))`,
  ),
  "a hidden frame's script": button(
    `document.body.append(Object.assign(document.createElement('iframe'), { src: '/saver', hidden: true }))`,
  ),
  'a new tab': '<a class="go" href="/file" target="_blank">Export</a>',
  'a job that is polled': button(
    `let polls = 0; const timer = setInterval(() => ++polls < 3 || (clearInterval(timer), save('/file')), 100)`,
  ),
};

Object.entries(SOURCES).forEach(([kind, markup], at) => {
  test(`returns the file from ${kind}`, { tag: at < 2 ? [] : ['@slow'] }, async ({ app, extension }) => {
    const site = {
      '/': markup,
      '/file': file(),
      '/moved': (_, response) => response.writeHead(302, { location: '/file' }).end(),
      '/saver': `${SAVE}<body><script>save(blobOf(${JSON.stringify(TEXT)}))</script>`,
    };
    const { call } = await app(site, EXPORT);
    const before = extension.saved().length;
    expect(await call('agent')).toEqual({ ok: true, data: REPORT });
    for (const way of ['webmcp', 'real']) {
      const result = await call(way);
      expect(result, way).toEqual({ ok: true, data: { ...REPORT, path: expect.any(String) } });
      expect(readFileSync(result.data.path, 'utf8')).toBe(TEXT);
    }
    expect(extension.saved()).toHaveLength(before + WAYS.length);
  });
});

test('returns the file from a goto, and from a step that opens a tab', { tag: '@slow' }, async ({ app }) => {
  const site = { '/': SOURCES['a new tab'], '/file': file() };
  for (const step of [{ goto: { url: '/file' } }, { click: { query: 'Go', opens: 'tab' } }]) {
    const { call } = await app(site, { ...EXPORT, steps: [step] });
    for (const way of WAYS) expect(await call(way), way).toMatchObject({ ok: true, data: REPORT });
  }
});

test('returns the file from a pop-up that then closes', { tag: '@slow' }, async ({ app }) => {
  const site = {
    '/': button(`window.open('/dialog', '', 'width=400')`),
    '/dialog': `${SAVE}<button id="save" onclick="save('/file'); setTimeout(() => window.close(), 200)">Save</button>`,
    '/file': file(),
  };
  const steps = [{ click: { query: 'Go', opens: 'tab' } }, { click: { query: 'Save' } }];
  const { call } = await app(site, { ...EXPORT, steps });
  for (const way of WAYS) expect(await call(way), way).toMatchObject({ ok: true, data: REPORT });
});

test('waits for a request that takes longer than a step may', { tag: '@slow' }, async ({ app }) => {
  const slow = (...given) => setTimeout(file(), 6000, ...given);
  const { call } = await app({ '/': SOURCES['a blob'], '/file': slow }, EXPORT);
  expect(await call('webmcp')).toMatchObject({ ok: true, data: REPORT });
});

test('passes over what a person and another tab download meanwhile', async ({ app, page, extension }) => {
  const own = held(file());
  const site = {
    '/': `${LINK} <a id="other" href="/other" download>Other</a> ${SAVE}<button id="blob" onclick="save(blobOf('x'))">Blob</button>`,
    '/file': (...given) => (own.asked ? file('from another tab') : own.route)(...given),
    '/other': file('from a person'),
  };
  const { call, origin } = await app(site, EXPORT);
  const bystander = await extension.context.newPage();
  await bystander.goto(origin);
  const before = extension.saved().length;
  const result = call('webmcp');
  await expect.poll(() => own.asked).toBe(1);
  for (const [tab, control] of [
    [bystander, '.go'],
    [bystander, '#blob'],
    [page, '#other'],
    [page, '#blob'],
  ])
    await tab.click(control);
  await expect.poll(() => extension.saved().filter((name) => name.endsWith('.csv')).length).toBe(before + 4);
  own.release();
  expect(await result).toEqual({ ok: true, data: { ...REPORT, path: expect.any(String) } });
});

test('a name cannot lead out of the folder', { tag: '@slow' }, async ({ app, extension }) => {
  const { call } = await app({ '/': LINK, '/file': file(TEXT, '../../.profile.csv') }, EXPORT);
  const { data } = await call('webmcp');
  expect(dirname(data.path)).toBe(extension.folder);
  expect(data.name).not.toMatch(/^\.|\//);
});

const cutOff = (_, response) =>
  response
    .writeHead(200, { 'content-disposition': 'attachment', 'content-length': 9999 })
    .write('x'.repeat(2000), () => response.destroy());
const broken = (_, response) => response.writeHead(500).end('sorry');

const FAILURES = {
  'is cut off': [LINK, cutOff, /the download (was cut off|failed)/],
  'is refused': [LINK, broken, /the download failed \(SERVER_FAILED\)/],
  stalls: [
    LINK,
    (_, response) => response.writeHead(200, { 'content-disposition': 'attachment' }).write('x'.repeat(2000)),
    /stood still/,
  ],
  'never starts': [button(''), file(), /no download began for 1500ms/],
  'is an error page': [SOURCES['a link'], broken, /status 500/],
  'is an error in a frame': [
    SOURCES['a hidden frame'],
    broken,
    /no download began.*GET \/file was answered with status 500/,
  ],
  "is the server's complaint": [SOURCES['a blob'], broken, /GET \/file.*500/],
};

Object.entries(FAILURES).forEach(([kind, [markup, route, message]], at) => {
  test(`fails if the file ${kind}`, { tag: at ? ['@slow'] : [] }, async ({ app }) => {
    const { call } = await app(
      { '/': markup, '/file': route },
      /stood still|no download/.test(message.source) ? HURRIED : EXPORT,
    );
    expect(await call('real')).toMatchObject({
      ok: false,
      acted: true,
      message: expect.stringMatching(message),
    });
  });
});

test(
  "a caller in the page learns nothing of another origin's file",
  { tag: '@slow' },
  async ({ app, serve }) => {
    const other = await serve({ '*': file() });
    const { call } = await app({ '/': html(`<a class="go" href="${other}/file">Export</a>`) }, EXPORT);
    expect(await call('agent')).toMatchObject(refusal('from another origin'));
    expect(await call('real')).toMatchObject({ ok: true, data: REPORT });
  },
);

test('the worker may stop while the file is awaited', { tag: '@slow' }, async ({ app, page }) => {
  const gate = held(file());
  const { call } = await app({ '/': LINK, '/file': gate.route }, EXPORT);
  const result = call('agent');
  await expect.poll(() => gate.asked).toBe(1);
  await stopWorker(page);
  gate.release();
  expect(await result).toEqual({ ok: true, data: REPORT });
});
