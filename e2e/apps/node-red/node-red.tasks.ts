import { expect, OK, refusal, tasksOn, type } from '../support/tasks';
import { nodeRed } from './app';

const task = tasksOn(nodeRed);

const node = (page, name) => page.locator('.red-ui-flow-node-group', { hasText: name });
const tab = (page, name) => page.locator('#red-ui-workspace-tabs').getByText(name);
const nodeOf = (app, nodeId) => app.deployed().find(({ id }) => id === nodeId);

async function deploy(page) {
  await page.locator('#red-ui-header-button-deploy').click();
  await page.getByText('Successfully deployed').last().waitFor();
}

/** Opens the editor afresh, with no message left from an earlier task. */
async function openFlow({ page, visit }, name) {
  await visit('/');
  await tab(page, name).click();
}

task('signs in', 'login(username, password)', async ({ page, record, app }) => {
  const [signIn] = await record(async () => {
    await type(page.locator('#node-dialog-login-username'), 'operator');
    await type(page.locator('#node-dialog-login-password'), 'keep-it-flowing');
    await page.locator('#node-dialog-login-submit').click();
    await tab(page, 'Boiler').waitFor();
  });
  await page.locator('#red-ui-header-button-user').click();
  await page.locator('#usermenu-item-logout').click();
  await page.locator('#node-dialog-login-username').waitFor();
  expect(await signIn('visitor', 'a-guess')).toMatchObject(refusal('Login failed'));
  expect(app.sessions()).toEqual([]);
  expect(await signIn('operator', 'keep-it-flowing')).toMatchObject(OK);
  expect(app.sessions()).toHaveLength(1);
});

task('lists the flows', 'list_tabs()', async ({ page, pick, app }) => {
  await tab(page, 'Boiler').waitFor();
  const list = await pick(tab(page, 'Boiler'));
  const flows = app.deployed().filter(({ type }) => type === 'tab');
  const { items } = await list();
  expect(items.map((item) => Object.values(item)[0])).toEqual(flows.map(({ label }) => label));
});

task('injects a message', 'press_flow_node(flow_node)', async ({ page, record, visit, app }) => {
  await openFlow({ page, visit }, 'Greenhouse');
  const [inject] = await record(async () => {
    await node(page, 'Open the vents').locator('.red-ui-flow-node-button-button').click();
    await page.getByText('Successfully injected').waitFor();
  });
  expect(await inject('Water the beds')).toMatchObject(OK);
  await expect.poll(() => app.globalValue('order')).toBe('watering');
});

task('renames a node', 'edit_flow_node(flow_node, name)', async ({ page, record, visit, app }) => {
  await openFlow({ page, visit }, 'Greenhouse');
  const [rename] = await record(async () => {
    await node(page, 'Vent log').dblclick();
    await type(page.locator('#node-input-name'), 'Air log');
    await page.locator('#node-dialog-ok').click();
    await page.locator('.red-ui-tray').waitFor({ state: 'detached' });
    await deploy(page);
  });
  expect(await rename('Watering log', 'Water log')).toMatchObject(OK);
  expect([nodeOf(app, 'vent-log').name, nodeOf(app, 'water-log').name]).toEqual(['Air log', 'Water log']);
});

task('deletes a node', 'delete_flow_node(flow_node)', async ({ page, record, visit, app }) => {
  await openFlow({ page, visit }, 'Drafts');
  const [remove] = await record(async () => {
    await node(page, 'Rain gauge').click();
    await page.keyboard.press('Delete');
    await deploy(page);
  });
  expect(await remove('Night lights')).toMatchObject(OK);
  expect(app.deployed().filter(({ z }) => z === 'drafts')).toMatchObject([{ name: 'Frost alarm' }]);
});
