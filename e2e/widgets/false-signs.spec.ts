/** What could pass for an answer: a placeholder, an old toast, a view whose code never came. */
import { EXTENSION_VIAS, scene, test } from './support/stage';
import { click, fill, reading, TEXT, waitFor } from './support/steps';

const ONE = { vias: ['webmcp'] };
const answers =
  (status, body = '', ms = 0) =>
  (response) =>
    setTimeout(() => response.writeHead(status, { 'content-type': 'text/html' }).end(body), ms);
const TOTAL = { ...reading('#total', 'text'), steps: [] };
const ROWS = {
  components: [{ name: 'Row', selector: 'li', properties: TEXT }],
  tool: { returns: { list: { rows: 'Row', fields: { text: 'text' } } } },
};
/** An interval is no work, so nothing but the page's own sign says that this is coming. */
const unseen = (code) =>
  `<script>const tick = setInterval(() => { clearInterval(tick); ${code} }, 500)</script>`;

scene('a value that says that it is loading is waited for', {
  ...TOTAL,
  ...ONE,
  html: `<p id="total">Loading…</p>${unseen(`total.textContent = '42'`)}`,
  envelope: { value: '42' },
});

const saving = (answer, steps = [click('button'), waitFor('.saved')]) => ({
  html: `<input id="title"><button onclick="fetch('/save', { method: 'POST' }).then(() => { ${answer} })">Save</button>
    <div id="toasts"><p class="saved">Saved</p></div><div id="below"></div>`,
  routes: { '/save': answers(200) },
  steps,
});

scene('an old toast does not vouch for a write that brought an alert', {
  ...saving(`below.innerHTML = '<b role=alert>Name taken</b>'`),
  fails: 'the page now shows "Name taken"',
});

test.describe('false signs', { tag: '@slow' }, () => {
  for (const words of ['Chargement en cours...', 'Wird geladen …', '読み込み中…'])
    scene(`"${words}" is waited for`, {
      ...TOTAL,
      ...ONE,
      html: `<p id="total">${words}</p>${unseen(`total.textContent = '42'`)}`,
      envelope: { value: '42' },
    });

  for (const [sign, answer, fails] of [
    [
      'an invalid field',
      `document.querySelector('input').ariaInvalid = true`,
      '<input id="title"> as invalid',
    ],
    ['another toast', `toasts.insertAdjacentHTML('beforeend', '<p>No</p>')`, 'the page now shows "No"'],
    ['an alert of success', `below.innerHTML = '<b role=alert class=alert-success>Done</b>'`],
    ['an alert that says so', `below.innerHTML = '<b role=alert>Item updated</b>'`],
    ['one that denies it', `below.innerHTML = '<b role=alert>Not updated</b>'`, 'shows "Not updated"'],
    ['a blank form that is invalid', `below.innerHTML = '<input aria-invalid=true>'`],
    ['nothing', ''],
  ])
    scene(`an old toast, and ${sign}`, { ...saving(answer), ...ONE, fails });

  const opening = (text) =>
    `<input><button onclick="box.showModal()">Go</button><dialog id="box">${text}</dialog>`;

  scene('a value that is refused in a dialog fails with no wait', {
    ...ONE,
    html: opening('<h2>Rename Error</h2><p>That name is taken.</p>'),
    steps: [fill('input', 'a:b'), click('button')],
    fails: 'the page now shows "Rename Error That name is taken."',
  });

  scene('a dialog that only speaks of an error is no refusal', {
    ...ONE,
    html: opening('<h2>Renamed</h2><p>Undo it if that was an error.</p>'),
    steps: [fill('input', 'a'), click('button')],
  });

  scene('a click may open a dialog about an error', {
    ...ONE,
    html: opening('<h2>Report an error</h2>'),
    steps: [click('button')],
  });

  scene('a last click that brings an error fails with no wait', {
    ...saving(`below.innerHTML = '<b role=alert class=error>Name taken</b>'`, [click('button')]),
    ...ONE,
    fails: 'the page now shows "Name taken"',
  });

  const HINT = '<p class="error-help">No errors, please</p>';
  const SAVED = '<p role="status" class="success">Saved</p>';
  for (const [how, shown, fails] of [
    ['an error', '<p class="errornote">Name taken</p>', 'the page now shows "Name taken"'],
    ['no error', ''],
    ['the error that it had', HINT, 'the page now shows "No errors, please"'],
    ['its hint, and a success', HINT + SAVED],
    [
      'a new error, and a success',
      `<p class="errornote">Name taken</p>${SAVED}`,
      'the page now shows "Name taken"',
    ],
  ])
    scene(`a last click whose form comes back with ${how}`, {
      html: `<form><input name="q">${HINT}<button>Save</button></form>`,
      pages: { '/?q=x': `<p class="error">Disk nearly full</p><form>${shown}<input></form>` },
      outlivesPage: true,
      steps: [fill('input', 'x'), click('button')],
      fails,
    });

  scene('a last upload that the page turns down in words fails', {
    ...ONE,
    html: `<input type="file" onchange="below.innerHTML = '<b class=error>Too large</b>'"><p id="below"></p>`,
    components: [{ name: 'File', selector: 'input' }],
    steps: [{ upload: { query: 'File', file: '{{file}}' } }],
    tool: { params: [{ name: 'file', type: 'file' }] },
    args: { file: { name: 'a.txt', text: 'a' } },
    fails: 'the page now shows "Too large"',
  });

  scene('old rows are no answer to a search that brought an alert', {
    ...ROWS,
    ...ONE,
    html: `<button onclick="below.innerHTML = '<b role=alert>Too short</b>'">Find</button><li>old</li><p id="below"></p>`,
    steps: [click('button')],
    fails: 'the page now shows "Too short"',
  });

  scene('an empty list is not believed under a spinner', {
    ...ROWS,
    html: `<progress></progress>${unseen(`document.querySelector('progress').outerHTML = '<li>late</li>'`)}`,
    steps: [],
    envelope: { items: [{ text: 'late' }] },
  });

  scene("a running job's spinner is not a list's", {
    ...ROWS,
    ...ONE,
    html: '<table><tr><td>Backup<td><progress></progress></table><aside><progress></progress></aside>',
    steps: [],
    envelope: { items: [] },
  });

  scene('a guard is not judged under a spinner', {
    ...ONE,
    components: ROWS.components,
    html: `<button onclick="state.added = true">Add</button><progress></progress>
      ${unseen(`document.querySelector('progress').outerHTML = '<li>late</li>'`)}`,
    steps: [click('button')],
    tool: { guard: { present: { query: 'Row[text="late"]' } } },
    envelope: { skipped: true },
  });

  const slow = (shown, route) => ({
    ...TOTAL,
    ...ONE,
    html: `<p id="total">${shown}</p><script>fetch('/total').then((answer) => answer.text()).then((text) => (total.textContent = text))</script>`,
    routes: { '/total': route },
  });
  scene('a dash waits for a request of over 3 s', {
    ...slow('—', answers(200, '42', 3500)),
    envelope: { value: '42' },
  });
  scene('other content is read beside a request that stays open, and names it', {
    ...slow('7', () => {}),
    envelope: { value: '7', message: 'GET /total is still open, so this may be out of date' },
  });

  for (const [how, route, fails] of [
    ['is missing', answers(404), 'GET /view.js was answered with status 404'],
    ['is cut off', (response) => response.destroy(), 'GET /view.js failed'],
    ['comes as a page', answers(200, '<!doctype html>'), 'GET /view.js failed'],
  ])
    scene(`old rows are no answer when a module ${how}`, {
      ...ROWS,
      vias: EXTENSION_VIAS,
      html: `<button onclick="import('/view.js').catch(() => {})">Next</button><li>old</li>`,
      routes: { '/view.js': route },
      steps: [click('button'), waitFor('li')],
      fails,
    });

  scene('a module that failed to preload is blamed too', {
    ...ROWS,
    ...ONE,
    html: `<button onclick="document.head.append(Object.assign(document.createElement('link'),
      { rel: 'modulepreload', href: '/view.js', onerror: () => import('/view.js').catch(() => {}) }))">Next</button><li>old</li>`,
    routes: { '/view.js': answers(404) },
    steps: [click('button'), waitFor('li')],
    fails: 'GET /view.js was answered with status 404',
  });

  scene('a plain script that is missing does not spoil an empty list', {
    ...ROWS,
    ...ONE,
    html: '<script src="/counter.js"></script>',
    routes: { '/counter.js': answers(404) },
    steps: [],
    envelope: { items: [] },
  });
});
