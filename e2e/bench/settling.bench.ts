/** What waiting on evidence costs: a page that never rests beside a still one, an empty list beside a full one. */
import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { layerOf } from '../support/layer';
import { expect, test } from '../support/test';
import { interleave, report, timed } from './measure';

const RESTLESS = `
  setInterval(() => fetch('/poll').then(() => (clock.textContent = Date.now())), 100);
  (function poll() { fetch('/poll').then(() => setTimeout(poll, 250)) })();
  (function draw(at) { clock.style.marginLeft = (at % 100) + 'px'; requestAnimationFrame(draw) })();
  clock.animate({ opacity: 0 }, { duration: 500, iterations: Infinity });
  new WebSocket(location.origin.replace('http', 'ws'));`;

const pageOf = (
  script,
) => `<!doctype html><p id="clock">0</p><input id="q"><button id="go">Go</button><ul id="list"></ul><script>
  const find = (q) => fetch('/find?q=' + q).then((response) => response.json())
    .then((rows) => (list.innerHTML = rows.map((row) => '<li>' + row).join('')));
  go.onclick = () => find(q.value);
  find(location.search.slice(1));
  ${script}</script>`;

const returns = { list: { rows: 'Row', fields: { text: 'text' } } };
const params = [{ name: 'q' }, { name: 'page' }];
const layer = layerOf({
  components: {
    Box: '#q',
    Go: '#go',
    Row: { selector: 'li', properties: [{ name: 'text', extract: 'text' }] },
  },
  tools: [
    { name: 'list', params, returns },
    {
      name: 'search',
      params,
      steps: [{ fill: { query: 'Box', value: '{{q}}' } }, { click: { query: 'Go' } }],
      returns,
    },
    { name: 'load', params, steps: [{ goto: { url: '/{{page}}?{{q}}' } }], returns },
  ],
});

const rowsFor = (q) => (q.startsWith('none') ? [] : [`${q} 1`, `${q} 2`]);

async function startApp() {
  const server = createServer(({ url }, response) => {
    const [path, query = ''] = url.split('?');
    if (path === '/find') return response.end(JSON.stringify(rowsFor(query.slice(2))));
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(path === '/poll' ? '' : pageOf(path === '/restless' ? RESTLESS : ''));
  });
  server.on('upgrade', ({ headers }, socket) => {
    const accept = createHash('sha1')
      .update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
      .digest('base64');
    socket.on('error', () => {}).unref();
    socket.write(
      `HTTP/1.1 101 \r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://localhost:${server.address().port}`;
}

for (const tool of ['list', 'search', 'load']) {
  test(`settling: ${tool}`, async ({ extension, page }) => {
    const origin = await startApp();
    await extension.enable(layer, origin);
    const contender = (kind, word) => async () => {
      await page.goto(`${origin}/${kind}?${tool === 'list' ? word : 'start'}`);
      await extension.call(page, 'list');
      await page.waitForTimeout(150);
      const items = rowsFor(word).map((text) => ({ text }));
      return timed(async () =>
        expect(await extension.call(page, tool, { q: word, page: kind })).toEqual({ ok: true, items }),
      );
    };
    const contenders = {
      still: contender('still', 'tea'),
      restless: contender('restless', 'tea'),
      'still, empty': contender('still', 'none'),
      'restless, empty': contender('restless', 'none'),
    };
    report(`settling: ${tool}`, await interleave(contenders, { rounds: 11, warmUps: 1 }));
  });
}
