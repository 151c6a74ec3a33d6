/** A to-do app whose timing is drawn from a mix, with a server that knows the truth. */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { TEXT } from './steps';

const BACKGROUND = {
  none: '',
  interval: `setInterval(() => ask('/poll').then((text) => (clock.textContent = text)), 70)`,
  renewing: `(function poll() { ask('/poll').finally(() => setTimeout(poll, 150)) })()`,
  looping: `(async () => { for (;;) { await ask('/poll?' + Math.random()); await new Promise((go) => setTimeout(go, 120)) } })()`,
  failing: `setInterval(() => ask('/broken-poll').catch(() => {}), 90)`,
  animating: `(function draw(at) { clock.textContent = at; requestAnimationFrame(draw) })()`,
};

const ms = (max) => fc.oneof(fc.constant(0), fc.integer({ min: 1, max }));

export const MIXES = fc.record({
  errand: fc.constantFrom('search', 'add', 'remove', 'list'),
  word: fc.constantFrom('milk', 'mint', 'figs'),
  loads: fc.boolean(),
  binding: fc.constantFrom('inline', 'timer', 'script', 'frame'),
  bindMs: ms(450),
  debounceMs: ms(700),
  sendMs: ms(250),
  headersMs: ms(300),
  bodyMs: ms(200),
  drawMs: ms(120),
  transport: fc.constantFrom('fetch', 'xhr'),
  isOptimistic: fc.boolean(),
  failure: fc.constantFrom(undefined, undefined, undefined, 'status', 'reset'),
  background: fc.constantFrom(...Object.keys(BACKGROUND)),
});

const TRANSPORTS = {
  fetch: `(url, method) => fetch(url, { method }).then((response) => (response.ok ? response.json() : Promise.reject()))`,
  xhr: `(url, method = 'GET') => new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.onload = () => (request.status === 200 ? resolve(JSON.parse(request.response)) : reject());
    request.onerror = reject;
    request.open(method, url);
    request.send();
  })`,
};

const script = (mix, api) => `
  const ask = ${TRANSPORTS[mix.transport]};
  const later = (ms, go) => (ms ? setTimeout(go, ms) : go());
  let [items, model, typing] = [[], ''];
  const draw = (shown) => (list.innerHTML = shown.map((item) => '<li><span>' + item + '</span> <button>x</button>').join(''));
  const sync = (url, method) => ask(url, method).then((all) => later(${mix.drawMs}, () => draw((items = all))), () => draw(items));
  function change(word, method, guess) {
    if (${mix.isOptimistic}) draw(guess);
    later(${mix.sendMs}, () => sync('${api}?word=' + word, method));
  }
  const debounced = (go) => () => { clearTimeout(typing); typing = later(${mix.debounceMs}, go) };
  function bind() {
    title.oninput = debounced(() => (model = title.value));
    filter.oninput = debounced(() => sync('${api}?word=' + filter.value));
    add.onclick = () => change(model, 'POST', [...items, model]);
    list.onclick = ({ target }) => {
      const word = target.previousElementSibling.textContent;
      change(word, 'DELETE', items.filter((item) => item !== word));
    };
    sync('${api}');
  }
  ${BACKGROUND[mix.background]};`;

const BINDINGS = {
  inline: () => '<script>bind()</script>',
  timer: ({ bindMs }) =>
    `<script>addEventListener('DOMContentLoaded', () => setTimeout(bind, ${bindMs}))</script>`,
  script: () => '<script async src="/bind.js"></script>',
  frame: () => '<script>onload = () => requestAnimationFrame(() => requestAnimationFrame(bind))</script>',
};

const ROW = 'Row[title="{{word}}"]';
const returns = { list: { rows: 'Row', fields: { title: 'title' } } };
const ERRANDS = {
  list: { steps: [], returns },
  search: { steps: [{ fill: { query: 'Filter', value: '{{word}}' } }], returns },
  add: {
    guard: { present: { query: ROW } },
    steps: [
      { fill: { query: 'Title', value: '{{word}}' } },
      { click: { query: 'Add' } },
      { wait_for: { query: ROW, timeout_ms: 1500 } },
    ],
  },
  remove: {
    guard: { absent: { query: ROW } },
    steps: [
      { click: { query: `${ROW} Delete` } },
      { wait_for: { query: ROW, state: 'gone', timeout_ms: 1500 } },
    ],
  },
};

/** The scene for a mix, and the server's `truth`: its items, and whether it has refused a request. */
export function randomApp(mix) {
  // The browser sends a request again after a reset, and that must not reach the next mix's server.
  const api = `/items-${randomUUID()}`;
  const truth = { items: ['milk', 'mint sauce'], hasRefused: false };
  async function answer(response, url) {
    const word = new URL(url, 'http://app').searchParams.get('word');
    const { method } = response.req;
    await sleep(mix.headersMs);
    if (mix.failure && (word !== null || mix.errand === 'list')) {
      truth.hasRefused = true;
      return mix.failure === 'reset' ? response.destroy() : response.writeHead(500).end();
    }
    if (method === 'POST') truth.items.push(word);
    if (method === 'DELETE') truth.items = truth.items.filter((item) => item !== word);
    response.writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' }).write(' ');
    await sleep(mix.bodyMs);
    response.end(JSON.stringify(truth.items.filter((item) => method !== 'GET' || item.includes(word ?? ''))));
  }
  const { steps, ...tool } = ERRANDS[mix.errand];
  const scene = {
    html: `<p id="clock"></p><input id="filter"><input id="title"><button id="add">Add</button><ul id="list"></ul>
      <script>${script(mix, api)}</script>${BINDINGS[mix.binding](mix)}`,
    routes: {
      [api]: answer,
      '/poll': (response) => sleep(40).then(() => response.end(String(Date.now()))),
      '/broken-poll': (response) => response.writeHead(503).end(),
      '/bind.js': (response) =>
        sleep(mix.bindMs).then(() => response.writeHead(200, { 'cache-control': 'no-store' }).end('bind()')),
    },
    pages: { '/start': '<p>Start</p>' },
    path: mix.loads ? '/start' : '/',
    outlivesPage: mix.loads,
    components: [
      ...['Filter', 'Title', 'Add'].map((name) => ({ name, selector: `#${name.toLowerCase()}` })),
      {
        name: 'Row',
        selector: 'li',
        properties: [{ name: 'title', extract: 'Name.text' }],
        children: [
          { name: 'Name', selector: 'span', properties: TEXT },
          { name: 'Delete', selector: 'button' },
        ],
      },
    ],
    steps: [...(mix.loads ? [{ goto: { url: '/' } }] : []), ...steps],
    // A guard comes before the steps, and so would be tested on the page that the `goto` leaves.
    tool: { ...tool, params: [{ name: 'word' }], ...(mix.loads && { guard: undefined }) },
    args: { word: mix.word },
  };
  return { scene, truth };
}
