import { readdirSync } from 'node:fs';
import { expect, test } from './test';

const CORPUS = `version: 1
components:
  - { name: Export, selector: '#export' }
  - { name: Open, selector: '#open' }
  - { name: Close, selector: '#close' }
`;
const TOOLS = `version: 1
name: app
tools:
  - { name: export, description: Export., steps: [click: { query: Export }], returns: { download: true } }
  - { name: fetch, description: Fetch., steps: [goto: { url: /file }], returns: { download: true } }
  - { name: open, description: Open., steps: [click: { query: Open, opens: tab }, wait_for: { query: Close }] }
  - { name: add, description: Add., steps: [click: { query: Open, opens: tab }, click: { query: Close }] }
`;
const SITE = {
  '/': `<a id="export" href="data:text/csv,a" download="a.csv">Export</a>
    <button id="open" onclick="window.open('/pop-up', '', 'width=400,height=400')">Open</button>`,
  '/pop-up': '<button id="close" onclick="window.close()">Close</button>',
  '/file': (_, response) =>
    response.writeHead(200, { 'content-disposition': 'attachment; filename="../b.csv"' }).end('bb'),
};

test('downloads go to their folder, and a pop-up that stays open is the current page', async ({
  box,
  serve,
}) => {
  const origin = await serve(SITE);
  box.write('app/.sightmap/app.yaml', CORPUS);
  box.write('app/.sightkick/tools.yaml', TOOLS);
  box.write('out/a.csv', 'mine');
  expect(await box.sightkick('browser', 'app', '--url', origin, '--download-dir', 'out')).toMatchObject({
    code: 0,
  });

  for (const number of [1, 2]) {
    const data = { name: 'a.csv', bytes: 1, path: box.path(`out/a (${number}).csv`) };
    expect(await box.call('app', 'export')).toEqual({ code: 0, ok: true, data });
  }
  expect(box.read('out/a.csv')).toBe('mine');
  for (const name of ['_b.csv', '_b (1).csv'])
    expect(await box.call('app', 'fetch', {}, '--download-dir', 'new/folder')).toMatchObject({
      data: { path: box.path('new/folder', name) },
    });
  expect(readdirSync(box.path('new/folder'))).toHaveLength(2);

  const currentUrl = async () => JSON.parse((await box.sightkick('list', 'app', '--json')).stdout).url;
  expect(await box.call('app', 'add')).toMatchObject({ ok: true });
  expect(await currentUrl()).toBe(`${origin}/`);
  expect(await box.call('app', 'open')).toMatchObject({ ok: true });
  expect(await currentUrl()).toBe(`${origin}/pop-up`);
  await box.sightkick('stop', 'app');
});
