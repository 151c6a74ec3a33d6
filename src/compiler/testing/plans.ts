import { compile } from '../compile';

export const PLAN_FILES = {
  '.sightmap/app.yaml': `
components:
  - { name: Row, selector: li, properties: [{ name: text, extract: { from: dom.text } }] }
views:
  - { name: Home, route: /, url: 'http://localhost:1/' }
  - { name: Item, route: /items/*, url: 'http://localhost:1/items/1?tab=a' }
`,
  '.sightkick/tools.yaml': `
tools:
  - name: add
    params:
      - { name: title, required: true }
      - { name: count, type: number }
      - { name: tags, list: true }
      - { name: photo, type: file }
    guard: { present: { query: Row } }
    steps: [{ fill: { query: Row, value: '{{title}}' } }, { wait_for: { query: Row } }]
    returns: { value: { query: Row, property: text } }
  - name: sign_in
    params: [{ name: user, required: true }, { name: password }]
    steps: [{ fill: { query: Row, value: '{{user}} {{password}}' } }, { wait_for: { query: Row } }]
    returns: { value: { query: Row, property: text } }
  - name: list
    returns: { list: { rows: Row, fields: { title: text, done: text, token: text } } }
  - name: read
    ensure_view: Item
    returns:
      object:
        title: { query: Row, property: text }
        votes: { query: Row, property: text, type: number }
        notes: { rows: Row, fields: { text: text } }
`,
};

/** Checks a plan named `p`, beside others. Each is its text, or data. */
export function checked(plan, others = {}) {
  const files = Object.entries({ ...others, p: plan }).map(([name, one]) => [
    `.sightkick/plans/${name}.plan.json`,
    typeof one === 'string' ? one : JSON.stringify(one, null, 2),
  ]);
  return compile({ ...PLAN_FILES, ...Object.fromEntries(files) }, 'app').plans();
}

export const planOf = (plan, others) => checked(plan, others).plans.find(({ name }) => name === 'p');
