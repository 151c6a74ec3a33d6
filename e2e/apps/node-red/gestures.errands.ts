import { errandsOn, expect } from '../support/errands';
import { nodeRed } from './app';

const errand = errandsOn(nodeRed);

const OK = { ok: true };
const nodeOf = (app, nodeId) => app.deployed().find(({ id }) => id === nodeId);

async function callAll(call, ...calls) {
  for (const [tool, args] of calls) expect(await call(tool, args)).toMatchObject(OK);
}

errand('signs in', ({ call }) =>
  callAll(call, ['sign_in', { username: 'operator', password: 'keep-it-flowing' }]),
);

// It comes first, since the notice of a deploy covers the tabs for five seconds.
errand('drags a tab', async ({ call, app }) => {
  await callAll(call, ['move_flow', { flow: 'Greenhouse', other: 'Boiler' }], ['deploy']);
  const tabs = app.deployed().filter(({ type }) => type === 'tab');
  expect(tabs.map(({ id }) => id)).toEqual(['drafts', 'boiler', 'greenhouse']);
});

errand('opens a node with a double click', async ({ call, app }) => {
  await callAll(call, ['rename_node', { node: 'Vent log', name: 'Air log' }], ['deploy']);
  expect(nodeOf(app, 'vent-log')).toMatchObject({ name: 'Air log', x: expect.closeTo(410, -2), y: 180 });
});

errand('drags a node from the palette', async ({ call, app }) => {
  await callAll(call, ['add_node', { type: 'comment' }], ['deploy']);
  expect(app.deployed().filter(({ type, z }) => type === 'comment' && z === 'greenhouse')).toHaveLength(1);
});

errand('goes through a submenu that opens on hover', async ({ call, app }) => {
  await callAll(call, ['rename_flow', { name: 'Glasshouse' }], ['deploy']);
  expect(nodeOf(app, 'greenhouse').label).toBe('Glasshouse');
});

errand('cuts a node with a right click', async ({ call, app }) => {
  await callAll(call, ['cut_node', { node: 'Air log' }], ['deploy']);
  expect(nodeOf(app, 'vent-log')).toBeUndefined();
});
