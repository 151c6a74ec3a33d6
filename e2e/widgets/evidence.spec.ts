/** `ok` needs evidence: what a run waits for, and what it takes for the page's answer. */
import { expect } from '../support/test';
import { EXTENSION_VIAS, scene, SYNTHETIC_VIAS, test } from './support/stage';
import { click, fill, press, TEXT, waitFor } from './support/steps';

const answers =
  (status, body = '', ms = 0, type = 'text/html') =>
  (response) =>
    setTimeout(
      () => response.writeHead(status, { 'content-type': type, 'cache-control': 'no-store' }).end(body),
      ms,
    );
const script = (code, ms) => answers(200, code, ms, 'text/javascript');
const never = () => {};
const goto = (url, more) => ({ goto: { url, ...more } });

const components = [{ name: 'Row', selector: 'li', properties: TEXT }];
const listing = (more) => ({
  components,
  tool: { returns: { list: { rows: 'Row', fields: { text: 'text' } } }, ...more },
});
const rows = (...texts) => ({ envelope: { items: texts.map((text) => ({ text })) } });
const SHOW = `<script>const show = (text) => (list.innerHTML = '<li>' + text)
  const load = (url) => fetch(url).then((response) => response.ok && response.text().then(show))</script>`;
const OLD = `<input><button>Go</button><ul id="list"><li>old</ul>${SHOW}<script>const go = document.querySelector('button')</script>`;
const SEARCH = { ...listing(), steps: [click('button'), waitFor('li')] };

test.describe('a new document', () => {
  const BIND = `out.textContent = 'ready'; out.onclick = () => (state.saved = out.textContent)`;
  for (const [title, late] of [
    ['an async script', '<script async src="/late.js"></script>'],
    [
      'a script that is added after the load',
      `<script>onload = () => document.head.append(Object.assign(document.createElement('script'), { src: '/late.js' }))</script>`,
    ],
    [
      'a timer',
      `<script>addEventListener('DOMContentLoaded', () => setTimeout(() => { ${BIND} }, 400))</script>`,
    ],
    ['a load that a picture holds up', `<img src="/late.js"><script>onload = () => { ${BIND} }</script>`],
  ]) {
    scene(`is not touched before ${title} has bound it`, {
      pages: { '/next': `<button id="out">-</button>${late}` },
      routes: { '/late.js': script(BIND, 300) },
      outlivesPage: true,
      steps: [goto('/next'), click('#out')],
      state: { saved: 'ready' },
    });
  }

  scene('is read although a picture never loads', {
    ...listing(),
    ...rows('here'),
    pages: { '/next': '<li>here</li><img src="/stuck">' },
    routes: { '/stuck': never },
    vias: ['webmcp'],
    outlivesPage: true,
    steps: [goto('/next')],
  });

  scene('is read whole when it is drawn in batches', {
    ...listing(),
    ...rows(...'abcdefghijklmnop'),
    pages: {
      '/next': `<ul id="list"></ul><script>const left = [...'abcdefghijklmnop'];
        (function draw() { list.insertAdjacentHTML('beforeend', '<li>' + left.shift()); if (left.length) requestAnimationFrame(draw) })()</script>`,
    },
    outlivesPage: true,
    steps: [goto('/next')],
  });
});

test.describe('between actions', () => {
  scene('a debounce reaches the model before Save', {
    html: `<input oninput="clearTimeout(window.timer); timer = setTimeout(() => (window.model = value), 600)">
      <button onclick="state.saved = window.model">Save</button>`,
    steps: [fill('input', 'new'), click('button')],
    state: { saved: 'new' },
  });

  test('Enter begins a debounce in a field, and is a press anywhere else', async ({ extension, stage }) => {
    const waitsAfterEnterIn = async (css) => {
      await stage.set({
        html: `<body onkeydown="out.hidden = false; setTimeout(() => {}, 900)"><input><p tabindex="0">Row</p>
          <output id="out" hidden>Open</output>`,
        steps: [click(css), press('Enter'), waitFor('output')],
      });
      await stage.open();
      expect(await extension.commands.callTool(stage.request('webmcp'))).toEqual({ ok: true });
      return JSON.stringify((await extension.commands.listRuns(stage.tabId)).at(-1).trace);
    };
    expect(await waitsAfterEnterIn('p')).not.toContain('a timer of 900 ms');
    expect(await waitsAfterEnterIn('input')).toContain('a timer of 900 ms');
  });

  scene('a commit on blur comes before the click that caused it', {
    html: `<input onblur="setTimeout(() => (window.model = value), 60)"><button onclick="state.saved = window.model">Save</button>`,
    steps: [fill('input', 'new'), click('button')],
    state: { saved: 'new' },
  });

  scene('a suggestion is clicked before the blur closes its list', {
    html: `<input oninput="towns.hidden = false" onblur="setTimeout(() => towns.remove(), 250)">
      <p id="towns" hidden style="position: absolute" onclick="state.city = 'Oslo'">Oslo</p>`,
    steps: [fill('input', 'Os'), click('p')],
    state: { city: 'Oslo' },
  });

  scene('a goto is not undone by a redirect that was still to come', {
    html: `<button onclick="done.hidden = false; setTimeout(() => (location = '/home'), 500)">Send</button><p id="done" hidden>Sent</p>`,
    routes: { '/compose': answers(200, '<script>state = { composing: true }</script>', 700) },
    vias: EXTENSION_VIAS,
    outlivesPage: true,
    steps: [click('button'), waitFor('#done'), goto('/compose')],
    state: { composing: true },
  });

  scene('a refused write ends the run before the next click', {
    html: `<button id="add" onclick="fetch('/add', { method: 'POST' })">Add</button><button id="done" onclick="state.closed = true">Close</button>`,
    routes: { '/add': answers(500) },
    steps: [click('#add'), click('#done'), waitFor('#done')],
    fails: /^step 2 .*POST \/add was answered with status 500/,
  });

  scene('a frame that a timer sends on is waited for', {
    html: `<iframe id="pane" src="/first"></iframe><button onclick="state.shown = pane.contentDocument.body.textContent">Go</button>
      <script>onload = () => setTimeout(() => (pane.contentWindow.location = '/second'), 200)</script>`,
    routes: { '/first': answers(200, 'first'), '/second': answers(200, 'second', 500) },
    steps: [click('button')],
    state: { shown: 'second' },
  });

  scene('a position is not taken in a list whose search failed', {
    html: `${OLD}<script>go.onclick = () => load('/find'); list.onclick = () => (state.opened = true)</script>`,
    routes: { '/find': answers(500) },
    components,
    steps: [click('button'), { click: { query: 'Row#0' } }],
    fails: /^step 2 .*GET \/find was answered with status 500/,
  });

  const wiped = (wipe) => ({
    html: `<input id="note" oninput="window.wipe ??= setTimeout(() => { ${wipe}; save.hidden = false }, 1100)">
      <button id="save" hidden onclick="state.saved = note.value">Save</button>`,
    steps: [fill('#note', 'mine'), waitFor('#save'), click('#save')],
  });
  scene('a field that the page overwrites is filled again before Save', {
    ...wiped(`note.value = 'stored'`),
    state: { saved: 'mine' },
  });
  scene('a field that will not keep its value is not saved', {
    ...wiped(`note.value = ''; note.onblur = () => (note.value = '')`),
    fails: /^step 3 .*changed the value/,
  });
});

test.describe('an old match', () => {
  const worker = `const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = () => setTimeout(() => postMessage("new"), 450)'])));
    worker.onmessage = ({ data }) => show(data); go.onclick = () => worker.postMessage(1)`;
  for (const [title, code, vias] of [
    ['a slow body', `go.onclick = () => load('/body')`],
    [
      'a body that is read as a stream',
      `go.onclick = async () => { const reader = (await fetch('/body')).body.pipeThrough(new TextDecoderStream()).getReader();
      let text = ''; for (let part; !(part = await reader.read()).done;) text += part.value; show(text) }`,
    ],
    [
      'an event stream',
      `go.onclick = () => { const stream = new EventSource('/events'); stream.onmessage = ({ data }) => (show(data), stream.close()) }`,
    ],
    ['a worker', worker],
    ['a module', `go.onclick = () => import('/view.js')`, EXTENSION_VIAS],
    ['a late timer', `go.onclick = () => setTimeout(show, 1200, 'new')`],
    ['an animation', `go.onclick = () => (list.animate({ opacity: 0 }, 400).onfinish = () => show('new'))`],
    [
      'a busy region',
      `go.onclick = () => { list.ariaBusy = 'true'; const poll = setInterval(() => { clearInterval(poll); show('new'); list.ariaBusy = 'false' }, 400) }`,
    ],
  ]) {
    scene(`waits for ${title}`, {
      ...SEARCH,
      ...rows('new'),
      vias,
      html: `${OLD}<script>${code}</script>`,
      routes: {
        '/view.js': script(`show('new')`, 400),
        '/body': (response) => (
          response.writeHead(200, { 'content-type': 'text/html' }).write('n'),
          setTimeout(() => response.end('ew'), 400)
        ),
        '/events': answers(200, 'data: new\n\n', 400, 'text/event-stream'),
      },
    });
  }

  for (const [route, fails] of [
    [answers(500), 'GET /find was answered with status 500'],
    [(response) => response.destroy(), 'GET /find failed'],
  ]) {
    scene(`is no answer when ${fails}`, {
      ...SEARCH,
      html: `${OLD}<script>go.onclick = () => load('/find?key=hush')</script>`,
      routes: { '/find': route },
      fails: new RegExp(`^step 2 .*: ${fails}\\. `),
      envelope: { acted: true, url: expect.stringMatching(/^http:/) },
    });
  }
});

test.describe('a fresh match', () => {
  const SAVE = (code) => `<button onclick="${code}">Save</button><p id="done" hidden>Saved</p>`;
  const steps = [click('button'), waitFor('#done', { timeout_ms: 700 })];

  scene('that comes ahead of a refused write is not believed', {
    html: SAVE(`done.hidden = false; fetch('/save', { method: 'POST' })`),
    routes: { '/save': answers(409, '', 150) },
    steps,
    fails: 'POST /save was answered with status 409',
  });

  scene('that comes ahead of a write that never ends is not believed', {
    html: SAVE(`done.hidden = false; fetch('/save', { method: 'POST' })`),
    routes: { '/save': never },
    steps,
    fails: 'waited on POST /save',
  });

  scene('may be the error that the author waits for', {
    html: SAVE(
      `fetch('/save', { method: 'POST' }).then(() => { done.textContent = 'Name taken'; done.hidden = false })`,
    ),
    routes: { '/save': answers(409, '', 150) },
    steps,
  });

  scene('is not held until a timer takes it away', {
    html: SAVE(`done.hidden = false; setTimeout(() => (state.removed = done.hidden = true), 900)`),
    steps,
  });

  scene('may pass, if another wait follows it', {
    html: SAVE(`done.hidden = false; fetch('/save').then(() => (state.saved = done.hidden = true))`),
    routes: { '/save': answers(200, '', 200) },
    steps: [...steps, waitFor('#done', { state: 'gone' })],
    state: { saved: true },
  });

  scene('counts although the page then leaves', {
    html: SAVE(`done.hidden = false; setTimeout(() => (location = '/next'), 200)`),
    pages: { '/next': '<p>Next</p>' },
    outlivesPage: true,
    steps,
  });
});

test.describe('an empty answer', () => {
  const loading = (route, more) => ({
    ...listing(),
    html: `<ul id="list"></ul>${SHOW}<script>load('/items')</script>`,
    routes: { '/items': route },
    steps: [],
    ...more,
  });
  scene(
    'waits for a slow list',
    loading(answers(200, 'late', 1700), { ...rows('late'), vias: SYNTHETIC_VIAS }),
  );
  scene(
    'fails if the list did not load',
    loading(answers(503), { fails: 'GET /items was answered with status 503' }),
  );

  scene('waits for a module that is imported late', {
    ...listing(),
    ...rows('lazy'),
    pages: { '/next': `<ul id="list"></ul>${SHOW}<script type="module">import('/route.js')</script>` },
    routes: { '/route.js': script(`import '/view.js'`, 250), '/view.js': script(`show('lazy')`, 250) },
    outlivesPage: true,
    steps: [goto('/next')],
  });

  scene('fails behind a 401, while the sign-in form has yet to open', {
    ...listing(),
    html: `<input type="password" hidden><script>fetch('/items').then(() => fetch('/scheme'))</script>`,
    routes: { '/items': answers(401) },
    steps: [],
    fails: 'GET /items was answered with status 401',
  });

  const polling = (more) =>
    loading(never, {
      steps: [waitFor('ul', { state: 'attached', timeout_ms: 300 })],
      vias: ['webmcp'],
      ...more,
    });
  scene('names a request that stays open', polling({ fails: /waited on GET \/items .*ignore_requests/ }));
  scene('does not wait for one of ignore_requests', polling({ ignore_requests: ['/items/**'], ...rows() }));

  for (const [title, route, fails] of [
    ['an error page', answers(500, '<h1>Oops</h1>'), 'status 500'],
    [
      'a redirect',
      (response) => response.writeHead(302, { location: '/home' }).end(),
      'went to /home instead of /items',
    ],
    ['a sign-in form', answers(200, '<input type="password">'), 'asks for a password'],
  ]) {
    scene(`is not what ${title} gives`, {
      ...listing(),
      routes: { '/items': route },
      vias: EXTENSION_VIAS,
      outlivesPage: true,
      steps: [goto('/items')],
      fails,
    });
  }
});

test.describe('a last action', () => {
  scene('fails if the page does nothing, however its clock ticks', {
    html: `<button>Go</button><p id="clock"></p><script>setInterval(() => (clock.textContent = Date.now()), 5)</script>`,
    steps: [click('button')],
    fails: 'the page did nothing in answer',
    envelope: { acted: true },
  });

  scene('fails if its request does', {
    html: `<button onclick="setTimeout(() => fetch('/save', { method: 'PUT' }), 400); className = 'busy'">Go</button>`,
    routes: { '/save': answers(500) },
    steps: [click('button')],
    fails: 'PUT /save was answered with status 500',
  });

  const pay = {
    html: '<form method="post" action="/paid"><button>Pay</button></form>',
    vias: EXTENSION_VIAS,
    outlivesPage: true,
  };
  for (const [route, fails] of [
    [answers(500, '<h1>Oops</h1>'), 'status 500'],
    [(response) => response.destroy(), 'failed to load'],
  ])
    scene(`fails on a page with ${fails}`, {
      ...pay,
      routes: { '/paid': route },
      steps: [click('button')],
      fails,
      envelope: { acted: true },
    });

  scene('may be followed by a wait for the error page', {
    ...pay,
    routes: { '/paid': answers(402, '<h1>Declined</h1>') },
    steps: [click('button'), waitFor('h1')],
  });
});

scene('a view is reached only when it is the active one', {
  views: [
    { name: 'New', route: '/items/new' },
    { name: 'Item', route: '/items/:id' },
  ],
  path: '/items/new',
  html: '<button onclick="state.tried = true">Create</button>',
  steps: [click('button'), { wait_for: { view: 'Item', timeout_ms: 100 } }],
  fails: /at \/items\/new \(the view New\), not \/items\/:id/,
  state: { tried: true },
});

const URL_PARAMS = { params: [{ name: 'q' }, { name: 'page' }] };

scene('a goto drops the pair of an omitted argument', {
  html: '<script>state.query = location.search</script>',
  tool: URL_PARAMS,
  args: { q: 'dogs' },
  outlivesPage: true,
  steps: [goto('/search?page={{page}}&q={{q}}')],
  state: { query: '?q=dogs' },
});

scene('a goto with an omitted argument in its path runs no step', {
  html: '<button onclick="state.clicked = true">Go</button>',
  tool: URL_PARAMS,
  args: { q: 'dogs' },
  steps: [click('button'), goto('/search/{{page}}?q={{q}}')],
  fails: /^argument "page" was left out/,
});

scene("a page's own blur() saves in a window that lacks the focus", {
  html: `<input onkeydown="event.key === 'Enter' && blur()" onblur="state.saved = [...(state.saved ?? []), value]">`,
  steps: [fill('input', 'new'), press('Enter')],
  state: { saved: ['new'] },
});

test("a written timeout of 5000 outranks the call's, and the default does not", async ({
  stage,
  extension,
}) => {
  const html =
    '<button onclick="setInterval(() => (done.hidden = false), 400)">Go</button><p id="done" hidden>Done</p>';
  for (const timeout_ms of [5000, undefined]) {
    await stage.set({
      html,
      steps: [click('button', { timeout_ms: 4000 }), waitFor('#done', { timeout_ms })],
    });
    await stage.open();
    const { ok } = await extension.commands.callTool({ ...stage.request('webmcp'), timeoutMs: 50 });
    expect(ok).toBe(timeout_ms === 5000);
  }
});

test('the trace says what a step waited for, and a page that polls adds nothing to it', async ({
  stage,
  extension,
}) => {
  const busy = `setInterval(() => fetch('/poll'), 20); (function draw() { requestAnimationFrame(draw) })();
    (function poll() { fetch('/poll').then(() => setTimeout(poll, 100)) })(); new EventSource('/events')`;
  await stage.set({
    ...SEARCH,
    html: `${OLD}<script>go.onclick = () => load('/find?key=hush'); ${busy}</script>`,
    routes: {
      '/find': answers(200, 'new', 300),
      '/poll': answers(200, '', 50),
      '/events': (response) =>
        response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: hi\n\n'),
    },
  });
  await stage.open();
  for (let calls = 2; calls--;) await extension.commands.callTool(stage.request('webmcp'));
  const { trace } = (await extension.commands.listRuns(stage.tabId)).at(-1);
  const awaited = trace
    .flatMap(({ waitedFor = [] }) => waitedFor)
    .filter((label) => !/^(the next frame|a check for loading scripts)/.test(label));
  expect(awaited).toEqual([expect.stringMatching(/^GET \/find, \d+ ms$/)]);
});
