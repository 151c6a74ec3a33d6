/** A server that says no to a page that does not show it. */
import { scene, test } from './support/stage';
import { click, fill, TEXT, waitFor } from './support/steps';

const ONE = { vias: ['webmcp'] };
const REFUSED = 'POST /save was answered with a report of failure';
const json = (body) => (response) =>
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
const post = (path, reader = 'json') => `fetch('${path}', { method: 'POST' }).then((got) => got.${reader}())`;
const xhr = (type) =>
  `const x = new XMLHttpRequest(); x.open('POST', '/save'); x.responseType = '${type}'; x.send()`;

const saving = (code, body, steps = [click('button'), waitFor('.saved')]) => ({
  html: `<button onclick="${code}">Save</button><p class="saved">Saved</p><p id="news"></p>`,
  routes: { '/save': json(body) },
  steps,
});

scene('an old toast does not vouch for a write that was refused in silence', {
  ...saving(post('/save'), { success: false }),
  fails: REFUSED,
});

const heedless = (before = '') =>
  saving(
    `${before}fetch('/save', { method: 'POST' }).then(() => (news.innerHTML = '<b>Changes saved</b>'))`,
    {},
    [click('button'), waitFor('b')],
  );
const broken = (response) => response.writeHead(500).end();

scene('a page that says "saved" after a failed write is not believed', {
  ...heedless(),
  routes: { '/save': broken },
  fails: 'POST /save was answered with status 500',
});

scene('a page that says "saved" is believed if only another write failed', {
  ...heedless(`fetch('/log', { method: 'POST' }); `),
  ...ONE,
  routes: { '/log': broken, '/save': (response) => setTimeout(() => json({})(response), 200) },
});

test.describe('refusals in JSON', { tag: '@slow' }, () => {
  for (const [way, code] of [
    ['as text', post('/save', 'text')],
    ['by XMLHttpRequest', xhr('')],
    ['by XMLHttpRequest, as JSON', xhr('json')],
  ])
    scene(`read ${way}`, { ...saving(code, { error: 'Taken' }), ...ONE, fails: REFUSED });

  scene('with no wait', {
    ...saving(post('/save'), { ok: false }, [click('button')]),
    ...ONE,
    fails: REFUSED,
  });

  scene('behind a row that the page drew ahead of the answer', {
    ...saving(`news.innerHTML = '<b>Row</b>'; ${post('/save')}`, {}, [click('button'), waitFor('b')]),
    ...ONE,
    routes: { '/save': (response) => setTimeout(() => json({ ok: false })(response), 200) },
    fails: REFUSED,
  });

  scene('an answer of success leaves an old toast good', { ...saving(post('/save'), { ok: true }), ...ONE });

  scene("a wait may be for the page's report of one", {
    ...saving(`${post('/save')}.then(() => (news.innerHTML = '<b>Taken</b>'))`, { ok: false }, [
      click('button'),
      waitFor('b'),
    ]),
    ...ONE,
  });

  scene('one to a check while typing is cleared by the write that follows', {
    ...ONE,
    html: `<input oninput="${post('/check')}"><button onclick="${post('/save')}">Save</button>`,
    routes: { '/check': json({ ok: false }), '/save': json({ ok: true }) },
    steps: [fill('input', 'a'), click('button')],
  });

  scene('a list that a refused query left empty is not empty', {
    ...ONE,
    html: `<ul></ul><script>${post('/save')}</script>`,
    routes: { '/save': json({ data: null, errors: [{ message: 'Signed out' }] }) },
    steps: [],
    components: [{ name: 'Row', selector: 'li', properties: TEXT }],
    tool: { returns: { list: { rows: 'Row', fields: { text: 'text' } } } },
    fails: REFUSED,
  });
});
