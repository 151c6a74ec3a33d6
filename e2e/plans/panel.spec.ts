import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import tasks from '../../examples/tasks/server.js';
import { openBuild } from '../authoring/build';
import { copyExample, writeFiles } from '../panel/panel';
import { expect, test } from '../panel/shared-devtools';
import { editorOf, expectAccessibleInBothThemes, showPane } from '../source/support';
import { callTool, toolNames } from '../support/agent';
import { clubFiles, createClub, PASSWORD, SIGN_IN } from './club';
import { changedFlights } from './flights';

async function open({ extension, page }, origin, folder) {
  await page.goto(origin);
  const ui = await openBuild(extension, page);
  await ui.button('Choose a folder').waitFor();
  await ui.drop(folder);
  await ui.button('Enable on this site').first().click();
  await expect(ui.offered.first()).toBeVisible();
  const plan = ui.view.getByRole('region', { name: 'Plan' });
  return {
    ...ui,
    plan,
    review: ui.panel.getByRole('dialog', { name: 'Save as test' }),
    states: () =>
      plan
        .getByRole('listitem')
        .getByRole('img')
        .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel)),
    tally: ui.view.getByRole('status', { name: 'Results' }),
    select: (name) => ui.view.getByRole('option', { name }).click(),
    async showPlans() {
      await ui.show('Journeys');
      await showPane(ui.panel, 'Plans');
    },
  };
}

test('runs are saved as a plan, which passes, fails after an edit, and travels in the zip', async ({
  extension,
  page,
  serve,
}) => {
  const ui = await open({ extension, page }, await serve(tasks), copyExample('tasks'));
  await callTool(page, 'list_tasks');
  await callTool(page, 'add_task', { title: 'Feed the cat' });
  await callTool(page, 'list_tasks');
  await ui.show('Runs');
  await expect(ui.view.getByRole('listbox').getByRole('option')).toHaveCount(3);
  await ui.view.getByRole('option', { name: 'add_task' }).click({ modifiers: ['Shift'] });
  await ui.button('Save as test').click();
  await ui.review.getByLabel('Name').fill('The cat is fed');
  await ui.review.getByLabel('Make “Feed the cat” unique').check();
  await ui.review.getByLabel('skipped is false').check();
  await ui.review.getByLabel('value is').uncheck();
  await expectAccessibleInBothThemes(ui.panel);
  await ui.button('Save').click();

  await expect(ui.plan.getByRole('heading')).toHaveText('The cat is fed');
  const path = '.sightkick/plans/the-cat-is-fed.plan.json';
  const title = 'Feed the cat {{unique}}';
  expect(JSON.parse((await ui.files())[path]).steps).toEqual([
    { tool: 'add_task', params: { title }, expect: { skipped: false } },
    { tool: 'list_tasks', expect: { list: { contains: { title } } } },
  ]);
  await ui.button('Run all').click();
  await expect(ui.tally).toHaveText('3 passed');
  await expect(page.getByText(/^Feed the cat [a-z]{9}$/)).toHaveCount(1);

  await ui.button('Edit the plan').click();
  const editor = editorOf(ui.panel);
  await editor.replace('skipped', 'skiped');
  await expect(ui.plan.getByRole('list', { name: 'Problems' })).toContainText('did you mean “skipped”?');
  await expect(ui.button('Run')).toBeDisabled();
  expect(await toolNames(page)).toContain('add_task');
  await editor.replace('skiped": false', 'skipped": true');
  await ui.button('Run').click();
  await expect.poll(ui.states).toEqual(['Failed', 'Not run']);
  await expect(ui.plan.getByRole('alert')).toContainText(/Expectedskipped is true line \d+Gotfalse/);
  await expectAccessibleInBothThemes(ui.panel);

  await ui.show('Source');
  const before = await ui.files();
  const [download] = await Promise.all([
    ui.devtools.waitForEvent('download'),
    ui.button('Export zip').click(),
  ]);
  const zip = join(writeFiles('zip', {}), 'tasks.zip');
  await download.saveAs(zip);
  expect(Object.keys(unzipSync(readFileSync(zip)))).toContain(`tasks/${path}`);
  await extension.commands.removeLayer((await extension.commands.readLibrary()).layers[0].id);
  await ui.view.getByText('No layer to edit').waitFor();
  await ui.drop(zip);
  await expect(ui.view.getByRole('listbox', { name: 'Files' })).toBeVisible();
  expect(await ui.files()).toEqual(before);
});

test('a step that the markup has broken leads to Pick again, and then passes @slow', async ({
  extension,
  page,
  serve,
}) => {
  const origin = await serve(changedFlights('data-testid="flight"', 'data-testid="flight-card"'));
  const ui = await open({ extension, page }, origin, copyExample('flights'));
  await ui.showPlans();
  await ui.select('A search finds flights');
  await ui.button('Run').click();
  await expect(ui.plan.getByRole('alert')).toContainText('Flight no longer matches anything.');
  await ui.pick(page.getByTestId('flight-card').first().locator('.duration'), 'Pick again');
  await ui.view.getByRole('heading', { name: 'Flight', exact: true }).waitFor();
  await ui.show('Journeys');
  await ui.button('Run all').click();
  await expect(ui.tally).toHaveText('3 passed', { timeout: 45_000 });
});

test('a secret is asked for and kept nowhere, and broken or foreign plans stop nothing @slow', async ({
  extension,
  page,
  serve,
}) => {
  const origin = await serve(createClub());
  const greeted = {
    before: 'sign-in',
    steps: [{ open: '/' }, { tool: 'greeting', expect: { value: { absent: true } } }, { open: '/gone' }],
  };
  const folder = writeFiles('club', {
    ...clubFiles(origin, { 'sign-in': SIGN_IN, greeted, broken: '{' }),
    'plans/terraform.plan.json': '{ "format_version": "1.2" }',
    'plans/binary.plan.json': Buffer.from([0xff]),
  });
  const ui = await open({ extension, page }, origin, folder);
  await ui.showPlans();
  await expect(ui.view.getByRole('listbox').getByRole('option')).toHaveText(['broken', 'greeted', 'sign-in']);
  await ui.select('greeted');
  await ui.button('Run').click();
  await ui.panel.getByRole('dialog').getByLabel('password').fill(PASSWORD);
  await ui.panel.getByRole('dialog').getByLabel('password').press('Enter');
  await expect.poll(ui.states).toEqual(['Passed', 'Passed', 'Passed', 'Failed']);

  await ui.show('Runs');
  await ui.select('sign_in');
  await ui.button('Save as test').click();
  await ui.button('Save').click();
  await expect(ui.plan.getByRole('heading')).toHaveText('sign_in');
  expect((await ui.files())['.sightkick/plans/sign-in-2.plan.json']).toContain('"{{secret.password}}"');
  const stored = await ui.panel.evaluate(async () =>
    JSON.stringify([
      await chrome.storage.local.get(),
      await chrome.storage.session.get(),
      localStorage,
      document.body.innerHTML,
    ]),
  );
  expect(stored).not.toContain('c0rrect');
});

test('a finished walk is saved as a plan @slow', async ({ extension, page, serve }) => {
  const ui = await open({ extension, page }, await serve(tasks), copyExample('tasks'));
  await ui.show('Journeys');
  await ui.button('Walk add_and_review').click();
  await showPane(ui.panel, 'Brisk');
  await ui.run({ title: 'Walk the dog' });
  await ui.button('Next: list_tasks').click();
  await ui.run();
  await ui.button('Finish the walk').click();
  await ui.button('Save as test').click();
  await ui.button('Save').click();
  await expect(ui.plan.getByRole('heading')).toHaveText('add_and_review');
  await ui.button('Run').click();
  await expect.poll(ui.states).toEqual(['Passed', 'Passed']);
});
