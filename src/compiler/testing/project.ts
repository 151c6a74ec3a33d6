import { compile } from '../compile';

export const CORPUS = `version: 1
components:
  - name: Toast
    selector: .toast
    properties:
      - { name: message, extract: text }
signals:
  - { name: toast-shown, ref: Toast }
  - { name: on-cart, ref: Cart }
views:
  - name: Shop
    route: /shop
    url: https://shop.example/shop
    components:
      - name: Search
        selector: input.search
      - name: Product
        selector: [li.product, tr.product]
        properties:
          - { name: title, extract: Title.text }
          - { name: sku, extract: attr=data-sku }
        children:
          - name: Title
            selector: h3
            properties:
              - { name: text, extract: text }
          - name: Buy
            selector: button
  - name: Cart
    route: /cart
    components:
      - name: Line
        selector: .line
        properties:
          - { name: text, extract: text }
`;

export const LAYER = `version: 1
name: café
tools:
  - name: buy
    description: >
      Put a product in the cart,
      crème brûlée included.
    ensure_view: Shop
    params:
      - name: title
        required: true
      - name: size
        type: enum
        values: [S, M, 007]
    guard:
      present:
        query: Toast[message*="{{title}}" i]
    steps:
      - fill:
          query: Search
          value: '{{size}}'
      - click:
          query: 'Product[title="{{title}}"] Buy'
          then: toast-shown
      - wait_for:
          view: Cart
          timeout_ms: 2000
  - name: read_cart
    description: List the cart.
    mode: api
    ensure_view: Cart
    returns:
      list:
        rows: Line
        fields:
          text: text
journeys:
  - name: shop
    steps:
      - buy
      - tool: read_cart
        reason: check the order
`;

export const filesOf = (layer = LAYER, corpus = CORPUS) => ({
  '.sightkick/tools.yaml': layer,
  '.sightmap/app.yaml': corpus,
});

export const build = (layer = LAYER, corpus = CORPUS) => compile(filesOf(layer, corpus), 'app');

/** A layer of one tool, whose other keys are given in flow style. */
export const oneTool = (keys) => `tools:\n  - { name: t, ${keys} }\n`;

/** Each diagnostic as `severity code «marked text»`, with `→ suggestion` if it has one. */
export const brief = (diagnostics) =>
  diagnostics.map(({ severity, code, sourceLine, column, length, suggestion }) => {
    const marked = sourceLine.slice(column - 1, column - 1 + length);
    return `${severity} ${code} «${marked}»${suggestion ? ` → ${suggestion}` : ''}`;
  });

/** A reader over a map of path to text or bytes, which logs what it is asked for. */
export function memoryReader(files, log = []) {
  return {
    async list(folder) {
      log.push(folder);
      const inside = Object.keys(files).filter((path) => path.startsWith(`${folder}/`));
      const entries = inside.map((path) => path.slice(folder.length + 1).split('/'));
      const byName = new Map(entries.map(([name, ...rest]) => [name, { name, isFolder: rest.length > 0 }]));
      return inside.length ? [...byName.values()] : undefined;
    },
    async open(path) {
      log.push(path);
      if (files[path] === undefined) throw new Error('no such file');
      return new Blob([files[path]]);
    },
  };
}
