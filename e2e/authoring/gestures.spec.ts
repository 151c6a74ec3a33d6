import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../panel/panel';
import { expect, SLOW, test, type } from './site';

/** A list of charts. What the page is asked to do goes into `done`. */
const charts = (script, more = '') => `<ul aria-label="Charts">
  ${['Skye', 'Mull', 'Jura'].map((name) => `<li style="height: 40px"><b class="title">${name}</b></li>`).join('')}</ul>
  ${more}<p role="status"></p>
  <script>
    done = [];
    const list = document.querySelector('ul');
    const note = (text) => (document.querySelector('p').textContent = 'Done ' + done.push(text));
    function showMenu(x, y, onClick) {
      const menu = document.body.appendChild(document.createElement('div'));
      menu.role = 'menu';
      menu.style = 'position: fixed; left: ' + x + 'px; top: ' + y + 'px';
      menu.innerHTML = '<div role="menuitem">Open</div><div role="menuitem">Archive</div>';
      menu.onclick = ({ target }) => (menu.remove(), onClick(target.textContent));
    }
    ${script}
  </script>`;
const done = (page) => page.evaluate(() => window.done);
const firstSteps = ({ steps }) => steps.filter((step) => !step.wait_for);
const CHART = 'Chart[title="{{title}}"]';

test('a double click is one step', SLOW, async ({ open, page }) => {
  const ui = await open(charts(`list.ondblclick = ({ target }) => note(target.textContent)`));
  await ui.record(() => page.getByText('Skye').dblclick());
  const [tool] = await ui.keep();
  expect(firstSteps(tool)).toMatchObject([{ click: { count: 2 } }]);
  expect(await ui.call(tool.name, { title: 'Jura' })).toEqual({ ok: true });
  expect(await done(page)).toEqual(['Skye', 'Jura']);
});

test("a right click opens a row's menu", SLOW, async ({ open, page }) => {
  const ui = await open(
    charts(`list.oncontextmenu = (event) => {
    event.preventDefault();
    showMenu(event.x, event.y, (command) => note(command + ' ' + event.target.textContent));
  }`),
  );
  await ui.record(async () => {
    await page.getByText('Skye').click({ button: 'right' });
    await page.getByText('Archive').click();
  });
  await ui.keep();
  expect(await ui.call('archive_chart', { title: 'Mull' })).toEqual({ ok: true });
  expect(await done(page)).toEqual(['Archive Skye', 'Archive Mull']);
});

test('a menu that a script opens under the pointer gets a hover', SLOW, async ({ open, page }) => {
  const script = `tools.onmouseenter = () => showMenu(tools.offsetLeft, tools.offsetTop + tools.offsetHeight, note)`;
  const ui = await open(charts(script, '<button id="tools">Tools</button>'));
  await ui.record(async () => {
    await page.getByText('Tools').hover();
    await page.getByText('Archive').click();
  });
  const [tool] = await ui.keep();
  expect(firstSteps(tool).flatMap(Object.keys)).toEqual(['hover', 'click']);
  await page.reload();
  expect(await ui.call(tool.name)).toEqual({ ok: true });
  expect(await done(page)).toEqual(['Archive']);
});

const DRAGS = {
  HTML: `for (const row of list.children) row.draggable = true;
    list.ondragstart = ({ target }) => (window.held = target);
    list.ondragover = (event) => event.preventDefault();
    list.ondrop = ({ target }) => (target.closest('li').after(held), note(held.textContent));`,
  pointer: `list.style.userSelect = 'none';
    list.onpointerdown = ({ target }) => (window.held = target.closest('li'));
    list.onpointermove = ({ target, buttons }) => buttons && target.closest('li') !== held && target.closest('li').after(held);
    list.onpointerup = () => note(held.textContent);`,
};

for (const [kind, script] of Object.entries(DRAGS)) {
  test(`a drag by ${kind} events names both rows`, SLOW, async ({ open, page }) => {
    const ui = await open(charts(script));
    const row = (name) => page.getByRole('listitem').filter({ hasText: name });
    await ui.record(() => row('Skye').dragTo(row('Jura'), { steps: 8 }));
    const [tool] = await ui.keep();
    expect(firstSteps(tool)).toEqual([{ drag: { query: CHART, to: 'Chart[title="{{to_title}}"]' } }]);
    expect(await ui.call('move_chart', { title: 'Mull', to_title: 'Jura' })).toEqual({ ok: true });
    await expect(page.getByRole('listitem')).toHaveText(['Jura', 'Mull', 'Skye']);
  });
}

test('a file that is chosen through a button is a param', SLOW, async ({ open, page }) => {
  const html = '<input type="file" id="scan" hidden><button onclick="scan.click()">Attach</button>';
  const ui = await open(charts(`scan.onchange = async () => note(await scan.files[0].text())`, html));
  await ui.record(async () => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Attach').click()]);
    await chooser.setFiles(join(writeFiles('scans', { 'a.txt': 'first' }), 'a.txt'));
    await page.getByText('Done 1').waitFor();
  });
  const [tool] = await ui.keep();
  expect(firstSteps(tool).flatMap(Object.keys)).toEqual(['upload']);
  expect(await ui.call('upload_scan', { scan: { name: 'b.txt', text: 'second' } })).toEqual({ ok: true });
  expect(await done(page)).toEqual(['first', 'second']);
});

test('a tool returns the file that its form downloads', SLOW, async ({ open, page }) => {
  const ui = await open({
    '/': '<form action="/tides"><label>Port <input name="port"></label><button>Export</button></form>',
    '/tides': ({ url }, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment; filename=tides.txt' }).end(url),
  });
  await ui.startRecording();
  await type(page.getByLabel('Port'), 'Oban');
  await page.getByText('Export').click();
  await expect(ui.recorded.last()).toContainText('download');
  await ui.button('Stop').click();
  await ui.button('Keep').waitFor();
  await ui.keep();
  const { data } = await ui.call('export', { port: 'Wick' });
  expect(readFileSync(data.path, 'utf8')).toBe('/tides?port=Wick');
});

const popupSite = (onAdd) => ({
  '/': charts(
    'window.report = note',
    `<a href="/new" target="_blank" rel="opener">New chart</a><button onclick="note('print')">Print</button>`,
  ),
  '/new': `<label>Name <input id="chart"></label><button onclick="opener.report(chart.value); ${onAdd}">Add</button>`,
});

/** Adds a chart in the pop-up, does `leave`, and then prints in the opener. */
async function addAndPrint(ui, page, leave) {
  const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('New chart').click()]);
  await type(popup.getByLabel('Name'), 'Islay');
  await expect(ui.recorded).toHaveCount(2);
  await popup
    .getByText('Add')
    .click({ noWaitAfter: true })
    .catch(() => {});
  await expect(ui.recorded).toHaveCount(3);
  await leave(popup);
  await page.getByText('Print').click();
  await expect(ui.recorded).toHaveCount(4);
}

test('a recording follows the person into a pop-up and back', SLOW, async ({ open, page }) => {
  const ui = await open(popupSite('window.close()'));
  await ui.record(() => addAndPrint(ui, page, (popup) => expect.poll(() => popup.isClosed()).toBe(true)));
  const [tool, ...others] = await ui.keep();
  expect([tool.steps[0].click.opens, others]).toEqual(['tab', []]);
  expect(await ui.call(tool.name, { name: 'Arran' })).toMatchObject({ ok: true });
  expect(await done(page)).toEqual(['Islay', 'print', 'Arran', 'print']);
});

const LEAVINGS = { 'stays open': () => {}, 'the person has closed': (popup) => popup.close() };

for (const [title, leave] of Object.entries(LEAVINGS)) {
  test(`a step in the opener of a pop-up that ${title} cannot be kept`, SLOW, async ({ open, page }) => {
    const ui = await open(popupSite("document.body.append('Done')"));
    await ui.record(() => addAndPrint(ui, page, leave));
    await expect(ui.recorded.last()).toContainText('outside a pop-up that the page had not closed');
    await expect(ui.button('Keep')).toBeDisabled();
    await expect(ui.button('Try it')).toBeDisabled();
    await ui.button('Remove click Print').click();
    const [tool] = await ui.keep();
    expect(await ui.call(tool.name, { name: 'Arran' })).toMatchObject({ ok: true });
    expect(await done(page)).toEqual(['Islay', 'print', 'Arran']);
  });
}
