import { expect, test } from 'vitest';
import { compile } from '../../compiler/compile';
import { applyAdditions } from '../additions';
import { newLayer } from '../layer';
import { LayerDraft } from '../layer-draft';
import { NO_EDITS, planRecording } from './plan';
import { withAftermath } from './tidy';

const SITE = 'https://shop.test';
const label = { name: 'label', reading: 'text' };
const part = (name, key = undefined) => ({ component: { name, selector: `.${name.toLowerCase()}` }, key });
const click = (text, ...parts) => ({ op: 'click', target: { label: text, parts } });
const fill = (name, value) => ({
  op: 'fill',
  target: { label: name, parts: [part(`${name}Field`)] },
  entry: { name: name.toLowerCase(), type: 'string', value },
});
const answer = (path, more = {}) => ({
  aftermath: { url: SITE + path, reacted: true, navigated: true, stayed: false, feedback: [], ...more },
});

function record(actions, edits = {}, files = newLayer('shop', SITE)) {
  const draft = new LayerDraft(files, compile(files, 'shop'));
  const numbered = actions.map((action, id) => ({ id: String(id), at: id, url: `${SITE}/`, ...action }));
  const { tools } = planRecording(draft, numbered, { ...NO_EDITS, ...edits });
  const merged = applyAdditions(files, draft.additions);
  const { ir, diagnostics } = compile(merged, 'shop');
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  const obstacles = tools.flatMap(({ steps }) => steps.map(({ obstacle }) => obstacle));
  return { tools: tools.map(({ yaml }) => yaml), obstacles, files: merged, ir };
}

test('text of the page stays text in a fixed query', () => {
  const value = 'Say "hi"] \\ #1';
  const { ir } = record([click(value, part('Button', { kind: 'label', field: label, value }))]);
  expect(ir.tools[0].steps[0].query.parts[0].preds).toMatchObject([{ value }]);
});

test('text that looks like a placeholder cannot be fixed, since it would be filled in', () => {
  const { tools } = record([fill('Note', 'Hi {{name}}')], { fixed: { 0: true } });
  expect(tools[0].steps).toEqual([{ fill: { query: 'NoteField', value: '{{note}}' } }]);
});

test.each([
  ['12', 'number'],
  ['02134', 'string'],
  ['12345678901234567', 'string'],
])('%s in a number field is a %s', (value, type) => {
  const action = { ...fill('Zip', value), entry: { name: 'zip', type: 'number', value } };
  expect(record([action]).tools[0].params).toMatchObject([{ type }]);
});

test('a form that is sent with Enter is not named for its last field', () => {
  const { tools } = record([fill('User', 'ana'), fill('City', 'Oslo'), { op: 'keypress', key: 'Enter' }]);
  expect(tools[0].name).toBe('submit_form');
});

test('names and labels in other scripts leave a tool that can be read', () => {
  const actions = [fill('City', 'Oslo'), click('保存', part('Save'))];
  const { tools } = record(actions, { names: { 0: 'Città natale!', 'tool 0': '保存' } });
  expect(tools[0]).toMatchObject({
    name: 'save',
    description: 'Press "保存".',
    params: [{ name: 'Citta_natale' }],
  });
});

test('what is typed to narrow a list down also picks from it', () => {
  const option = part('Option', { kind: 'choice', field: label, value: 'London', options: ['London'] });
  const { tools } = record([fill('City', 'lon'), click('London', option)]);
  expect(tools[0].params).toHaveLength(1);
  expect(tools[0].steps[1]).toEqual({ click: { query: 'Option[label*="{{city}}" i]' } });
});

test("an item of a row's menu is what the tool does, and no param", () => {
  const row = part('File', { kind: 'row', field: { name: 'title', reading: 'text' }, value: 'a.txt' });
  const item = part('Item', {
    kind: 'command',
    field: label,
    value: 'Delete',
    options: ['Rename', 'Delete'],
  });
  const { tools } = record([click('More', row, part('More')), click('Delete', item)]);
  expect(tools[0]).toMatchObject({ name: 'delete_file', params: [{ name: 'title' }] });
  expect(tools[0].steps[1]).toEqual({ click: { query: 'Item[label="Delete"]' } });
});

test('a hash that changes under the same screen starts no view, but a new screen does', () => {
  const actions = (stayed) => [
    { ...click('Orders', part('Tab')), ...answer('/#/orders', { stayed }) },
    { ...click('Print', part('Print')), url: `${SITE}/#/orders` },
  ];
  expect(record(actions(true)).tools).toHaveLength(1);
  expect(record(actions(false)).ir.tools).toMatchObject([
    { guidance: [{ when: 'after_navigation', view: 'Orders' }] },
    { ensureView: { route: '/#/orders' } },
  ]);
});

test('a tool does not wait for a view that the user went to by the address bar', () => {
  const { tools } = record([
    { ...click('Save', part('Save')), ...answer('/help', { navigated: false }) },
    { ...click('Print', part('Print')), url: `${SITE}/help` },
  ]);
  expect(tools[0].steps).toEqual([{ click: { query: 'Save' } }]);
});

test('a second recording reuses components, and takes no name that is in use', () => {
  const first = record([click('Save', part('Save'))]);
  const other = { component: { name: 'Save', selector: '.other' } };
  const { tools } = record([click('Save', part('Save')), click('Save', other)], {}, first.files);
  expect(tools[0]).toMatchObject({
    name: 'save_2',
    steps: [{ click: { query: 'Save' } }, { click: { query: 'HomeSave' } }],
  });
});

test('a new view goes into the corpus folder that the layer names', () => {
  const files = {
    '.sightkick/a.yaml': 'version: 1\ncorpus: ../map\ntools: []\n',
    'map/config.yaml': 'version: 1\n',
  };
  expect(Object.keys(record([click('Save', part('Save'))], {}, files).files)).toEqual([
    ...Object.keys(files),
    'map/views/home.yaml',
  ]);
});

test('a number that was typed does not pick the radio button that mentions it', () => {
  const key = {
    kind: 'choice',
    field: label,
    value: '3 nights',
    options: ['1 night', '3 nights'],
    group: 'Stay',
    isRadio: true,
  };
  const { tools } = record([fill('Guests', '3'), click('3 nights', part('Stay', key))]);
  expect(tools[0].params).toMatchObject([{ name: 'guests' }, { name: 'stay', type: 'enum' }]);
});

const choosing = (entry, more = {}) => ({
  ...click('', part('Option')),
  choice: { since: '0', target: { label: 'Arrival', parts: [part('Widget')] }, entry },
  ...more,
});

test('the clicks in a calendar are one date', () => {
  const day = choosing({ name: 'arrival', type: 'date', value: '2027-03-17' });
  const { tools } = record([click('', part('Widget')), click('Next month', part('Next')), day]);
  expect(tools[0]).toMatchObject({
    params: [{ name: 'arrival', type: 'string', description: 'Arrival, as YYYY-MM-DD' }],
    steps: [{ choose: { query: 'Widget', value: '{{arrival}}' } }],
  });
});

test('the options of a select that takes several are one list', () => {
  const options = ['Red', 'Green', 'Blue'];
  const [red, blue] = ['Red', 'Blue'].map((value) =>
    choosing({ name: 'flags', type: 'string', value, chosen: [value], options }),
  );
  const { tools } = record([click('', part('Widget')), red, blue]);
  expect(tools[0].steps).toHaveLength(1);
  expect(tools[0].params).toMatchObject([{ type: 'enum', list: true }]);
});

test('a suggestion that leads away from its box stays a click', () => {
  const suggestion = choosing({ name: 'city', type: 'string', value: 'London' }, answer('/london'));
  expect(record([fill('City', 'lon'), suggestion]).tools[0].steps.flatMap(Object.keys)).toEqual([
    'fill',
    'click',
    'wait_for',
  ]);
});

test('a warning on the way to success is not what the tool fails on', () => {
  const alarms = [{ sign: '.alert-danger', isAlert: true, text: 'This cannot be undone.' }];
  const { ir } = record([
    { ...click('Delete', part('Delete')), ...answer('/', { alarms }) },
    click('Yes', part('Yes')),
  ]);
  expect(ir.tools[0].failOn.query.parts[0].locators[0]).toMatch(/:not\(.*, \.alert-danger\)$/);
});

test('a form that is sent twice with success keeps both', () => {
  const send = (value) => [fill('Note', value), click('Add', part('Add'))];
  expect(record([...send('one'), ...send('two')]).tools[0].params).toHaveLength(2);
});

test('a success that is shown before the page reloads is still waited for', () => {
  const feedback = [{ kind: 'success', ...part('Sent') }];
  const news = [{ document: 'first', feedback }, { document: 'second' }].map(
    (more) => answer('/', more).aftermath,
  );
  const actions = news.reduce((soFar, one) => withAftermath(soFar, one), [click('Send', part('Send'))]);
  expect(record(actions).tools[0].steps.at(-1)).toEqual({ wait_for: { query: 'Sent' } });
});

const node = part('Node', { kind: 'row', field: label, value: 'Pump' });
const press = (text) => click(text, part(text));

test.each([
  ['delete_node', [click('', node), { op: 'keypress', key: 'Delete' }, press('Deploy')]],
  ['edit_node', [click('', node), fill('Name', 'Fan'), press('Done'), press('Deploy')]],
  ['deploy_node', [click('Actions', node, part('Actions')), press('Deploy')]],
])('a task that ends by committing a change is %s', (name, actions) => {
  expect(record(actions).tools).toMatchObject([{ name }]);
});

test.each(['Book', 'BookRow'])('a row called %s on the view Book is a book', (name) => {
  const key = { kind: 'row', field: label, value: 'Emma' };
  const action = click('Lend', { component: { name, selector: 'tbody > tr' }, key }, part('Lend'));
  const [tool] = record([{ ...action, url: `${SITE}/book` }]).tools;
  expect([tool.name, tool.steps[0].click.query]).toEqual(['lend_book', 'BookRow[label="{{book}}"] Lend']);
});

const create = {
  op: 'click',
  target: { parts: [part('Create')], label: 'Create', tooltip: 'Create new contact' },
};
const reporting = (quote) => ({
  ...press('Send'),
  ...answer('/', { navigated: false, feedback: [{ kind: 'success', ...part('Sent'), quote }] }),
});

test.each([
  ['add_contact', [create, fill('Name', 'Ada'), press('Save')]],
  ['send_message', [fill('To', 'Ada'), reporting('Message sent successfully.')]],
  ['send', [fill('To', 'Ada'), reporting('Ada was notified.')]],
  ['send', [fill('To', 'Ada'), reporting('Successfully sent.')]],
  ['run_node_action', [click('', node), { ...fill('Action', 'Archive'), op: 'choose' }, press('Go')]],
])('a bare verb is completed from what the page says: %s', (name, actions) => {
  expect(record(actions).tools).toMatchObject([{ name }]);
});

/** In a pop-up that the first action opened. */
const inPopup = (action, more = {}) => ({ ...action, tab: { id: 7, openedAt: 0.5 }, ...more });
const STILL_OPEN = expect.stringContaining('had not closed');

test('a tool goes on in the opener once the page has closed its pop-up', () => {
  const { tools, obstacles } = record([
    press('New'),
    inPopup(press('Add'), { closesTab: true }),
    press('Send'),
  ]);
  expect(tools[0].steps.map(({ click }) => click.opens)).toEqual(['tab', undefined, undefined]);
  expect(obstacles).toEqual([undefined, undefined, undefined]);
});

test('a step in the opener is refused while a pop-up is open, before or after the work there', () => {
  const { obstacles } = record([press('New'), press('Sort'), inPopup(press('Add')), press('Send')]);
  expect(obstacles).toEqual([undefined, STILL_OPEN, undefined, STILL_OPEN]);
});

test('a pop-up in which nothing is kept is not entered', () => {
  const { tools, obstacles } = record([press('New'), inPopup(press('Add')), press('Send')], {
    removed: { 1: true },
  });
  expect(tools[0].steps).toEqual([{ click: { query: 'New' } }, { click: { query: 'Send' } }]);
  expect(obstacles.filter(Boolean)).toEqual([]);
});

test('a step in a pop-up is refused once the step that opened it is removed', () => {
  const { obstacles } = record([press('New'), inPopup(press('Add'))], { removed: { 0: true } });
  expect(obstacles).toEqual([undefined, expect.stringContaining('no step opens')]);
});

test('the opener does not answer for a pop-up that is still open', () => {
  const { aftermath } = answer('/');
  const answerTo = (action) => withAftermath([action], aftermath)[0].aftermath;
  expect(answerTo(inPopup(press('Add')))).toBeUndefined();
  expect(answerTo(inPopup(press('Add'), { closesTab: true }))).toMatchObject(aftermath);
});
