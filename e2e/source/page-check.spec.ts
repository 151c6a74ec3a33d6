import { writeFiles } from '../panel/panel';
import { callTool, toolNames } from '../support/agent';
import { layerFromFolder, layerOf } from '../support/layer';
import {
  expect,
  expectAccessibleInBothThemes,
  openSourceView,
  openTasks,
  overlayBoxes,
  showPane,
  showSource,
  test,
} from './support';

const PAGE = `<!doctype html>
  <input id="name"> <button id="submit">Save</button> <button id="open" onclick="ariaExpanded = true">Menu</button>
  <ul>
    <li><b>One</b> <i>$1</i> <button>Edit</button> <button>Remove</button></li>
    <li><b>Two</b> <i>$2</i> <button>Edit</button> <button>Remove</button></li>
  </ul>`;

const text = (name) => ({ name, extract: { from: 'dom.text' } });
const from = (name, path) => ({ name, extract: { from: 'component', path } });
const LAYER = layerOf({
  views: [{ name: 'Elsewhere', route: '/elsewhere' }],
  components: {
    Name: '#name',
    Save: '#save',
    Open: '#open',
    Choice: '[role=menuitem]',
    Problem: '[role=alert]',
    Row: {
      selector: 'li',
      properties: [from('title', 'Title.text'), from('price', 'Price.text')],
      children: [
        { name: 'Title', selector: 'b', properties: [text('text')] },
        { name: 'Price', selector: '.price', properties: [text('text')] },
        { name: 'Action', selector: 'button' },
      ],
    },
  },
  tools: [
    {
      name: 'save',
      steps: [{ fill: { query: 'Name', value: 'x' } }, { click: { query: 'Save' } }],
      fail_on: { query: 'Problem' },
    },
    { name: 'choose', steps: [{ click: { query: 'Open' } }, { click: { query: 'Choice', timeout_ms: 50 } }] },
    {
      name: 'edit',
      params: [{ name: 'title' }],
      steps: [{ click: { query: 'Row[title="{{title}}"] Action' } }],
    },
    { name: 'list', returns: { list: { rows: 'Row', fields: { title: 'title', price: 'price' } } } },
    { name: 'not_here', ensure_view: 'Elsewhere', steps: [{ click: { query: 'Save' } }] },
  ],
});

async function check(panel) {
  await showPane(panel, 'Page check');
  await panel.getByRole('button', { name: 'Check this page' }).click();
  return (name) => panel.getByRole('list', { name }).getByRole('listitem');
}

async function checkRottenPage({ extension, page, serve }) {
  const origin = await serve({ '/': PAGE });
  const id = await extension.enable(LAYER, origin);
  await page.goto(origin);
  await page.evaluate(() => {
    window.events = [];
    for (const type of ['click', 'input', 'focusin']) addEventListener(type, () => window.events.push(type));
  });
  const { panel } = await openSourceView(extension, page);
  return { id, panel, group: await check(panel) };
}

/** Presses a finding's button, clicks in the page, and goes back to the check. Gives what Build said. */
async function pickAgain(panel, name, element) {
  await panel.getByTitle(`Point at ${name} in`).first().click();
  await panel.getByText(`Click what ${name} should match`).waitFor();
  await element.click({ force: true });
  const said = await panel.getByRole('region', { name: 'Repaired' }).textContent();
  await showSource(panel);
  return said;
}

test('the page check tells what has rotted from what comes later', async ({ extension, page, serve }) => {
  const { panel, group } = await checkRottenPage({ extension, page, serve });
  await expect(panel.getByText('3 problems in 7 queries of 4 tools.')).toBeVisible();
  await expect(group('Matches nothing')).toHaveText([/^Save save, step 2, click.*#save.*Pick again$/]);
  await expect(group('Ambiguous')).toHaveText([/2 elements match with title = "One"/]);
  await expect(group('Reads empty')).toHaveText([
    /price reads empty on all 2 matches\. Price matches nothing/,
  ]);
  await expect(group('Appears after an earlier step')).toHaveText([/^Choice.*after step 1 \(click\)/]);
  expect(await page.evaluate(() => window.events)).toEqual([]);
  await expectAccessibleInBothThemes(panel);

  await group('Reads empty').hover();
  await expect.poll(() => overlayBoxes(extension, page)).toHaveLength(2);
  await group('Matches nothing').getByRole('button', { name: 'Save', exact: true }).click();
  await expect.poll(() => panel.evaluate(() => String(getSelection()))).toBe('Save');
});

test('a run that missed a later target shows that it has rotted', async ({ extension, page, serve }) => {
  const { panel, group } = await checkRottenPage({ extension, page, serve });
  expect(await callTool(page, 'choose')).toMatchObject({ ok: false });
  await expect(async () => {
    await panel.getByRole('button', { name: 'Check this page' }).click();
    await expect(group('Matches nothing').last()).toContainText('also missing after step 1', {
      timeout: 500,
    });
  }).toPass();
});

test('a layer that has only its IR is checked too', async ({ extension, page, serve }) => {
  const { id, panel } = await checkRottenPage({ extension, page, serve });
  await extension.commands.saveLayer({ id, name: 'app', source: null });
  await panel.getByText('This layer was loaded as IR').waitFor();
  await panel.getByRole('button', { name: 'Check this page' }).click();
  await expect(panel.getByText('3 problems in 7 queries of 4 tools.')).toBeVisible();
});

test('the outermost broken component is named and repaired first', async ({
  extension,
  page,
  serve,
  app,
}) => {
  const { panel } = await openTasks({ extension, page, serve, app });
  await page.evaluate(() => {
    const form = document.querySelector('form');
    form.id = 'quick-add';
    for (const field of form.querySelectorAll('[name]')) field.name = `task_${field.name}`;
  });
  const missing = (await check(panel))('Matches nothing');
  await expect(missing.first()).toContainText(
    'NewTask (#new-task) matches nothing, and TitleField is inside it.',
  );
  await pickAgain(panel, 'NewTask', page.getByLabel('Title'));
  await expect(missing).toHaveText([/^TitleField(?!.*inside it)/, /^PriorityField(?!.*inside it)/]);
  await pickAgain(panel, 'TitleField', page.getByLabel('Title'));
  await expect(missing).toHaveText([/^PriorityField/]);
});

test('a shared component is checked and repaired on a tool’s second page, and still works on its first', async ({
  extension,
  page,
  serve,
}) => {
  const origin = await serve({
    '/': '<button class="go" onclick="location = `/review`">Go</button>',
    '/review': '<button class="send" onclick="textContent = `Sent`">Send</button>',
  });
  const files = {
    '.sightmap/app.yaml': `version: 1
definitions: [{ name: Submit, selector: .go }]
views:
  - { name: Start, route: /, components: [$ref: Submit] }
  - { name: Review, route: /review, components: [$ref: Submit] }`,
    '.sightkick/tools.yaml': `tools:
  - name: send
    ensure_view: Start
    steps: [click: { query: Submit }, wait_for: { view: Review }, click: { query: Submit }]`,
  };
  await extension.enable(layerFromFolder(writeFiles('shared', files)), origin);
  await page.goto(`${origin}/review`);
  const { panel } = await openSourceView(extension, page);
  await expect((await check(panel))('Matches nothing')).toHaveText([/^Submit send, step 3/]);
  expect(await pickAgain(panel, 'Submit', page.getByRole('button'))).toContain('also used in Review');
  await expect(panel.getByText('No problems in 1 query of 1 tool.')).toBeVisible();
  await page.goto(origin);
  await expect.poll(() => toolNames(page)).toEqual(['send']);
  expect(await extension.call(page, 'send')).toMatchObject({ ok: true });
  await expect(page.getByRole('button')).toHaveText('Sent');
});
