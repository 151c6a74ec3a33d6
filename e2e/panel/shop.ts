/** A small site and its layer, with one of each thing that the panel has to show. */
import { layerOf } from '../support/layer';
import { openUi } from './panel';

export const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';

export const SHOP = {
  '*': `<!doctype html><title>Shop</title>
    <input id="name" aria-label="Name"> <input id="door" type="password" aria-label="Door">
    <button id="add">Add</button> <output id="last"></output> <ul></ul>
    <script>
      const $ = (selector) => document.querySelector(selector);
      $('#add').onclick = ({ isTrusted }) => {
        $('#last').textContent = isTrusted ? 'trusted' : 'synthetic';
        $('ul').append(Object.assign(document.createElement('li'), { textContent: $('#name').value }));
      };
    </script>`,
};

const text = [{ name: 'text', extract: 'text' }];
const items = { list: { rows: 'Item', fields: { name: 'text' } } };

export const shopLayer = (name = 'shop') =>
  layerOf({
    name,
    components: {
      Name: '#name',
      Door: '#door',
      Add: '#add',
      Never: '#never',
      Last: { selector: '#last', properties: text },
      Item: { selector: 'li', properties: text },
    },
    views: [
      { name: 'Cart', route: '/cart' },
      { name: 'Order', route: '/orders/:id' },
    ],
    tools: [
      {
        name: 'add_item',
        description: MARKUP,
        params: [
          { name: 'name', required: true, description: MARKUP },
          { name: 'count', type: 'number' },
          { name: 'gift', type: 'boolean' },
          { name: 'size', type: 'enum', values: ['S', 'L'] },
        ],
        steps: [{ fill: { query: 'Name', value: '{{name}}' } }, { click: { query: 'Add' } }],
        returns: { value: { query: 'Last', property: 'text' } },
      },
      { name: 'list_items', returns: items },
      {
        name: 'unlock',
        params: [{ name: 'user' }, { name: 'word' }],
        steps: [
          { fill: { query: 'Name', value: '{{user}}' } },
          { fill: { query: 'Door', value: '{{word}}' } },
        ],
      },
      { name: 'wait_long', steps: [{ wait_for: { query: 'Never', timeout_ms: 60_000 } }] },
      { name: 'read_cart', ensure_view: 'Cart', returns: items },
      { name: 'read_order', ensure_view: 'Order', returns: items },
    ],
    journeys: [{ name: 'buy', steps: ['add_item', { tool: 'read_cart', reason: MARKUP }, 'read_order'] }],
  });

/** The panel on the shop, with its layer enabled. */
export async function openShop({ extension, page, serve }, site = SHOP) {
  const origin = await serve(site);
  await extension.enable(shopLayer(), origin);
  await page.goto(origin);
  const tabId = await extension.tabId(page);
  const listRuns = () => extension.commands.listRuns(tabId);
  const lastRun = async () => (await listRuns()).at(-1);
  return { ui: await openUi(extension, page), origin, listRuns, lastRun };
}
