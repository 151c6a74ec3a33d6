/** `returns.object`, nested rows and typed fields. */
import { expect } from '../support/test';
import { scene, test } from './support/stage';
import { click, TEXT } from './support/steps';

const attribute = (name, path = name) => ({ name, extract: `attr=${path}` });
const components = [
  { name: 'Title', selector: 'h1', properties: TEXT },
  { name: 'Votes', selector: '.votes', properties: TEXT },
  { name: 'Due', selector: '.due', properties: TEXT },
  {
    name: 'Comment',
    selector: 'article',
    properties: [attribute('edited', 'data-edited')],
    children: [
      { name: 'Author', selector: 'b', properties: TEXT },
      { name: 'Link', selector: 'a', properties: [attribute('href')] },
    ],
  },
];
const text = (query, type) => ({ query, property: 'text', type });
const comments = {
  rows: 'Comment',
  fields: {
    author: text('Author'),
    edited: { property: 'edited', type: 'boolean' },
    links: { rows: 'Link', fields: { href: { property: 'href', type: 'url' } } },
  },
};
const ISSUE = { title: text('Title'), votes: text('Votes', 'number'), due: text('Due'), comments };
const returning = (object, steps = []) => ({
  components,
  steps,
  tool: { returns: { object }, ...(!steps.length && { steps: undefined }) },
});
const answer = (status, body, headers) => (response) => {
  response.writeHead(status, { 'content-type': 'text/html', ...headers });
  response.end(body);
};

const PAGE = `<base href="https://example.test/issues/"><main lang="de"><h1>Leak</h1><p class="votes">−1.234,5</p>
  <article data-edited="true"><b>Ada</b><a href="7">one</a><a href="/two">two</a></article>
  <article data-edited="no"></article></main>`;

scene('an object has typed fields, rows within rows, and null for what is not there', {
  ...returning(ISSUE),
  html: PAGE,
  envelope: {
    data: {
      title: 'Leak',
      votes: -1234.5,
      due: null,
      comments: [
        {
          author: 'Ada',
          edited: true,
          links: [{ href: 'https://example.test/issues/7' }, { href: 'https://example.test/two' }],
        },
        { author: null, edited: false, links: [] },
      ],
    },
  },
});

scene('what would take a guess is null, and the message says so', {
  ...returning({ votes: text('Votes', 'number'), url: text('Title', 'url'), done: text('Due', 'boolean') }),
  vias: ['runtime'],
  html: '<h1>Leak</h1><p class="votes">1.2k</p><p class="due">soon</p>',
  envelope: {
    data: { votes: null, url: null, done: null },
    message: expect.stringMatching(/votes is null where "1.2k" cannot be read as a number.*"Leak".*"soon"/),
  },
});

scene('a limit cuts a nested list short, and says so', {
  ...returning({ comments: { rows: 'Comment', fields: { links: { ...comments.fields.links, limit: 1 } } } }),
  vias: ['webmcp'],
  html: PAGE,
  envelope: {
    data: { comments: [{ links: [{ href: 'https://example.test/issues/7' }] }, { links: [] }] },
    truncated: true,
  },
});

scene('a part of an object that comes late is waited for', {
  ...returning({ title: text('Title'), due: text('Due') }, [click('button')]),
  vias: ['webmcp'],
  html: `<button onclick="document.body.insertAdjacentHTML('beforeend', '<h1>Leak</h1>');
    setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<p class=due>May</p>'), 1200)">Open</button>`,
  envelope: { data: { title: 'Leak', due: 'May' } },
});

scene('a part that is old behind a failed request fails the object, though another part is new', {
  ...returning({ title: text('Title'), votes: text('Votes') }, [click('button')]),
  vias: ['webmcp'],
  html: `<p class="votes">3</p>
    <button onclick="fetch('/votes'); document.body.insertAdjacentHTML('beforeend', '<h1>Other</h1>')">Open</button>`,
  routes: { '/votes': answer(500) },
  fails: /GET \/votes was answered with status 500/,
});

for (const [what, route, fails] of [
  ['an error page', answer(404, '<h1>Not found</h1>'), /status 404/],
  ['a sign-in page', answer(302, '', { location: '/login' }), /went to \/login/],
])
  scene(`${what} is not an object of nulls`, {
    ...returning(ISSUE, [{ goto: { url: '/issue' } }]),
    vias: ['webmcp'],
    outlivesPage: true,
    routes: { '/issue': route },
    pages: { '/login': '<h1>Sign in</h1><input type="password">' },
    fails,
  });

test('what the corpus keeps private stays out of nested rows and of the message', async ({ stage }) => {
  await stage.set({
    ...returning({
      comments: { rows: 'Comment', fields: { name: text('Author'), id: text('Author', 'number') } },
    }),
    components: [...components, { name: 'Name', selector: 'b', privacy: 'mask' }],
    html: PAGE,
  });
  await stage.open();
  const rows = [
    { name: '', id: null },
    { name: null, id: null },
  ];
  expect(await stage.call('webmcp')).toEqual({ ok: true, data: { comments: rows } });
});
