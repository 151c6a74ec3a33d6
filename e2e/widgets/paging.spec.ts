/** `more`, beside `rows` and on a step. */
import { expect } from '../support/test';
import { scene, SYNTHETIC_VIAS, test, VIAS } from './support/stage';
import { TEXT } from './support/steps';

const components = [
  { name: 'Row', selector: '.row', properties: TEXT },
  { name: 'Next', selector: ['.next', '[aria-label="Go to next page"]'] },
  { name: 'Box', selector: '#box' },
];
const CLICK = { click: 'Next' };
const SCROLL = { scroll: 'Box' };
const numbered = (count, from = 0) => Array.from({ length: count }, (_, i) => `Row ${from + i}`);
const itemsOf = (texts) => texts.map((text) => ({ text }));
const rowsOf = (more, limit, rows = 'Row') => ({ rows, fields: { text: 'text' }, more, limit });
const listing = (...list) => ({
  components,
  steps: [],
  tool: { steps: undefined, returns: { list: rowsOf(...list) } },
});
const opening = (text, more) => ({
  components,
  steps: [{ click: { query: `Row[text="${text}"]`, more } }],
});

const ROWS = `<style>.row { height: 30px }</style><script>
  const rowsOf = (texts) => texts.map((text) => '<div class="row">' + text + '</div>').join('');
  addEventListener('click', ({ target }) => target.matches('.row') && (state.opened = target.textContent));
</script>`;

/** Pages of four, each a document of its own. */
function linked(texts, { hasPrevious = true } = {}) {
  const pages = {};
  for (let page = 1; page === 1 || (page - 1) * 4 < texts.length; page++) {
    const rows = texts.slice((page - 1) * 4, page * 4).map((text) => `<div class="row">${text}</div>`);
    const previous = page > 1 && hasPrevious ? `<a href="?page=${page - 1}">‹ Previous</a>` : '';
    const next = page * 4 < texts.length ? `<a class="next" href="?page=${page + 1}">Next</a>` : '';
    pages[`/list?page=${page}`] =
      `${ROWS}<h1>Page ${page}</h1><div>${rows.join('')}</div><p>${previous} ${next}</p>`;
  }
  return { pages, path: '/list?page=1', outlivesPage: true };
}

/** Pages of four that a script fetches and draws. `end` is what becomes of the button on the last. */
const redrawn = (
  texts,
  { end = 'next.disabled = isLast', previous = '<button id="back">Previous</button>' } = {},
) => ({
  html: `${ROWS}<div id="box"></div><p>${previous}<button id="next" class="next">Next</button></p><script>
    const texts = ${JSON.stringify(texts)};
    let page = 0;
    async function show(to) {
      if (to < 0 || to * 4 >= texts.length || !(await fetch('/rows?' + to)).ok) return;
      box.innerHTML = rowsOf(texts.slice((page = to) * 4, to * 4 + 4));
      const isLast = page * 4 + 4 >= texts.length;
      ${end};
    }
    next.onclick = () => show(page + 1);
    if (window.back) back.onclick = () => show(page - 1);
    show(0);
  </script>`,
});

/** Adds ten rows at each `load()`. `add` is how. */
const growing = (count, trigger, add = `box.insertAdjacentHTML('beforeend', rowsOf(batch))`) => ({
  html: `${ROWS}<div id="box" style="height: 200px; overflow: auto"></div><button id="next" class="next">More</button><script>
    const texts = ${JSON.stringify(numbered(count))};
    let shown = 0, isBusy;
    async function load() {
      if (isBusy || shown >= texts.length) return;
      isBusy = true;
      const { ok } = await fetch('/rows?' + shown);
      isBusy = false;
      if (!ok) return;
      const batch = texts.slice(shown, (shown += 10));
      ${add};
      next.hidden = shown >= texts.length;
    }
    ${trigger};
    load();
  </script>`,
});
const BY_BUTTON = 'next.onclick = load';
const BY_SCROLL = 'box.onscroll = () => box.scrollTop + 240 > box.scrollHeight && load()';
const failingAt = (query) => ({
  '/rows': (response, url) => response.writeHead(url.endsWith(query) ? 503 : 200).end(),
});

const VIRTUAL = `${ROWS}<div id="box" style="height: 300px; overflow: auto"></div><script>
  let count = 30;
  const draw = () => {
    const from = Math.floor(box.scrollTop / 30);
    const rows = Array.from({ length: count }, (_, i) => 'Row ' + i).slice(from, from + 12);
    box.innerHTML = '<div style="padding-top: ' + from * 30 + 'px; padding-bottom: ' + (count - from - rows.length) * 30 + 'px">' + rowsOf(rows) + '</div>';
  };
  box.onscroll = () => {
    draw();
    if (count < 90 && box.scrollTop + 320 > count * 30) fetch('/rows').then(() => ((count = 90), draw()));
  };
  draw();
</script>`;

const ALIKE = ['a', 'b', 'b', 'b', 'b', 'b', 'b', 'b', 'b', 'b', 'b', 'b', 'b', 'c'];
const ONE = { vias: ['webmcp'] };

scene('pages that are documents', {
  ...listing(CLICK),
  ...linked(numbered(10)),
  envelope: { items: itemsOf(numbered(10)) },
});

scene('pages that a script draws, with rows and whole pages alike', {
  ...listing(CLICK),
  ...redrawn(ALIKE),
  envelope: { items: itemsOf(ALIKE) },
});

scene('a feed', {
  ...listing(SCROLL),
  ...growing(45, BY_SCROLL),
  envelope: { items: itemsOf(numbered(45)) },
});

scene('a step scrolls to its row', {
  ...opening('Row 37', SCROLL),
  ...growing(45, BY_SCROLL),
  state: { opened: 'Row 37' },
});

scene('a page that fails is not the end', {
  ...listing(CLICK),
  ...redrawn(numbered(10)),
  ...ONE,
  routes: failingAt('?2'),
  fails: /status 503/,
});

test.describe('paging', { tag: '@slow' }, () => {
  for (const [how, add] of Object.entries({
    appends: undefined,
    'draws the whole list again': 'box.innerHTML = rowsOf(texts.slice(0, shown))',
    'drops its first rows': `box.insertAdjacentHTML('beforeend', rowsOf(batch)); while (box.children.length > 20) box.firstChild.remove()`,
  }))
    scene(`a button for more that ${how}`, {
      ...listing(CLICK),
      ...growing(45, BY_BUTTON, add),
      vias: add ? ['runtime'] : VIAS,
      envelope: { items: itemsOf(numbered(45)) },
    });

  for (const [how, end] of Object.entries({
    'is switched off by a class': `next.classList.toggle('disabled', isLast)`,
    'stays on, and does nothing': '',
  }))
    scene(`the end, where the button ${how}`, {
      ...listing(CLICK),
      ...redrawn(numbered(10), { end }),
      ...ONE,
      envelope: { items: itemsOf(numbered(10)) },
    });

  for (const [limit, truncated] of [
    [8, true],
    [12, undefined],
  ])
    for (const [more, page] of [
      [CLICK, linked(numbered(12))],
      [SCROLL, growing(12, BY_SCROLL)],
    ])
      scene(`a limit of ${limit} on 12 rows, by ${Object.keys(more)}`, {
        ...listing(more, limit),
        ...page,
        ...ONE,
        envelope: { items: itemsOf(numbered(limit)), ...(truncated && { truncated }) },
      });

  scene('a predicate keeps rows of every page, and documents that are alike', {
    ...listing(CLICK, undefined, 'Row[text="b"]'),
    ...linked(ALIKE),
    ...ONE,
    envelope: { items: itemsOf(Array(12).fill('b')) },
  });

  scene('a virtual feed', { ...listing(SCROLL), html: VIRTUAL, envelope: { items: itemsOf(numbered(90)) } });

  scene('a feed on the page itself, with a mark above a tall footer', {
    ...listing(SCROLL),
    ...growing(
      65,
      `box.style = ''; document.body.style.paddingBottom = '2000px';
      const observer = new IntersectionObserver(([mark]) => mark.isIntersecting && load());
      new MutationObserver(() => (observer.disconnect(), observer.observe(next))).observe(box, { childList: true })`,
    ),
    ...ONE,
    envelope: { items: itemsOf(numbered(65)) },
  });

  scene('a feed that looks for a scroll on an interval', {
    ...listing(SCROLL),
    ...growing(25, 'setInterval(() => box.scrollTop + 240 > box.scrollHeight && load(), 200)'),
    vias: SYNTHETIC_VIAS,
    envelope: { items: itemsOf(numbered(25)) },
  });

  scene('a feed whose request fails', {
    ...listing(SCROLL),
    ...growing(45, BY_SCROLL),
    ...ONE,
    routes: failingAt('?20'),
    fails: /status 503/,
  });

  for (const [status, fails] of [
    [500, /status 500/],
    [302, /asks for a password/],
  ]) {
    const { pages, path } = linked(numbered(8));
    scene(`a next document with status ${status} is not the end`, {
      ...listing(CLICK),
      ...ONE,
      path,
      outlivesPage: true,
      pages: { [path]: pages[path].replace('?page=2', '/broken'), '/login': '<input type="password">' },
      routes: { '/broken': (response) => response.writeHead(status, { location: '/login' }).end('Sorry') },
      fails,
    });
  }

  const firstOfTwo = linked(numbered(8));
  for (const [what, body, truncated] of [
    ['an error', '<h1>Something went wrong</h1>', true],
    ['an empty page', '<p><a class="next disabled">Next</a></p>'],
  ])
    scene(`the end, where the next document is ${what} with status 200`, {
      ...listing(CLICK),
      ...firstOfTwo,
      ...ONE,
      pages: { ...firstOfTwo.pages, '/list?page=2': body },
      envelope: { items: itemsOf(numbered(4)), ...(truncated && { truncated }) },
    });

  const ifThere = (text, more) => ({
    ...opening(text, more),
    tool: { guard: { absent: { query: `Row[text="${text}"]` } } },
  });
  for (const [how, list] of Object.entries({ redrawn, linked })) {
    scene(`a guard looks through a ${how} list as its step does`, {
      ...ifThere('Row 9', CLICK),
      ...list(numbered(10)),
      state: { opened: 'Row 9' },
    });
    scene(`a guard holds once it has seen all of a ${how} list`, {
      ...ifThere('Row 10', CLICK),
      ...list(numbered(10)),
      ...ONE,
      envelope: { skipped: true },
    });
  }

  for (const [state, outcome] of [
    ['', { fails: 'the list has other pages' }],
    ['disabled', { envelope: { skipped: true } }],
  ])
    scene(`a guard with no way to page, beside <button ${state}>Next`, {
      ...ifThere('c'),
      ...ONE,
      ...outcome,
      html: `<p class="row">a<p class="row">b<nav class="pagination"><button ${state}>Next</button></nav>`,
    });

  const longAlike = [...Array(24).fill('a'), 'b'];
  test('six pages alike, with no number, are read through in both directions', async ({ stage }) => {
    await stage.set({ ...listing(CLICK), ...redrawn(longAlike) });
    await stage.open();
    for (const via of ['webmcp', 'real'])
      expect(await stage.call(via)).toEqual({ ok: true, items: itemsOf(longAlike) });
  });

  for (const [label, truncated] of [
    ['', true],
    ['Page 1 of 1', undefined],
  ])
    scene(`a button that draws the same rows for ever, beside "${label}"`, {
      ...listing(CLICK),
      ...ONE,
      html: `${ROWS}<div id="box"><div class="row">a</div></div>
        <p>${label} <button class="next" onclick="box.innerHTML += ''">Next</button></p>`,
      envelope: { items: itemsOf(['a']), ...(truncated && { truncated }) },
    });

  for (const [how, page] of Object.entries({
    'its pager': redrawn(numbered(10)),
    'its links': linked(numbered(10)),
    'the address that it began at': linked(numbered(10), { hasPrevious: false }),
  }))
    test(`a second call goes back to the first page, by ${how}`, async ({ stage }) => {
      await stage.set({ ...listing(CLICK), ...page });
      await stage.open();
      for (const via of ['webmcp', 'real'])
        expect(await stage.call(via)).toEqual({ ok: true, items: itemsOf(numbered(10)) });
    });

  test('a second call with no way back does not pass for the whole', async ({ stage }) => {
    await stage.set({ ...listing(CLICK), ...redrawn(numbered(10), { previous: '' }) });
    await stage.open();
    await stage.call('webmcp');
    expect(await stage.call('webmcp')).toMatchObject({
      truncated: true,
      message: expect.stringContaining('not on its first page'),
    });
  });

  test('a list that a failed request has left with its button off does not pass for the whole', async ({
    stage,
  }) => {
    const page = growing(45, 'next.onclick = () => ((next.disabled = true), load())');
    await stage.set({ ...listing(CLICK), ...page, routes: failingAt('?10') });
    await stage.open();
    expect(await stage.call('webmcp')).toMatchObject({ ok: false });
    expect(await stage.call('webmcp')).toMatchObject({
      truncated: true,
      message: expect.stringContaining('503'),
    });
  });

  scene("an object's other fields are those of the first page, and a guard that held is not asked again", {
    ...linked(numbered(10)),
    components: [...components, { name: 'Title', selector: 'h1', properties: TEXT }],
    steps: [{ click: { query: 'Row#0' } }],
    tool: {
      guard: { present: { query: 'Row[text="Row 0"]' } },
      returns: { object: { rows: rowsOf(CLICK), title: { query: 'Title', property: 'text' } } },
    },
    envelope: { skipped: true, data: { title: 'Page 1', rows: itemsOf(numbered(10)) } },
  });

  scene("a row's own list is paged by the control in that row", {
    components: [{ name: 'Thread', selector: 'section', children: components }],
    steps: [],
    tool: { steps: undefined, returns: { list: { rows: 'Thread', fields: { replies: rowsOf(CLICK) } } } },
    html: ['a', 'b']
      .map(
        (id) => `<section><div class="row">${id}1</div>
        <button class="next" onclick="outerHTML = '<div class=row>${id}2</div>'">More</button></section>`,
      )
      .join(''),
    envelope: { items: [{ replies: itemsOf(['a1', 'a2']) }, { replies: itemsOf(['b1', 'b2']) }] },
  });

  for (const [how, more, page] of [
    ['through documents', CLICK, linked(numbered(14))],
    ['back from a later document', CLICK, { ...linked(numbered(20)), path: '/list?page=5' }],
    ['through pages that a script draws', CLICK, redrawn(numbered(14))],
    ['down a virtual feed', SCROLL, { html: VIRTUAL }],
  ]) {
    const opened = more === SCROLL ? 'Row 77' : 'Row 9';
    scene(`a step finds its row ${how}`, { ...opening(opened, more), ...page, state: { opened } });
  }

  for (const [more, page] of [
    [CLICK, redrawn(numbered(10))],
    [SCROLL, growing(25, BY_SCROLL)],
  ])
    scene(`a step fails once there is no more to ${Object.keys(more)}`, {
      ...opening('Row 99', more),
      ...page,
      ...ONE,
      fails: /no Row has text="Row 99".*there is no more/,
    });

  for (const [app, more, count] of [
    ['muiPages', CLICK, 25],
    ['muiTable', CLICK, 25],
    ['ariaList', SCROLL, 100],
    ['sideways', SCROLL, 60],
  ])
    test(`${app} is read whole, twice`, async ({ stage }) => {
      await stage.set({ ...listing(more), app: `grids.${app}` });
      await stage.open();
      for (const via of ['webmcp', 'real'])
        expect(await stage.call(via)).toEqual({ ok: true, items: itemsOf(numbered(count)) });
    });
});
