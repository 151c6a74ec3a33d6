/** The same tools through each way in, on a usual input and on one ten times as large. */
import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, switchOn, test } from '../attach/own-browser';
import { layerOf } from '../support/layer';
import { interleave, report, timed } from './measure';

const TEXT = [{ name: 'text', extract: 'text' }];
const SCALES = [1, 10];
const FILE_BYTES = 1_000_000;
const [ROWS, ITEMS] = [1000, 20];

const rows = (scale) =>
  `<ul id="rows${scale}">${'<li><b>A name</b> <i>A city</i>'.repeat(ROWS * scale)}</ul>`;
const pageAt = (
  url,
) => `<!doctype html><input id="file" type="file"><input id="item"><button id="add">Add</button>
  <output id="out">Ready</output>${SCALES.map((scale) => `<a id="get${scale}" href="/file?${scale}" download>Get</a>`).join('')}
  <script>
    file.onchange = async () => (out.textContent = (await file.files[0].arrayBuffer()).byteLength);
    add.onclick = () => (out.textContent = item.value);
  </script>${url.includes('rows') ? SCALES.map(rows).join('') : ''}`;

function handle({ url }, response) {
  if (!url.startsWith('/file'))
    return response.writeHead(200, { 'content-type': 'text/html' }).end(pageAt(url));
  response.writeHead(200, { 'content-type': 'application/octet-stream' });
  response.end(Buffer.alloc(FILE_BYTES * url.split('?')[1]));
}

const shown = { value: { query: 'Out', property: 'text' } };
const addItem = [
  { fill: { query: 'Item', value: '{{item}}' } },
  { click: { query: 'Add' } },
  { wait_for: { query: 'Out[text="{{item}}"]' } },
];
const layer = layerOf({
  components: [
    ...['File', 'Item', 'Add', 'Get1', 'Get10'].map((name) => ({ name, selector: `#${name.toLowerCase()}` })),
    { name: 'Out', selector: '#out', properties: TEXT },
    ...SCALES.map((scale) => ({ name: `Row${scale}`, selector: `#rows${scale} li`, properties: TEXT })),
  ],
  tools: [
    { name: 'read', returns: shown },
    { name: 'open', params: [{ name: 'page' }], steps: [{ goto: { url: '/?{{page}}' } }] },
    {
      name: 'upload',
      params: [{ name: 'file', type: 'file' }],
      steps: [{ upload: { query: 'File', file: '{{file}}' } }, { wait_for: { query: 'Out' } }],
      returns: shown,
    },
    {
      name: 'add',
      params: [{ name: 'items', list: true }],
      steps: [{ for_each: { in: '{{items}}', as: 'item', steps: addItem } }],
      returns: shown,
    },
    ...SCALES.flatMap((scale) => [
      { name: `list${scale}`, returns: { list: { rows: `Row${scale}`, fields: { text: 'text' } } } },
      { name: `download${scale}`, steps: [{ click: { query: `Get${scale}` } }], returns: { download: true } },
    ]),
  ],
});

const workAt = (scale, box) => [
  {
    title: `upload ${scale} MB`,
    request: ['upload', { file: { path: box.path(`files/${scale}.bin`) } }],
    check: ({ value }) => expect(value).toBe(String(FILE_BYTES * scale)),
  },
  {
    title: `download ${scale} MB`,
    request: [`download${scale}`, {}],
    check: ({ data }) => expect(readFileSync(data.path)).toHaveLength(FILE_BYTES * scale),
  },
  {
    title: `a loop of ${ITEMS * scale} items`,
    request: ['add', { items: Array.from({ length: ITEMS * scale }, (_, at) => `item ${at}`) }],
    check: ({ value }) => expect(value).toBe(`item ${ITEMS * scale - 1}`),
  },
  {
    title: `list ${ROWS * scale} rows`,
    page: 'rows',
    request: [`list${scale}`, {}],
    check: ({ items }) => expect(items).toHaveLength(ROWS * scale),
  },
];

test('each way in', async ({ box, launch, serve }) => {
  const origin = await serve(handle);
  for (const [path, text] of Object.entries(layer.source.files)) box.write(`app/${path}`, text);
  for (const scale of SCALES) box.write(`files/${scale}.bin`, Buffer.alloc(FILE_BYTES * scale, 7));
  const own = await launch();
  await own.enable(layer, origin);
  await own.page.goto(origin);
  await box.sightkick('connect');
  await switchOn(own);
  await box.sightkick('browser', 'app', '--headless', '--url', origin);

  const [ways, clients] = [{}, []];
  for (const [suffix, where] of [
    ['', box.path('app')],
    [' --attach', '--attach'],
  ]) {
    ways[`call${suffix}`] = async (tool, args) => {
      const { child, done } = box.start('sightkick', ['call', where, tool, '--args', '-']);
      child.stdin.end(JSON.stringify(args));
      return JSON.parse((await done).stdout);
    };
    const client = new Client({ name: 'bench', version: '1.0.0' });
    const args = ['mcp', where, '--files', box.path('files')];
    await client.connect(new StdioClientTransport({ command: 'sightkick', args, env: box.env }));
    clients.push(client);
    ways[`mcp${suffix}`] = async (name, args) =>
      (await client.callTool({ name, arguments: args })).structuredContent;
  }

  const read = {
    title: 'read a value',
    request: ['read', {}],
    check: ({ value }) => expect(value).toBe('Ready'),
  };
  for (const { title, page = 'plain', request, check } of [
    read,
    ...SCALES.flatMap((scale) => workAt(scale, box)),
  ]) {
    const contenders = Object.entries(ways).map(([name, call]) => [
      name,
      async () => {
        let envelope;
        const ms = await timed(async () => (envelope = await call(...request)));
        expect(envelope.ok, `${name}: ${envelope.message}`).toBe(true);
        check(envelope);
        return ms;
      },
    ]);
    for (const call of [ways.mcp, ways['mcp --attach']]) expect((await call('open', { page })).ok).toBe(true);
    report(title, await interleave(Object.fromEntries(contenders), { rounds: 7 }));
  }
  for (const client of clients) await client.close();
  await box.sightkick('stop', 'app');
});
