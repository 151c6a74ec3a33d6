import { expect, SLOW, test, type } from './site';

/** A table of boats, whose last cell holds each one's commands. What is pressed goes into `done`. */
const fleet = (commands) => `<h1>Boats</h1><table><thead><tr><th>Name<th></thead>
  ${Object.entries(commands)
    .map(([name, html]) => `<tr><td>${name}<td>${html}`)
    .join('')}</table><p id="count"></p>
  <style>button { min-width: 24px; height: 24px }</style>
  <script>
    done = [];
    function note(control, deed) {
      count.textContent = done.push(deed + ' ' + control.closest('tr').cells[0].textContent);
    }
  </script>`;
const rowOf = (page, name) => page.getByRole('row', { name });
const done = (page) => page.evaluate(() => window.done);

test('a command is refused in a row that has another in its place', SLOW, async ({ open, page }) => {
  const toggle = (word) => `<button class="toggle" onclick="note(this, '${word}')">${word}</button>`;
  const ui = await open(
    fleet({ Petrel: toggle('Moor'), Tern: toggle('Launch'), Gull: toggle('Moor'), Skua: toggle('Salvage') }),
  );
  await ui.record(() => rowOf(page, 'Petrel').getByRole('button').click());
  await ui.keep();
  expect(await ui.call('moor_boat', { name: 'Tern' })).toMatchObject({
    ok: false,
    message: expect.stringContaining('"Launch"'),
  });
  expect(await ui.call('moor_boat', { name: 'Gull' })).toEqual({ ok: true });
  expect(await done(page)).toEqual(['Moor Petrel', 'Moor Gull']);
});

test('a button with no caption is known by its icon', async ({ open, page }) => {
  const icons = (...names) =>
    names
      .map((name) => `<button onclick="note(this, '${name}')"><i class="fa fa-${name}"></i></button>`)
      .join('');
  const ui = await open(fleet({ Petrel: icons('pen', 'print', 'trash'), Tern: icons('print', 'trash') }));
  await ui.record(() => rowOf(page, 'Petrel').getByRole('button').nth(1).click());
  await ui.keep();
  expect(await ui.call('print_boat', { name: 'Tern' })).toEqual({ ok: true });
  expect(await done(page)).toEqual(['print Petrel', 'print Tern']);
});

test('position alone picks no command', SLOW, async ({ open, page }) => {
  const blanks = '<button></button><button></button>';
  const ui = await open(fleet({ Petrel: blanks, Tern: blanks }));
  await ui.record(() => rowOf(page, 'Petrel').getByRole('button').last().click());
  await expect(ui.recorded).toHaveText([/only its position/]);
  await expect(ui.button('Keep')).toBeDisabled();
});

const link = (word) => `<a style="cursor: pointer" onclick="note(this, '${word}')">${word}</a>`;
const MENUS = {
  'a list that unfolds': `<button onclick="nextSibling.hidden ^= 1">More</button><ul class="dropdown-menu" hidden><li>${link('Repair')}<li>${link('Scrap')}</ul>`,
  "a library's row of links": `<div class="el-space"><div class="el-space__item">${link('Repair')}</div><div class="el-space__item">${link('Scrap')}</div></div>`,
};

for (const [title, menu] of Object.entries(MENUS)) {
  test(`a command in ${title} is named as a person would`, SLOW, async ({ open, page }) => {
    const ui = await open(fleet({ Petrel: menu, Tern: menu }));
    await ui.record(async () => {
      for (const opener of await rowOf(page, 'Petrel').getByRole('button').all()) await opener.click();
      await rowOf(page, 'Petrel').getByText('Scrap').click();
    });
    expect(await ui.keep()).toMatchObject([{ name: 'scrap_boat', params: [{ name: 'name' }] }]);
    expect(await ui.call('scrap_boat', { name: 'Tern' })).toEqual({ ok: true });
    expect(await done(page)).toEqual(['Scrap Petrel', 'Scrap Tern']);
  });
}

const NAMINGS = {
  'a long heading': ['/', '<h2>Manage all ferries (2)</h2>'],
  "its heading, and not a side bar's": [
    '/',
    '<h1>Ferries</h1><aside style="float: right"><h3>Filters</h3></aside>',
  ],
  "the window's title": ['/', '<title>Ferries | Harbour office</title>'],
  "a file's name": ['/ferries.html', ''],
  "a hash router's path": ['/#/ferries', ''],
};

for (const [title, [path, head]] of Object.entries(NAMINGS)) {
  test(`a row is named from ${title}`, SLOW, async ({ open, page }) => {
    const html = fleet({ Petrel: link('Sell'), Tern: link('Sell') }).replace('<h1>Boats</h1>', head);
    const ui = await open(html, path);
    await ui.record(() => rowOf(page, 'Petrel').getByText('Sell').click());
    expect(await ui.keep()).toMatchObject([{ name: 'sell_ferry', params: [{ name: 'name' }] }]);
  });
}

test('fields and buttons are named by their labels, whatever their ids', SLOW, async ({ open, page }) => {
  const ui = await open(`<label>Skipper or owner of the boat <input id="usr"></label>
    <label for="txt" hidden>Remarks</label><textarea id="txt"></textarea>
    <button onclick="textContent = 'Launch'">Next</button>`);
  await ui.record(async () => {
    await type(page.locator('#usr'), 'Ines');
    await type(page.locator('#txt'), 'Leaks');
    await page.getByText('Next').click();
    await page.getByText('Launch').click();
  });
  const [{ params, steps }] = await ui.keep();
  expect(params).toMatchObject([{ name: 'skipper' }, { name: 'remarks' }]);
  expect(steps.flatMap(({ click }) => click?.query ?? [])).toEqual([
    'Button[label="Next"]',
    'Button[label="Launch"]',
  ]);
});

test('a command that names its row is known by its verb', SLOW, async ({ open, page }) => {
  const buttons = (name, ...verbs) =>
    verbs.map((verb) => `<button onclick="note(this, '${verb}')">${verb} ${name}</button>`).join('');
  const ui = await open(
    fleet({ Petrel: buttons('Petrel', 'Moor', 'Sell'), Tern: buttons('Tern', 'Sell', 'Scrap') }),
  );
  await ui.record(() => page.getByText('Sell Petrel').click());
  await ui.keep();
  expect(await ui.call('sell_boat', { name: 'Tern' })).toEqual({ ok: true });
  expect(await done(page)).toEqual(['Sell Petrel', 'Sell Tern']);
});

test('rows that share a key are a difference', SLOW, async ({ open, page }) => {
  const ui = await open(fleet({ Petrel: link('Sell'), Tern: link('Sell'), ' Tern': link('Sell') }));
  await ui.record(() => rowOf(page, 'Petrel').getByText('Sell').click());
  await expect(ui.tested.first()).toHaveText(
    'Several rows have the name “Tern”, so a call for that is refused.',
  );
});
