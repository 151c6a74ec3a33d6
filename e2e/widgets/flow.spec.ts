/** `for_each`, `if`, `on_fail`, `input: real`, and params that have defaults or are paths. */
import { expect } from '../support/test';
import { scene, SYNTHETIC_VIAS, test } from './support/stage';
import { click, fill, press, TEXT, waitFor } from './support/steps';

const SOON = { timeout_ms: 300 };
const IDS = { name: 'ids', list: true, required: true };
const forEach = (list, as, steps, more) => ({ for_each: { in: `{{${list}}}`, as, steps, ...more } });
const parts = (selectors) =>
  Object.entries(selectors).map(([name, selector]) => ({ name, selector, properties: TEXT }));
const html = (response, body, status = 200) => {
  response.writeHead(status, { 'content-type': 'text/html' });
  response.end(body);
};

const ROWS = `${['a', 'b', 'c', 'd'].map((id) => `<p><button>${id}</button>`).join('')}<b id="error"></b>
  <script>
    onclick = async ({ target }) => {
      const { status } = await fetch('/delete?' + target.textContent, { method: 'POST' });
      if (status === 202) return error.append('Locked');
      if (status !== 200) return;
      state.deleted = (state.deleted ?? '') + target.textContent;
      target.remove();
    };
  </script>`;
const ROW = 'Row[text="{{id}}"]';
const deleting = (ids, { statusOfC = 200, wait = true, tool } = {}) => ({
  html: ROWS,
  routes: { '/delete': (response, url) => html(response, '', url.endsWith('c') ? statusOfC : 200) },
  components: parts({ Row: 'button', Error: '#error:not(:empty)' }),
  tool: { params: [IDS], ...tool },
  args: { ids },
  steps: [
    forEach('ids', 'id', [
      { click: { query: ROW, ...SOON } },
      ...(wait ? [{ wait_for: { query: ROW, state: 'gone' } }] : []),
    ]),
  ],
});

scene('a loop acts on each item, in order', { ...deleting(['d', 'a', 'b']), state: { deleted: 'dab' } });

scene('a loop over no items does nothing', deleting([]));

scene('a loop that fails says which items were done', {
  ...deleting(['a', 'b', 'x', 'd']),
  fails: /^step 2 \(click 'Row\[text="x"\]'\).* at item 3 of 4, "x"; items done: "a", "b"\.$/,
  envelope: { acted: true },
  state: { deleted: 'ab' },
});

scene('an item whose request fails is not done, though no wait follows it', {
  ...deleting(['a', 'c', 'd'], { statusOfC: 500, wait: false }),
  fails: /500.* at item 2 of 3, "c"; items done: "a"\./,
  state: { deleted: 'a' },
});

scene("the page's own refusal of an item says which were done", {
  ...deleting(['a', 'c', 'd'], { statusOfC: 202, tool: { fail_on: { query: 'Error' } } }),
  fails: /^Locked\. In for_each 'ids', at item 2 of 3, "c"; items done: "a"\.$/,
  state: { deleted: 'a' },
});

scene('a secret list is masked where a failure names its items', {
  ...deleting(['a', 'hunter22'], { tool: { params: [{ ...IDS, secret: true }] } }),
  fails: /^(?!.*hunter22).*at item 2 of 2, "•+"/,
  state: { deleted: 'a' },
});

scene('loops nest, and later steps follow the whole loop', {
  html: `<input onkeydown="if (event.key === 'Enter') { state.typed = (state.typed ?? '') + value + ' '; value = '' }">`,
  components: parts({ Field: 'input' }),
  tool: { params: [IDS, { name: 'sizes', type: 'number', list: true, default: [1, 2] }] },
  args: { ids: ['a', '{{size}}'] },
  steps: [
    forEach('ids', 'id', [
      forEach('sizes', 'size', [{ fill: { query: 'Field', value: '{{id}}{{size}}' } }, press('Enter')]),
    ]),
    fill('input', 'end'),
    press('Enter'),
  ],
  state: { typed: 'a1 a2 {{size}}1 {{size}}2 end ' },
});

test('a loop across page loads repeats nothing, and an error page is its own item’s', async ({ stage }) => {
  const archived = [];
  const form = (id) => [
    `/item/${id}`,
    `<form method="post" action="/archive?${id}"><button>Archive</button></form>`,
  ];
  const script = {
    outlivesPage: true,
    pages: Object.fromEntries(['a', 'b', 'x', 'c'].map(form)),
    routes: {
      '/archive': (response, url) => {
        archived.push(url.at(-1));
        if (url.endsWith('x')) html(response, 'Broken', 500);
        else response.writeHead(303, { location: '/' }).end();
      },
    },
    components: parts({ Archive: 'button' }),
    tool: { params: [IDS] },
    steps: [forEach('ids', 'id', [{ goto: { url: '/item/{{id}}' } }, { click: { query: 'Archive' } }])],
  };
  for (const via of ['webmcp', 'real']) {
    await stage.set({ ...script, args: { ids: ['a', 'b', 'c'] } });
    await stage.open(via);
    expect(await stage.call(via)).toEqual({ ok: true });
    expect(archived.splice(0)).toEqual(['a', 'b', 'c']);

    await stage.set({ ...script, args: { ids: ['a', 'x', 'c'] } });
    const { message } = await stage.call(via);
    expect(message).toMatch(/status 500.*at item 2 of 3, "x"; items done: "a"\./);
    expect(archived.splice(0)).toEqual(['a', 'x']);
  }
});

const banner = (markup) => ({
  html: `${markup}<button id="go" onclick="state.went = true">Go</button>`,
  components: parts({ Accept: '#accept' }),
  steps: [click('#accept', { if: { present: 'Accept' } }), click('#go')],
});
const ACCEPT = `<button id="accept" onclick="state.accepted = true; remove()">Accept</button>`;

scene('`if` waits for what a request is about to bring', {
  ...banner(
    `<div id="slot"></div><script>fetch('/banner').then((r) => r.text()).then((text) => (slot.innerHTML = text))</script>`,
  ),
  routes: { '/banner': (response) => setTimeout(() => html(response, ACCEPT), 300) },
  state: { accepted: true, went: true },
});

scene('`if: present` takes a hidden match for none', {
  ...banner(`<div hidden>${ACCEPT}</div>`),
  state: { went: true },
});

scene('`if` is not judged on a list whose request failed', {
  html: `<button id="go" onclick="state.went = true; fetch('/list')">Go</button>`,
  routes: { '/list': (response) => html(response, '', 503) },
  components: parts({ Accept: '#accept' }),
  steps: [click('#go'), click('#accept', { if: { present: 'Accept' } })],
  fails: /^step 2 .*503/,
  state: { went: true },
});

scene('a wait after a step that `if` skips is still held to the action before', {
  html: `<p id="toast">Saved</p><button id="go" onclick="state.went = true; fetch('/save')">Go</button>`,
  routes: { '/save': (response) => html(response, '', 500) },
  components: parts({ Toast: '#toast' }),
  steps: [click('#go'), click('#go', { if: { absent: 'Toast' } }), waitFor('#toast')],
  fails: /500/,
  state: { went: true },
});

scene('`if` skips a whole loop', {
  html: ACCEPT,
  components: parts({ Accept: '#accept' }),
  tool: { params: [IDS] },
  args: { ids: ['a'] },
  steps: [forEach('ids', 'id', [{ click: { query: 'Accept' } }], { if: { absent: 'Accept' } })],
});

const DIALOG = `<button id="open" onclick="ask.showModal(); state.isOpen = true">Open</button>
  <dialog id="ask" onclose="state.isOpen = false"><input oninput="value = 'other'">
  <button id="close" onclick="ask.close()">Close</button></dialog>`;
const tidying = (steps, ...on_fail) => ({
  html: DIALOG,
  components: parts({ Close: '#close', Nothing: '#nothing' }),
  steps: [click('#open'), ...steps],
  tool: { on_fail },
});
const CLOSE = { click: { query: 'Close' } };

scene('`on_fail` tidies up, and the result is the first failure', {
  ...tidying([fill('input', 'mine', SOON)], CLOSE, { click: { query: 'Nothing', ...SOON } }),
  fails: /^step 2 \(fill .*refused the value.*Already run: step 1 \(click 'Target1'\)\.$/,
  envelope: { acted: true },
  state: { isOpen: false },
});

scene('`on_fail` does not run after a success', {
  ...tidying([waitFor('#close')], CLOSE),
  state: { isOpen: true },
});

scene('`on_fail` carries the first failure across a page load', {
  ...tidying([waitFor('#nothing', SOON)], { goto: { url: '/home' } }, CLOSE),
  pages: { '/home': `<button id="close" onclick="state.isHome = true">Close</button>` },
  outlivesPage: true,
  fails: /^step 2 \(wait_for/,
  state: { isHome: true },
});

const TRUSTED = {
  html: `<button onclick="state.isTrusted = event.isTrusted">Go</button>`,
  steps: [click('button')],
  tool: { input: 'real' },
};

scene('`input: real` refuses a call through the page', {
  ...TRUSTED,
  vias: SYNTHETIC_VIAS,
  fails: /needs real input/,
});

scene('`input: real` gives it to a caller that did not ask', {
  ...TRUSTED,
  vias: ['webmcp'],
  outlivesPage: true,
  state: { isTrusted: true },
});

const going = (url, file) => ({
  html: `<script>if (location.pathname !== '/') state.at = location.pathname + location.search</script>`,
  outlivesPage: true,
  tool: {
    params: [
      { name: 'file', type: 'path' },
      { name: 'page', type: 'number', default: 1 },
    ],
  },
  args: { file },
  steps: [{ goto: { url } }],
});

scene('a path keeps its slashes and nothing else, and a default fills in', {
  ...going('/{{file}}?page={{page}}', '/src/a b/%2e%2e/c?d#e'),
  state: { at: '/src/a%20b/%252e%252e/c%3Fd%23e?page=1' },
});

for (const [file, fails] of [
  ['a/../../admin', /cannot hold "\." or "\.\."/],
  ['//elsewhere.invalid/a', /cannot lead to another origin/],
]) {
  scene(`the path ${file} is refused`, {
    ...going('/{{file}}?page={{page}}', file),
    outlivesPage: false,
    fails,
  });
}

test('a search with `effect: read` runs across a load on a read-only site', async ({ stage, extension }) => {
  await stage.set({
    outlivesPage: true,
    pages: { '/found': '<p>Tea</p>' },
    components: parts({ Hit: 'p' }),
    steps: [{ goto: { url: '/found' } }],
    tool: { effect: 'read', returns: { value: { query: 'Hit', property: 'text' } } },
  });
  await stage.open();
  const { origin } = new URL(stage.page.url());
  await extension.commands.setReadOnly(origin, true);
  const envelope = await stage.call('webmcp').finally(() => extension.commands.setReadOnly(origin, false));
  expect(envelope).toEqual({ ok: true, value: 'Tea' });
});
