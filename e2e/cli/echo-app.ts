/** A one-page app that shows what is typed into it, and its layer. */
import { stringify } from 'yaml';

export const ECHO_PAGE = `<!doctype html>
<title>Echo</title>
<input id="text"> <input id="secret" type="password"> <button id="send">Send</button>
<output id="echo"></output> <p id="trusted"></p> <p id="account">Account 7781-PRIVATE</p>
<script>
  send.onclick = (event) => {
    echo.textContent = '[' + text.value + ']';
    trusted.textContent = event.isTrusted;
  };
</script>`;

const readable = (name, selector) => ({ name, selector, properties: [{ name: 'text', extract: 'text' }] });
const reads = (query) => ({ value: { query, property: 'text' } });

export const tool = (name, body) => ({
  name,
  description: `The ${name} tool.`,
  ensure_view: 'Home',
  ...body,
});

export const readTool = (name, query = 'Echo') => tool(name, { returns: reads(query) });

export const sendTool = (name, params, value) =>
  tool(name, {
    params,
    steps: [
      { fill: { query: 'Text', value } },
      { click: { query: 'Send' } },
      { wait_for: { query: 'Echo' } },
    ],
    returns: reads('Echo'),
  });

export const ECHO_TOOLS = [
  sendTool('say', [{ name: 'text', required: true }], '{{text}}'),
  sendTool(
    'order',
    [{ name: 'zip' }, { name: 'count', type: 'number' }, { name: 'gift', type: 'boolean' }],
    '{{zip}} {{count}} {{gift}}',
  ),
  readTool('was_trusted', 'Trusted'),
  tool('log_in', {
    params: [{ name: 'password' }],
    steps: [{ fill: { query: 'Secret', value: '{{password}}' } }, { wait_for: { query: 'Send' } }],
  }),
  tool('hang', { steps: [{ click: { query: 'Send' } }, { wait_for: { query: 'Missing' } }] }),
  tool('leave', { steps: [{ goto: { url: '/nowhere' } }] }),
];

export const layerText = (tools) => stringify({ version: 1, tools }, { aliasDuplicateObjects: false });

export function writeEchoApp(box, folder, origin, tools = ECHO_TOOLS) {
  const components = [
    { name: 'Text', selector: '#text' },
    { name: 'Secret', selector: '#secret' },
    { name: 'Send', selector: '#send' },
    { name: 'Missing', selector: '#missing' },
    { name: 'Account', selector: '#account', privacy: 'block' },
    readable('Echo', '#echo'),
    readable('Trusted', '#trusted'),
  ];
  const views = [{ name: 'Home', route: '/', url: origin && `${origin}/`, components }];
  box.write(`${folder}/.sightmap/home.yaml`, stringify({ version: 1, views }));
  box.write(`${folder}/.sightkick/tools.yaml`, layerText(tools));
}
