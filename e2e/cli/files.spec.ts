import { createHash } from 'node:crypto';
import { symlinkSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { stringify } from 'yaml';
import { layerText } from './echo-app';
import { expect, test } from './test';

const MIB = 2 ** 20;
const PAGE = `<input type="file" multiple><output></output><script>
  async function describe(file) {
    const hash = new Uint8Array(await crypto.subtle.digest('SHA-1', await file.arrayBuffer()));
    return [file.name, file.type, hash.toHex()].join(' ');
  }
  onchange = async ({ target }) => {
    document.querySelector('output').innerHTML = '<p>' + (await Promise.all([...target.files].map(describe))).join();
  };</script>`;

const hashOf = (content) => createHash('sha1').update(content).digest('hex');
const NOTE = `note.txt text/plain ${hashOf('né')}`;

async function writeApp(box, serve) {
  const origin = await serve({ '*': PAGE });
  const components = [
    { name: 'Picker', selector: 'input' },
    { name: 'Taken', selector: 'output p', properties: [{ name: 'text', extract: 'text' }] },
  ];
  const views = [{ name: 'Home', route: '/', url: `${origin}/`, components }];
  const attach = {
    name: 'attach',
    description: 'Attaches files, after a page load.',
    params: [{ name: 'files', type: 'file', list: true, required: true }],
    steps: [
      { goto: { url: '/form' } },
      { upload: { query: 'Picker', file: '{{files}}' } },
      { wait_for: { query: 'Taken', timeout_ms: 20_000 } },
    ],
    returns: { value: { query: 'Taken', property: 'text' } },
  };
  box.write('app/.sightmap/home.yaml', stringify({ version: 1, views }));
  box.write('app/.sightkick/tools.yaml', layerText([attach]));
  box.write('offered/note.txt', 'né');
}

test('call takes paths, up to the limit', { tag: '@slow' }, async ({ box, serve }) => {
  await writeApp(box, serve);
  const film = Buffer.alloc(25 * MIB - 3, 'frame');
  box.write('film.mp4', film);
  await box.sightkick('browser', 'app', '--headless');
  const attach = (...files) => box.call('app', 'attach', { files });

  expect(await attach('offered/note.txt')).toEqual({ code: 0, ok: true, value: NOTE });
  expect(await attach('~/offered/note.txt', 'film.mp4')).toMatchObject({
    value: `${NOTE},film.mp4 video/mp4 ${hashOf(film)}`,
  });
  expect(await attach('film.mp4', 'film.mp4')).toMatchObject({
    code: 1,
    message: expect.stringContaining('limit of 25 MiB'),
  });
  expect(await attach('none.txt')).toEqual({
    code: 1,
    ok: false,
    message: 'argument "files" ("none.txt"): there is no such file',
  });
  await box.sightkick('stop', 'app');
});

test('mcp takes paths only inside --files, and says so', { tag: '@slow' }, async ({ box, serve }) => {
  await writeApp(box, serve);
  symlinkSync(box.write('private.txt', 'mine'), box.path('offered/link.txt'));
  const client = new Client({ name: 'test', version: '1.0.0' });
  const args = ['mcp', box.path('app'), '--headless', '--files', box.path('offered')];
  await client.connect(
    new StdioClientTransport({ command: 'sightkick', args, env: box.env, stderr: 'ignore' }),
  );
  const attach = async (...files) =>
    (await client.callTool({ name: 'attach', arguments: { files } })).structuredContent;

  const { tools } = await client.listTools();
  expect(tools[0].inputSchema.properties.files.items.description).toContain(`inside ${box.path('offered')}`);
  expect(await attach({ path: 'note.txt' })).toEqual({ ok: true, value: NOTE });
  for (const path of ['link.txt', '../private.txt'])
    expect(await attach({ path })).toMatchObject({
      ok: false,
      message: expect.stringContaining('no such file inside'),
    });

  // More than the MCP library reads by default.
  const film = Buffer.alloc(9 * MIB, 'frame');
  expect((await attach({ name: 'film', base64: film.toString('base64') })).value).toContain(hashOf(film));
  await client.close();
});
