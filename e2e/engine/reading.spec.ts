import { expect, listOf, properties, test } from './open';

const TEXT = properties({ text: 'text' });
const texts = ({ items }) => items.map(({ text }) => text);
const params = [{ name: 'x' }];

test('text comes from the first source that has any, and nothing is cut', async ({ open }) => {
  const long = 'word '.repeat(100).trim();
  const call = await open(
    `<i id="a">By</i><i id="b">id</i><p class="t" aria-labelledby="a b" aria-label="no">no</p>
     <p class="t" aria-label=" Label ">no</p><label>Field <input class="t" value="no"></label>
     <img class="t" alt="Alt"><p class="t" style="text-transform:uppercase">shown <b hidden>no</b></p>
     <p class="t" style="visibility:hidden">hidden</p><p class="t">${long}</p>`,
    {
      components: { T: { selector: '.t', properties: properties({ text: 'text', raw: 'raw_text' }) } },
      tools: [{ name: 'read', returns: listOf('T', 'text', 'raw') }],
    },
  );
  const result = await call('read');
  expect(texts(result)).toEqual(['By id', 'Label', 'Field', 'Alt', 'SHOWN', 'hidden', long]);
  expect(result.items.at(-1).raw).toBe(long);
});

test('every generation of extractor reads what it should', async ({ open, page }) => {
  const extracts = {
    id: 'attr=data-id',
    missing: 'attr=nope',
    has_tag: 'exists:Tag',
    has_none: 'exists:.nope',
    tags: { from: 'component', path: 'Tag[].text', join: '|' },
    days: { from: 'component', path: 'Due.text', pattern: '(\\d+) days' },
    done: { from: 'component', path: 'Box.checked' },
    note: 'Note.value',
    secret: 'Password.value',
    markup: 'Password.markup',
  };
  const value = { from: 'dom.state', path: 'value' };
  const call = await open(
    `<form class="row" data-id="7"><b>a</b><b></b><b>c</b><u>in 3 days, $1,200.50</u><input type="checkbox" name="matches">
     <textarea name="children"></textarea><input type="password" value="hunter2"></form>`,
    {
      components: {
        Row: {
          selector: '.row',
          properties: [...properties(extracts), { name: 'price', extract: 'u', transform: 'first_dollar' }],
          children: [
            { name: 'Tag', selector: 'b', properties: TEXT },
            { name: 'Due', selector: '> u', properties: TEXT },
            {
              name: 'Box',
              selector: '[type=checkbox]',
              properties: properties({ checked: { from: 'dom.state', path: 'checked' } }),
            },
            { name: 'Note', selector: 'textarea', properties: properties({ value }) },
            {
              name: 'Password',
              selector: '[type=password]',
              properties: properties({ value, markup: 'attr=value' }),
            },
          ],
        },
      },
      tools: [{ name: 'read', returns: listOf('Row', ...Object.keys(extracts), 'price') }],
    },
  );
  await page.check('[type=checkbox]');
  await page.fill('textarea', 'one\ntwo');
  expect((await call('read')).items).toEqual([
    {
      id: '7',
      missing: '',
      has_tag: 'true',
      has_none: 'false',
      tags: 'a|c',
      days: '3',
      done: 'true',
      note: 'one\ntwo',
      secret: '',
      markup: '',
      price: '$1,200.50',
    },
  ]);
});

test('predicates compare normalised text, an exact match wins, and an argument stays text', async ({
  open,
}) => {
  const odd = '"] Row[id*="';
  const call = await open(
    `<p class="r" id="1">Steak Deluxe</p><p class="r" id="2">steak</p><p class="r" id="3">Cafe\u0301&nbsp; au<br>lait</p>
     <p class="r" id='${odd}'>odd</p>`,
    {
      components: { Row: { selector: '.r', properties: properties({ text: 'text', id: 'attr=id' }) } },
      tools: [
        { name: 'one', params, returns: { value: { query: 'Row[text*="{{x}}" i]', property: 'id' } } },
        { name: 'all', params, returns: listOf('Row[text^="{{x}}" i]', 'id') },
        { name: 'by_id', params, returns: { value: { query: 'Row[id="{{x}}"]', property: 'text' } } },
        { name: 'second', returns: { value: { query: 'Row#1', property: 'id' } } },
      ],
    },
  );
  expect((await call('one', { x: 'STEAK' })).value).toBe('2');
  expect((await call('all', { x: 'steak' })).items).toEqual([{ id: '1' }, { id: '2' }]);
  expect((await call('one', { x: 'Café au lait' })).value).toBe('3');
  expect((await call('by_id', { x: odd })).value).toBe('odd');
  expect((await call('second')).value).toBe('2');
  expect(await call('by_id', { x: '9' })).toEqual({
    ok: true,
    message: expect.stringContaining('has id="9" (4 checked; found "1", "2", "3"'),
  });
});

test('selectors cross shadow roots, old and new, in document order', async ({ open, page, standalone }) => {
  const call = await open(
    '<main><p class="t">1</p><div id="a"><p class="t">2</p></div><div id="b"></div><p class="t">5</p></main>',
    {
      components: {
        T: { selector: ['main .u', 'main .t'], properties: TEXT },
        Holder: { selector: 'main > div:has(> .u)', properties: properties({ text: '.u' }) },
      },
      tools: [
        { name: 'read', returns: listOf('T', 'text') },
        { name: 'holders', returns: listOf('Holder', 'text') },
      ],
    },
  );
  expect(texts(await call('read'))).toEqual(['1', '2', '5']);
  await page.evaluate(
    () => (window.a.attachShadow({ mode: 'open' }).innerHTML = '<slot></slot><p class="t">3</p>'),
  );
  expect(texts(await call('read'))).toEqual(['1', '2', '3', '5']);
  const mode = standalone ? 'open' : 'closed';
  await page.evaluate((mode) => (window.b.attachShadow({ mode }).innerHTML = '<p class="u">4</p>'), mode);
  expect(texts(await call('read'))).toEqual(['1', '2', '3', '4', '5']);
  expect(texts(await call('holders'))).toEqual(['4']);
});

test('a frame is searched only where the top document has no match', async ({ open }) => {
  const call = await open(`<p class="t">top</p><iframe srcdoc="<p class='t u'>inner</p>"></iframe>`, {
    components: { T: { selector: '.t', properties: TEXT }, U: { selector: 'iframe .u', properties: TEXT } },
    tools: [
      { name: 't', returns: listOf('T', 'text') },
      { name: 'u', returns: listOf('U', 'text') },
    ],
  });
  expect(texts(await call('t'))).toEqual(['top']);
  expect(texts(await call('u'))).toEqual(['inner']);
});

test('private content stays out of results, of their ancestors and of messages', async ({ open }) => {
  const call = await open(
    `<div class="t" id="page">Hello <span class="t mask" id="m">masked <b class="t open">total</b></span>
     <span class="t block">blocked <b class="t open">deep</b></span></div>
     <label>Email <input class="t mask" value="a@b.c"></label><p class="t" aria-labelledby="m"></p>`,
    {
      components: {
        T: { selector: '.t', properties: properties({ text: 'text', value: 'attr=value' }) },
        Masked: { selector: '.mask', privacy: 'mask' },
        Blocked: { selector: '.block', privacy: 'block' },
        Open: { selector: '.open', privacy: 'unmask' },
      },
      tools: [
        { name: 'read', returns: listOf('T', 'text', 'value') },
        { name: 'probe', steps: [{ click: { query: 'T[text*=masked]', timeout_ms: 50 } }] },
      ],
    },
  );
  const result = await call('read');
  expect(texts(result)).toEqual(['Hello total', '', 'total', '', '', 'Email', 'total']);
  expect(JSON.stringify(result)).not.toContain('a@b.c');
  expect((await call('probe')).message).toContain('(7 checked; found "Hello total", "", "total", "Email")');
});

test("private content stays out of a control's value and its list of options", async ({ open }) => {
  const call = await open(
    `<div class="t" contenteditable>To <b class="mask">Ada</b></div><select class="t"><option class="mask">Ada</select>`,
    {
      components: {
        T: { selector: '.t', properties: properties({ value: { from: 'dom.state', path: 'value' } }) },
        Masked: { selector: '.mask', privacy: 'mask' },
      },
      tools: [
        { name: 'read', returns: listOf('T', 'value') },
        { name: 'choose', steps: [{ fill: { query: 'T#1', value: 'Bob', timeout_ms: 50 } }] },
      ],
    },
  );
  expect((await call('read')).items).toEqual([{ value: '' }, { value: '' }]);
  expect((await call('choose')).message).toContain('no option "Bob" for 50ms');
});

test('in a long list, a predicate still sees the case that a style gives', async ({ open }) => {
  const rows = Array.from({ length: 50 }, (_, i) => `<p class="r" id="${i}">row ${i}</p>`).join('');
  const call = await open(
    `<style>.r:last-child { text-transform: uppercase }</style>${rows}<p class="r" id="last">große row</p>`,
    {
      components: { Row: { selector: '.r', properties: properties({ text: 'text', id: 'attr=id' }) } },
      tools: [{ name: 'find', params, returns: listOf('Row[text="{{x}}"]', 'id') }],
    },
  );
  expect((await call('find', { x: 'row 7' })).items).toEqual([{ id: '7' }]);
  expect((await call('find', { x: 'GROSSE ROW' })).items).toEqual([{ id: 'last' }]);
});

test('a long list reads as it is shown, wherever the style that rewrites it stands', async ({
  open,
  page,
}) => {
  const rows = Array.from({ length: 300 }, (_, i) => `<p class="r">row ${i}</p>`).join('');
  const call = await open(`<style></style><h1>Rows</h1><main><div>${rows}</div></main>`, {
    components: { Row: { selector: '.r', properties: properties({ text: 'text' }) } },
    tools: [{ name: 'read', returns: listOf('Row', 'text') }],
  });
  const upper = '{ text-transform: uppercase }';
  const lastRowUnder = {
    [`h1 ${upper}`]: 'row 299',
    [`main ${upper}`]: 'ROW 299',
    [`@media screen { .r:last-child ${upper} }`]: 'ROW 299',
    [`div { & > p ${upper} }`]: 'ROW 299',
    [`@scope (div) { :scope > p ${upper} }`]: 'ROW 299',
    [`@keyframes shout { to ${upper} } .r { animation: shout 0s forwards }`]: 'ROW 299',
    '.r { --case: uppercase; text-transform: var(--case) }': 'ROW 299',
    '.r { -webkit-text-security: disc }': '•••••••',
    '': 'row 299',
  };
  for (const [css, text] of Object.entries(lastRowUnder)) {
    await page.locator('style').evaluate((style, css) => (style.textContent = css), css);
    expect(texts(await call('read')).at(-1), css).toBe(text);
  }
  await page.locator('main').evaluate(({ style }) => (style.textTransform = 'capitalize'));
  expect(texts(await call('read')).at(-1)).toBe('Row 299');
});
