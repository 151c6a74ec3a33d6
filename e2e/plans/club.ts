/** A site with a sign-in, which shows its secret back and keeps a trace of each visit in every kind of storage. */
export const PASSWORD = 'c0rrect<horse>&staple';

const PAGE = `<!doctype html><title>Club</title>
<input id="user" aria-label="User"><input id="word" aria-label="Word"><button id="enter">Enter</button>
<p id="greeting"></p><ul></ul>
<script type="module">
  const sent = await (await fetch('/cookie')).text();
  const found = {
    cookie: sent.includes('seen'),
    local: localStorage.seen,
    late: localStorage.late,
    session: sessionStorage.seen,
    name: window.name,
    database: (await indexedDB.databases()).length,
    cache: await caches.has('seen'),
    worker: await navigator.serviceWorker.getRegistration(),
    file: !(await (await navigator.storage.getDirectory()).keys().next()).done,
    http: (await (await fetch('/cached')).text()) !== (await (await fetch('/count')).text()),
    partitioned: await new Promise((resolve) => {
      onmessage = ({ data }) => resolve(data);
      document.body.append(Object.assign(document.createElement('iframe'), { src: '//127.0.0.1:' + location.port + '/frame' }));
    }),
  };
  localStorage.seen = sessionStorage.seen = window.name = 'yes';
  onpagehide = () => (localStorage.late = 'yes');
  await new Promise((resolve) => (indexedDB.open('seen').onsuccess = resolve));
  await caches.open('seen');
  await navigator.serviceWorker.register('/worker.js');
  await (await navigator.storage.getDirectory()).getFileHandle('seen', { create: true });
  const kinds = ['ready', ...Object.keys(found).filter((kind) => found[kind])];
  document.querySelector('ul').innerHTML = kinds.map((kind) => '<li>' + kind).join('');
</script>
<script>enter.onclick = () => (greeting.textContent = user.value + ' said ' + word.value)</script>`;

export function createClub() {
  let visits = 0;
  const send = (headers, body) => (request, response) => response.writeHead(200, headers).end(body(request));
  return {
    '/': send({ 'content-type': 'text/html' }, () => (visits++, PAGE)),
    '/cookie': send({ 'set-cookie': 'seen=1; HttpOnly; Max-Age=999' }, ({ headers }) => headers.cookie ?? ''),
    '/cached': send({ 'cache-control': 'max-age=999' }, () => String(visits)),
    '/count': send({ 'cache-control': 'no-store' }, () => String(visits)),
    '/frame': `<script>parent.postMessage(localStorage.seen, '*'); localStorage.seen = 'yes'</script>`,
    '/worker.js': '',
    '/turn': send({ 'content-type': 'text/html' }, () => `<ul><li>${visits % 2 ? 'odd' : 'even'}</ul>`),
  };
}

const text = '[{ name: text, extract: { from: dom.text } }]';

/** The club's folder, with these plans by name. */
export const clubFiles = (origin, plans) => ({
  '.sightmap/app.yaml': `
views: [{ name: Home, route: /, url: '${origin}/' }]
components:
  - { name: User, selector: '#user' }
  - { name: Word, selector: '#word' }
  - { name: Enter, selector: '#enter' }
  - { name: Greeting, selector: '#greeting', properties: ${text} }
  - { name: Trace, selector: li, properties: ${text} }
`,
  '.sightkick/tools.yaml': `
tools:
  - name: sign_in
    params: [{ name: user, required: true }, { name: password, required: true }]
    steps:
      - fill: { query: User, value: '{{user}}' }
      - fill: { query: Word, value: '{{password}}' }
      - click: { query: Enter }
      - wait_for: { query: 'Greeting[text*=said]' }
  - name: greeting
    returns: { value: { query: Greeting, property: text } }
  - name: traces
    steps: [{ wait_for: { query: Trace, timeout_ms: 15000 } }]
    returns: { list: { rows: Trace, fields: { kind: text } } }
`,
  ...Object.fromEntries(
    Object.entries(plans).map(([name, plan]) => [
      `.sightkick/plans/${name}.plan.json`,
      typeof plan === 'string' ? plan : JSON.stringify(plan, null, 2),
    ]),
  ),
});

export const SIGN_IN = { steps: [{ tool: 'sign_in', params: { user: 'ada' } }] };
