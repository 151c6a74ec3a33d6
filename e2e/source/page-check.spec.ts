import { callTool } from '../support/agent';
import { layerOf } from '../support/layer';
import {
  expect,
  expectAccessibleInBothThemes,
  openSourceView,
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

test('the page check tells what has rotted from what comes later', async ({ extension, page, serve }) => {
  const origin = await serve({ '/': PAGE });
  const id = await extension.enable(LAYER, origin);
  await page.goto(origin);
  await page.evaluate(() => {
    window.events = [];
    for (const type of ['click', 'input', 'focusin']) addEventListener(type, () => window.events.push(type));
  });
  const { panel } = await openSourceView(extension, page);
  const group = (name) => panel.getByRole('list', { name }).getByRole('listitem');
  await showPane(panel, 'Page check');
  await panel.getByRole('button', { name: 'Check this page' }).click();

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
  await group('Matches nothing').getByRole('button', { name: 'Save' }).click();
  await expect.poll(() => panel.evaluate(() => String(getSelection()))).toBe('Save');

  await test.step('a run that missed a later target shows that it has rotted', async () => {
    expect(await callTool(page, 'choose')).toMatchObject({ ok: false });
    await expect(async () => {
      await panel.getByRole('button', { name: 'Check this page' }).click();
      await expect(group('Matches nothing').last()).toContainText('also missing after step 1', {
        timeout: 500,
      });
    }).toPass();
  });

  await group('Reads empty').getByRole('button', { name: 'Pick again' }).click();
  await expect(panel.getByRole('tab', { name: 'Build' })).toHaveAttribute('aria-selected', 'true');

  await test.step('a layer that has only its IR is checked too', async () => {
    await extension.commands.saveLayer({ id, name: 'app', source: null });
    await showSource(panel);
    await panel.getByText('This layer was loaded as IR').waitFor();
    await panel.getByRole('button', { name: 'Check this page' }).click();
    await expect(panel.getByText('3 problems in 7 queries of 4 tools.')).toBeVisible();
  });
});
