import { callTool } from '../support/agent';
import { expect, test } from '../support/test';
import { openBuild, type } from './build';

const FILES = `<!doctype html>
  <note-box></note-box>
  <iframe srcdoc="<input aria-label='Tag' oninput='parent.state.tag = value'>"></iframe>
  <ul aria-label="Files"></ul>
  <script>
    state = {};
    const root = document.querySelector('note-box').attachShadow({ mode: 'closed' });
    root.innerHTML = '<textarea aria-label="Note"></textarea>';
    root.firstChild.oninput = ({ target }) => (state.note = target.value);

    const list = document.querySelector('ul');
    list.innerHTML = Array.from({ length: 2000 }, (_, i) =>
      '<li data-testid="file-' + i + '"><b class="name">report-' + i + '.txt</b> <button aria-haspopup="menu">More</button></li>').join('');
    list.onclick = ({ target }) => {
      const menu = document.body.appendChild(document.createElement('div'));
      menu.role = 'menu';
      menu.style = 'position: fixed; top: 0; right: 0';
      menu.innerHTML = '<p role="menuitem">Rename</p><p role="menuitem">Delete</p>';
      menu.lastChild.onclick = () => {
        menu.remove();
        if (confirm('Sure?')) target.closest('li').remove();
      };
    };
  </script>`;

test("recording reaches a closed shadow root, a frame, a row's menu and a native dialog", async ({
  extension,
  page,
  serve,
}) => {
  await page.goto(await serve({ '*': FILES }));
  const ui = await openBuild(extension, page);
  await ui.newLayer();
  const file = (number) => page.getByTestId(`file-${number}`);

  page.once('dialog', (dialog) => dialog.accept());
  await ui.record(async () => {
    await type(page.locator('note-box'), 'Out of date');
    await type(page.frameLocator('iframe').getByLabel('Tag'), 'old');
    await file(700).getByRole('button').click();
    await page.getByRole('menuitem', { name: 'Delete' }).click();
    await expect(file(700)).toHaveCount(0);
  });
  const [tool] = await ui.keep();
  expect(tool.steps.slice(2)).toEqual([
    { click: { query: 'File[name="{{file_name}}"] MoreButton[label="More"]' } },
    { click: { query: 'MenuItem[label="Delete"]', dialog: 'accept' } },
    { wait_for: { query: 'File[name="{{file_name}}"]', state: 'gone' } },
  ]);

  await page.reload();
  const args = { note: 'Two\nlines', tag: 'new', file_name: 'report-1500.txt' };
  expect(await callTool(page, 'delete_file', args)).toEqual({ ok: true });
  expect(await page.evaluate(() => window.state)).toEqual({ note: 'Two\nlines', tag: 'new' });
  await expect(file(1500)).toHaveCount(0);
  await expect(page.locator('li')).toHaveCount(1999);
});

const job = (number) => `<tr class="entry"><td class="name">Job ${number}</td>
  <td><button onclick="closest('tr').nextSibling.hidden = false">Open</button></td></tr><tr hidden><td><pre class="output">Done</pre></td></tr>`;

test('what a click shows in the middle of a long table is waited for', async ({ extension, page, serve }) => {
  await page.goto(
    await serve({ '*': `<table>${Array.from({ length: 300 }, (_, i) => job(i)).join('')}</table>` }),
  );
  const ui = await openBuild(extension, page);
  await ui.newLayer();
  await ui.record(() => page.locator('button').nth(150).click());
  const [tool] = await ui.keep();
  expect(tool.steps.at(-1)).toEqual({ wait_for: { query: 'Output' } });
});

test(
  'an action that needs text in a prompt is left out',
  { tag: '@slow' },
  async ({ extension, page, serve }) => {
    await page.goto(
      await serve({
        '*': `<input aria-label="Note"><button onclick="document.title = prompt('Name?', 'Old')">Rename</button>`,
      }),
    );
    const ui = await openBuild(extension, page);
    await ui.newLayer();
    page.once('dialog', (dialog) => dialog.accept('New'));
    await ui.record(async () => {
      await type(page.getByLabel('Note'), 'x');
      await page.getByRole('button').click();
    });
    await expect(ui.panel.getByText('asks for text in a prompt cannot be replayed')).toBeVisible();
  },
);
