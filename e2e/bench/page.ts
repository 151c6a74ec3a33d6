/** The page that the call benchmarks share: an app, hand-written floor tools for it, and our layer for it. */
import { layerOf } from '../support/layer';

export const FIELDS = Array.from({ length: 10 }, (_, i) => `f${i}`);
export const COLUMNS = ['name', 'city', 'price', 'stock'];

/** Cross-origin isolation gives `performance.now()` its finest resolution. */
export const PRECISE_CLOCK = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

function app(fields, columns) {
  const $ = (selector) => document.querySelector(selector);
  const status = $('#status');
  $('#now').onclick = () => (status.textContent = $('#text').value);
  $('#later').onclick = () => setTimeout(() => (status.textContent = $('#text').value), 30);
  $('#send').onclick = () => (status.textContent = fields.map((id) => $(`#${id}`).value).join());
  $('#rows').onclick = ({ target }) => (status.textContent = target.closest('.row').dataset.id);

  let movesFocus;
  const reach = (element) => (movesFocus && element.focus(), element);
  const fill = (id, value) => {
    const input = reach(document.getElementById(id));
    input.value = value;
    input.dispatchEvent(new Event('input', { bubbles: true }));
  };
  const shown = async (text) => {
    if (status.textContent !== text) {
      await new Promise((resolve) => {
        const observer = new MutationObserver(() => resolve(observer.disconnect()));
        observer.observe(status, { childList: true });
      });
    }
    return { ok: true, value: status.textContent };
  };
  const submit =
    (button) =>
    ({ text }) => (fill('text', text), reach($(button)).click(), shown(text));
  const floors = {
    now: submit('#now'),
    later: submit('#later'),
    form: (args) => (
      fields.forEach((id) => fill(id, args[id])),
      reach($('#send')).click(),
      shown(Object.values(args).join())
    ),
    list: () => ({
      ok: true,
      items: Array.from(document.querySelectorAll('.row'), (row) =>
        Object.fromEntries(columns.map((name) => [name, row.querySelector(`.${name}`).textContent])),
      ),
    }),
    pick: ({ id }) => ($(`.row[data-id="${id}"] button`).click(), shown(id)),
    pick_text: ({ name, id }) => {
      const cell = [...document.querySelectorAll('.row .name')].find((one) => one.textContent === name);
      cell.parentElement.querySelector('button').click();
      return shown(id);
    },
  };
  for (const [name, execute] of Object.entries(floors)) {
    for (const kind of ['floor', 'focusing']) {
      const run = (args) => ((movesFocus = kind === 'focusing'), execute(args));
      document.modelContext.registerTool({ name: `${kind}_${name}`, description: name, execute: run });
    }
  }
}

export const rowOf = (i) => ({
  name: `Item ${i}`,
  city: `City ${i % 97}`,
  price: `$${i}.50`,
  stock: `${i % 13} left`,
});

export function benchPage(rowCount) {
  const row = (_, i) =>
    `<div class="row" data-id="${i}">${COLUMNS.map((name) => `<span class="${name}">${rowOf(i)[name]}</span>`).join(' ')} <button>Pick</button></div>`;
  return `<!doctype html><input id="text"><button id="now">Now</button><button id="later">Later</button>
    <p>${FIELDS.map((id) => `<input id="${id}">`).join('')}<button id="send">Send</button></p>
    <p id="status" style="height: 3em">-</p><div id="rows">${Array.from({ length: rowCount }, row).join('')}</div>
    <script>(${app})(${JSON.stringify(FIELDS)}, ${JSON.stringify(COLUMNS)})</script>`;
}

export function benchLayer() {
  const text = [{ name: 'text', extract: 'text' }];
  const fill = (name, query = name) => ({ fill: { query, value: `{{${name}}}` } });
  const acting = (name, params, steps, shown) => ({
    name,
    params: params.map((param) => ({ name: param, required: true })),
    steps: [...steps, { wait_for: { query: `Status[text="${shown}"]` } }],
    returns: { value: { query: 'Status', property: 'text' } },
  });
  const click = (query) => ({ click: { query } });
  return layerOf({
    components: {
      ...Object.fromEntries(['text', 'now', 'later', 'send', ...FIELDS].map((id) => [id, `#${id}`])),
      Status: { selector: '#status', properties: text },
      Row: {
        selector: '.row',
        properties: [
          { name: 'id', extract: 'attr=data-id' },
          ...COLUMNS.map((name) => ({ name, extract: `${name}_cell.text` })),
        ],
        children: [
          { name: 'Pick', selector: 'button' },
          ...COLUMNS.map((name) => ({ name: `${name}_cell`, selector: `.${name}`, properties: text })),
        ],
      },
    },
    tools: [
      acting('now', ['text'], [fill('text'), click('now')], '{{text}}'),
      acting('later', ['text'], [fill('text'), click('later')], '{{text}}'),
      acting(
        'form',
        FIELDS,
        [...FIELDS.map((id) => fill(id)), click('send')],
        FIELDS.map((id) => `{{${id}}}`).join(),
      ),
      acting('pick', ['id'], [click('Row[id="{{id}}"] Pick')], '{{id}}'),
      acting('pick_text', ['name', 'id'], [click('Row[name="{{name}}"] Pick')], '{{id}}'),
      {
        name: 'list',
        returns: { list: { rows: 'Row', fields: Object.fromEntries(COLUMNS.map((name) => [name, name])) } },
      },
    ],
  });
}
