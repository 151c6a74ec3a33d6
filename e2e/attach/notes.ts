/** An app with a sign-in, whose server knows what really happened. */
import { text } from 'node:stream/consumers';
import { layerOf } from '../support/layer';

const SIGN_IN = `<form method="post" action="/sign-in"><input name="user" aria-label="User"><button>Sign in</button></form>`;

const listOf = (user, notes) => `<h1>${user}</h1>
  <form method="post" action="/add"><input name="text"><button id="add">Add</button></form>
  <ul>${notes.map((note) => `<li><span>${note}</span><form method="post" action="/delete"><button name="text" value="${note}">Delete</button></form>`).join('')}</ul>
  <a href="/about">About</a>`;

export function createNotes(notes = []) {
  const app = {
    notes,
    /** A write is answered once this has resolved. */
    beforeAnswer: async () => {},
    async handler(request, response) {
      const form = new URLSearchParams(await text(request));
      const user = /user=(\w+)/.exec(request.headers.cookie)?.[1];
      const goHome = (headers) => response.writeHead(303, { location: '/', ...headers }).end();
      const show = (html) => response.writeHead(200, { 'content-type': 'text/html' }).end(html);
      if (request.url === '/sign-in')
        return goHome({ 'set-cookie': `user=${form.get('user')}; max-age=3600` });
      if (!user) return show(SIGN_IN);
      if (request.method === 'GET')
        return show(request.url === '/about' ? '<h1>About</h1>' : listOf(user, notes));
      if (request.url === '/add') notes.push(form.get('text'));
      else notes.splice(notes.indexOf(form.get('text')), 1);
      await app.beforeAnswer();
      goHome();
    },
  };
  return app;
}

export async function signIn(page, origin, user = 'ada') {
  await page.goto(origin);
  await page.getByLabel('User').fill(user);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('heading', { name: user }).waitFor();
}

const NOTE_PARAM = { name: 'text', type: 'string', required: true, description: 'The note.' };
const ITS_TEXT = [{ name: 'text', extract: 'text' }];

export const notesLayer = (name = 'notes') =>
  layerOf({
    name,
    components: {
      Heading: { selector: 'h1', properties: ITS_TEXT },
      NewNote: 'input[name=text]',
      Add: '#add',
      Note: { selector: 'li span', properties: ITS_TEXT },
      Delete: { selector: 'li button', properties: [{ name: 'note', extract: 'attr=value' }] },
    },
    views: [
      { name: 'Notes', route: '/' },
      { name: 'About', route: '/about' },
    ],
    tools: [
      {
        name: 'heading',
        description: 'Read the heading.',
        returns: { value: { query: 'Heading', property: 'text' } },
      },
      {
        name: 'add_note',
        description: 'Add a note.',
        ensure_view: 'Notes',
        params: [NOTE_PARAM],
        steps: [
          { fill: { query: 'NewNote', value: '{{text}}' } },
          { click: { query: 'Add' } },
          { wait_for: { query: 'Note[text="{{text}}"]' } },
        ],
      },
      {
        name: 'list_notes',
        description: 'List the notes.',
        ensure_view: 'Notes',
        returns: { list: { rows: 'Note', fields: { text: 'text' } } },
      },
      {
        name: 'delete_note',
        description: 'Delete a note for good.',
        effect: 'destructive',
        ensure_view: 'Notes',
        params: [NOTE_PARAM],
        steps: [{ click: { query: 'Delete[note="{{text}}"]' } }, { wait_for: { query: 'Heading' } }],
      },
    ],
    journeys: [{ name: 'write', description: 'Add a note and see it.', steps: ['add_note', 'list_notes'] }],
  });
