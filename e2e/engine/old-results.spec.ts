import { expect, listOf, properties, test } from './open';

const PAGE = `<input id="box"><button id="go">Go</button><p id="busy"></p><ul id="list"><li>old</li></ul><script>
  const show = (text) => (list.innerHTML = '<li>' + text + '</li>');
  const ask = (path) => fetch(path).then((response) => response.text());
  const searches = {
    fetch: () => ask('/slow').then(show),
    xhr() {
      const request = new XMLHttpRequest();
      request.onload = () => show(request.responseText);
      request.open('GET', '/slow');
      request.send();
    },
    debounced: () => setTimeout(() => ask('/slow').then(show), 200),
    same() {},
    never: () => ask('/never'),
  };
  go.onclick = () => {
    busy.textContent = 'Searching';
    searches[box.value]();
  };
</script>`;

const search = (name, timeout_ms) => ({
  name,
  params: [{ name: 'how' }],
  steps: [
    { fill: { query: 'Box', value: '{{how}}' } },
    { click: { query: 'Go' } },
    { wait_for: { query: 'Row', timeout_ms } },
  ],
  returns: listOf('Row', 'text'),
});

test("an earlier search's results do not meet a wait", async ({ open }) => {
  let count = 0;
  const routes = {
    '/slow': (_, response) => setTimeout(() => response.end(`new ${++count}`), 600),
    '/never': () => {},
  };
  const components = {
    Box: '#box',
    Go: '#go',
    Row: { selector: 'li', properties: properties({ text: 'text' }) },
  };
  const call = await open(PAGE, { components, tools: [search('search'), search('hasty', 100)] }, { routes });
  for (const [tool, how, text] of [
    ['search', 'fetch', 'new 1'],
    ['search', 'xhr', 'new 2'],
    ['search', 'debounced', 'new 3'],
    ['search', 'same', 'new 3'],
    ['hasty', 'same', 'new 3'],
  ]) {
    expect(await call(tool, { how }), how).toEqual({ ok: true, items: [{ text }] });
  }
  expect((await call('hasty', { how: 'never' })).message).toContain(
    "step 3 (wait_for 'Row'): as it was before the action, and waited on GET /never (if that never ends, list it under ignore_requests) for 100ms",
  );
});
