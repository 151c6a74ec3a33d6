/** A server-rendered shop with no client script, and its layer. */
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { layerOf } from '../support/layer';

const rows = (query, from, to) =>
  Array.from({ length: to - from }, (_, i) => `<li class="hit">${query} ${from + i}</li>`).join('');

export function createShop({ head = '', elsewhere = '' } = {}) {
  const shop = { posts: [], searches: [], hold: undefined };
  const page = (body) => `<!doctype html>${head}<title>Shop</title>
    <form action="/search"><input id="q" name="q"><button id="go">Search</button></form>
    <form action="/search" id="scripted"><input type="hidden" name="q" value="scripted"></form>
    <button id="script" onclick="scripted.submit()">By script</button>
    <button id="back" onclick="history.back()">Back</button>
    <a id="notes" href="/notes">Notes</a> <a id="bounce" href="/bounce">Bounce</a>
    <a id="empty" href="/empty" onclick="setTimeout(() => this.id = 'emptied', 50)">204</a>
    <a id="file" href="/file" onclick="setTimeout(() => this.id = 'emptied', 50)">File</a>
    <a id="away" href="${elsewhere}/">Away</a> <a id="broken" href="/broken">Broken</a>
    <a id="stuck" href="/stuck">Stuck</a>${body}`;

  shop.handler = async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const query = searchParams.get('q');
    response.setHeader('content-type', 'text/html');
    if (request.method === 'POST') {
      shop.posts.push(new URLSearchParams(await text(request)).get('note'));
      if (shop.posts.at(-1) === 'redirect')
        return response.writeHead(303, { location: '/notes?saved' }).end();
    }
    switch (pathname) {
      case '/search':
        shop.searches.push(query);
        response.write(page(`<ul>${rows(query, 0, 2)}`));
        if (query !== 'slow') return response.end('</ul>');
        for (let part = 1; part <= 4; part++)
          response.write(rows(query, (await sleep(150, part)) * 2, part * 2 + 2));
        return response.end('</ul>');
      case '/notes':
        return response.end(
          page(`<form method="post"><input id="note" name="note"><input id="pin" name="key" type="password">
            <button id="post">Post</button></form>
            ${shop.posts.at(-1) === 'bad' ? '<p class="error">Bad note</p>' : ''}
            <ul>${shop.posts.map((note) => `<li class="hit">${note}</li>`).join('')}</ul>`),
        );
      case '/bounce':
        return response.end(`${head}<script>location.replace('/search?q=bounced')</script>`);
      case '/empty':
        return response.writeHead(204).end();
      case '/file':
        return response.writeHead(200, { 'content-disposition': 'attachment; filename=a.txt' }).end('a');
      case '/broken':
        return response.destroy();
      case '/stuck':
        return shop.hold?.(response);
      default:
        return response.end(page(''));
    }
  };
  return shop;
}

const hits = { list: { rows: 'Hit', fields: { text: 'text' } } };
const click = (query) => ({ click: { query } });
const waitFor = (query) => ({ wait_for: { query } });
const fill = (query, param) => ({ fill: { query, value: `{{${param}}}` } });
const follow = (name, link, awaited = 'Hit') => ({
  name,
  steps: [click(link), waitFor(awaited)],
  returns: hits,
});

export const shopLayer = () =>
  layerOf({
    name: 'shop',
    views: [
      { name: 'Results', route: '/search' },
      { name: 'NotesPage', route: '/notes' },
    ],
    components: {
      ...Object.fromEntries(
        [
          'q',
          'go',
          'script',
          'back',
          'notes',
          'note',
          'pin',
          'post',
          'bounce',
          'empty',
          'emptied',
          'file',
          'away',
          'broken',
          'stuck',
          'never',
        ].map((id) => [id, `#${id}`]),
      ),
      Error: '.error',
      Hit: { selector: '.hit', properties: [{ name: 'text', extract: 'text' }] },
    },
    tools: [
      {
        name: 'search',
        params: [{ name: 'q' }],
        steps: [fill('q', 'q'), click('go'), waitFor('Hit')],
        returns: hits,
      },
      {
        name: 'search_by_key',
        params: [{ name: 'q' }],
        steps: [fill('q', 'q'), { keypress: { key: 'Enter' } }],
        returns: hits,
      },
      { name: 'just_search', params: [{ name: 'q' }], steps: [fill('q', 'q'), click('go')] },
      { name: 'open', params: [{ name: 'q' }], steps: [{ goto: { url: '/search?q={{q}}' } }], returns: hits },
      {
        name: 'post',
        ensure_view: 'NotesPage',
        params: [{ name: 'note' }, { name: 'key' }],
        steps: [fill('note', 'note'), fill('pin', 'key'), click('post'), waitFor('Hit')],
        fail_on: { query: 'Error' },
        returns: hits,
      },
      {
        name: 'go_and_post',
        params: [{ name: 'note' }],
        steps: [{ navigate: { view: 'NotesPage' } }, fill('note', 'note'), click('post'), waitFor('Hit')],
        returns: hits,
      },
      follow('by_script', 'script'),
      follow('go_back', 'back'),
      follow('bounce', 'bounce'),
      follow('no_content', 'empty', 'emptied'),
      follow('download', 'file', 'emptied'),
      follow('away', 'away'),
      follow('broken', 'broken'),
      follow('stuck', 'stuck'),
      { name: 'hits', returns: hits },
      { name: 'just_away', steps: [click('away')] },
      { name: 'wait', steps: [{ wait_for: { query: 'never', timeout_ms: 60_000 } }] },
    ],
  });

export const textsOf = (envelope) => envelope.items?.map(({ text }) => text) ?? envelope;
