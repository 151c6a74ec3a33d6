import { errandsOn, expect } from '../support/errands';
import { nodeRed } from './app';

const errand = errandsOn(nodeRed);

const OK = { ok: true };
const refusal = (words) => ({ ok: false, message: expect.stringContaining(words) });

const flowsOf = (app) =>
  app
    .deployed()
    .filter(({ type }) => type === 'tab')
    .map(({ label }) => ({ name: label }));
const nodesOf = (app, flowId) => app.deployed().filter(({ z }) => z === flowId);
const nodeOf = (app, nodeId) => app.deployed().find(({ id }) => id === nodeId);
const sortedIds = (nodes) => nodes.map(({ id }) => id).sort();

/** The editor keeps a change to itself until it is deployed. */
async function changeAndDeploy(call, tool, args = {}) {
  expect(await call(tool, args)).toMatchObject(OK);
  expect(await call('deploy')).toMatchObject(OK);
}

/** Closes the dialog that a tool leaves open, whatever its result, so that the next errand can start. */
async function callAndClose(call, tool, args) {
  const result = await call(tool, args);
  expect(await call('close_dialog')).toMatchObject(OK);
  return result;
}

errand('is refused a wrong password', async ({ call, app }) => {
  const result = await call('sign_in', { username: 'operator', password: 'a-guess' });
  expect(result).toMatchObject(refusal('Login failed'));
  expect(app.sessions()).toEqual([]);
});

errand('signs in', async ({ call, app }) => {
  expect(await call('sign_in', { username: 'operator', password: 'keep-it-flowing' })).toMatchObject(OK);
  expect(app.sessions()).toHaveLength(1);
});

errand('lists the flows', async ({ call, app }) => {
  expect(await call('list_flows')).toMatchObject({ ok: true, items: flowsOf(app) });
});

errand('lists the nodes of another flow', async ({ call, app }) => {
  const items = nodesOf(app, 'boiler').map(({ id, name }) => ({ id, name }));
  expect(await call('open_flow', { flow: 'Boiler' })).toMatchObject({ ok: true, items });
});

errand('searches every flow', async ({ call, app }) => {
  const result = await callAndClose(call, 'search', { text: 'log' });
  expect(result).toMatchObject(OK);
  expect(sortedIds(result.items)).toEqual(
    sortedIds(app.deployed().filter(({ name }) => name?.includes('log'))),
  );
});

errand('searches again, over old results', async ({ call }) => {
  const result = await callAndClose(call, 'search', { text: 'frost' });
  expect(result).toMatchObject({ ok: true, items: [{ id: 'idea-2', name: 'Frost alarm' }] });
});

errand('finds nothing', async ({ call }) => {
  expect(await callAndClose(call, 'search', { text: 'volcano' })).toMatchObject({ ok: true, items: [] });
});

errand('is refused an import that is not a flow', async ({ call }) => {
  const result = await callAndClose(call, 'import_flow', { json: '{"name":"Pond"}' });
  expect(result).toMatchObject(refusal('Input not a JSON Array'));
});

errand('imports a flow', async ({ call, app }) => {
  const exported = [
    { id: 'pond', type: 'tab', label: 'Pond' },
    { id: 'fish', type: 'comment', z: 'pond', name: 'Feed the fish', x: 150, y: 60 },
  ];
  await changeAndDeploy(call, 'import_flow', { json: JSON.stringify(exported) });
  expect([nodeOf(app, 'pond'), ...nodesOf(app, 'pond')]).toMatchObject(exported);
});

errand('adds a flow', async ({ call, app }) => {
  const before = flowsOf(app);
  await changeAndDeploy(call, 'add_flow', { name: 'Orchard' });
  expect(flowsOf(app)).toEqual([...before, { name: 'Orchard' }]);
});

errand('edits one setting of a node and keeps the rest', async ({ call, app }) => {
  const before = nodeOf(app, 'vent');
  expect(await call('open_flow', { flow: 'Greenhouse' })).toMatchObject(OK);
  await changeAndDeploy(call, 'edit_inject', { node: before.name, payload: 'half open' });
  expect(nodeOf(app, 'vent')).toEqual({ ...before, payload: 'half open' });
});

errand('injects a message, and reads it from the socket', async ({ call, app }) => {
  expect(await call('inject', { node: 'Water the beds' })).toMatchObject({
    ok: true,
    items: [{ node: 'node: Watering log', payload: '"watering"' }],
  });
  expect(await app.globalValue('order')).toBe('watering');
});

errand('deletes a node', async ({ call, app }) => {
  expect(await call('open_flow', { flow: 'Drafts' })).toMatchObject(OK);
  await changeAndDeploy(call, 'delete_node', { node: 'Rain gauge' });
  expect(sortedIds(nodesOf(app, 'drafts'))).toEqual(['idea-2', 'idea-3']);
});

errand('deletes all the nodes of a flow at once', async ({ call, app }) => {
  const others = app.deployed().filter(({ z }) => z !== 'drafts');
  await changeAndDeploy(call, 'clear_flow');
  expect(sortedIds(app.deployed())).toEqual(sortedIds(others));
});

errand('deletes a flow', async ({ call, app }) => {
  const others = flowsOf(app).filter(({ name }) => name !== 'Drafts');
  await changeAndDeploy(call, 'delete_flow', { flow: 'Drafts' });
  expect(flowsOf(app)).toEqual(others);
});

errand('reads the flows straight after a load', async ({ call, app }) => {
  expect(await call('reload_flows')).toMatchObject({ ok: true, items: flowsOf(app) });
});

errand('signs out', async ({ call, app }) => {
  expect(await call('sign_out')).toMatchObject(OK);
  expect(app.sessions()).toEqual([]);
});

errand('fails to read the flows when signed out', async ({ call }) => {
  // The page loads as ever. Its request for the settings gets a 401, and it shows the sign-in dialog.
  expect(await call('reload_flows')).toMatchObject({ ok: false });
});
