import { expectAccessible } from '../panel/axe';
import { toolNames } from '../support/agent';
import { expect, SLOW, test } from './site';

const tableOf = (head, ...rows) =>
  `<table class="table"><thead>${head}</thead><tbody>${rows.map((row) => `<tr>${row}`).join('')}</tbody></table>`;
const icon = (alt) => `<img alt="${alt}" width=9 height=9 src="data:image/gif;base64,R0lGODlhAQABAAAAACw=">`;
const unseen = (text) =>
  `<span style="position: absolute; width: 1px; height: 1px; overflow: hidden">${text}</span>`;
const MONTHS = Array.from({ length: 24 }, (_, at) => `m${at + 1}`);
const cells = (tag, texts) => texts.map((text) => `<${tag}>${text}`).join('');
const gridRow = (role, ...texts) =>
  `<div role=row>${texts.map((text) => `<span role=${role} class="ag-cell">${text}</span>`).join('')}</div>`;

/** By title: a page, and the list that a click on "Petrel" must give. */
const TABLES = {
  'every one of many columns': [
    tableOf(cells('th', ['Boat', ...MONTHS]), cells('td', ['Petrel', ...MONTHS])),
    [{ boat: 'Petrel', ...Object.fromEntries(MONTHS.map((month) => [month, month])) }],
  ],
  'a constant column, under headers in another script': [
    tableOf('<th>Σκάφος<th>Λιμάνι', '<td>Petrel<td>Ύδρα', '<td>Tern<td>Ύδρα'),
    [
      { σκάφος: 'Petrel', λιμάνι: 'Ύδρα' },
      { σκάφος: 'Tern', λιμάνι: 'Ύδρα' },
    ],
  ],
  'grouped headers': [
    tableOf(
      '<tr><th rowspan=2>Boat<th colspan=2>Out<th colspan=2>Back<tr><th>Day<th>Hour<th>Day<th>Hour',
      '<td>Petrel<td>Mon<td>8<td>Tue<td>17',
    ),
    [{ boat: 'Petrel', out_day: 'Mon', out_hour: '8', back_day: 'Tue', back_hour: '17' }],
  ],
  'cells that span rows': [
    tableOf('<th>Pier<th>Boat', '<td rowspan=2>North<td>Tern', '<td>Petrel', '<td>South<td>Gull'),
    [
      { pier: 'North', boat: 'Tern' },
      { pier: 'North', boat: 'Petrel' },
      { pier: 'South', boat: 'Gull' },
    ],
  ],
  'cells whose markup differs from row to row': [
    tableOf(
      '<th>Boat<th>Gear<th>Insured<th>Fee',
      `<td><a href="/petrel">Petrel</a><td><b class="chip">net</b><td>${icon('Yes')}<td class="paid">5`,
      `<td>Tern<td><b class="chip">net</b> <b class="chip">pots</b> <b class="chip">line</b><td>${icon('No')}<td><i class="owed">-3</i>`,
      `<td>Gull<td>none${unseen('No gear')}<td>✓<td>`,
    ),
    [
      { boat: 'Petrel', gear: 'net', insured: 'Yes', fee: '5' },
      { boat: 'Tern', gear: 'net pots line', insured: 'No', fee: '-3' },
      { boat: 'Gull', gear: 'none', insured: '✓', fee: '' },
    ],
  ],
  'fields, and no column of commands': [
    tableOf(
      '<th><th>Boat<th>Crew<th>Moored<th>Rig<th>Actions',
      '<td><input type=checkbox><td>Petrel<td><input value=3><td><input type=checkbox class=moored checked><td><select><option>Sloop<option value=k selected>Ketch</select><td><button>Sell</button>',
    ),
    [{ boat: 'Petrel', crew: '3', moored: 'true', rig: 'Ketch' }],
  ],
  'a cell without what is put out of sight in it': [
    tableOf(
      '<th>Boat',
      ...['Petrel', 'Tern'].map(
        (name) => `<td><b class="name">${name}</b><p style="position: relative; left: -9999em">Edit</p>`,
      ),
    ),
    [{ boat: 'Petrel' }, { boat: 'Tern' }],
  ],
  'one table of two': [
    tableOf('<th>Boat', '<td>Tern') + tableOf('<th>Boat', '<td>Petrel', '<td>Gull'),
    [{ boat: 'Petrel' }, { boat: 'Gull' }],
  ],
  'an ARIA grid, by its headers': [
    `<div role=grid><div>${gridRow('columnheader', 'Boat', 'Home port')}</div><div>${gridRow('gridcell', 'Petrel', 'Oban')}${gridRow('gridcell', 'Tern', 'Wick')}</div></div>`,
    [
      { boat: 'Petrel', home_port: 'Oban' },
      { boat: 'Tern', home_port: 'Wick' },
    ],
  ],
};

for (const [title, [html, items]] of Object.entries(TABLES)) {
  test(`a list has ${title}`, SLOW, async ({ open, page }) => {
    const ui = await open(html);
    await ui.pick(page.getByText('Petrel'));
    await expect(ui.tested).toHaveText([/^Tested on the page/]);
    expect(await ui.call(await ui.makeTool())).toEqual({ ok: true, items });
  });
}

test('a list follows its table through a filter and a new column', async ({ open, page }) => {
  const ui = await open(
    `<h2>Boats</h2>${tableOf('<th>Boat<th>Port', '<td>Petrel<td>Oban', '<td>Tern<td>Wick')}`,
  );
  await ui.pick(page.getByRole('columnheader', { name: 'Port' }));
  expect(await ui.makeTool()).toBe('list_boats');
  await page
    .locator('tr')
    .evaluateAll((rows) => rows.forEach((row) => row.prepend(row.cells[0].cloneNode())));
  await page.getByRole('row', { name: 'Tern' }).evaluate((row) => (row.style.display = 'none'));
  expect((await ui.call('list_boats')).items).toEqual([{ boat: 'Petrel', port: 'Oban' }]);
  await page.locator('tbody').evaluate((body) => (body.innerHTML = '<tr><td colspan=3>No boats found'));
  expect(await ui.call('list_boats')).toEqual({ ok: true, items: [] });
});

test(
  'a column that cannot be read as it is shown says so, until it is left out',
  SLOW,
  async ({ open, page }) => {
    const ui = await open(
      tableOf('<th>Boat<th>Crew', '<td>Petrel<td>4', '<td>Tern<td>5', '<td>Gull<td><input value=3>'),
    );
    await ui.pick(page.getByText('Petrel'));
    await expect(ui.tested).toHaveText(['In row #2, crew reads nothing where the page shows “3”.']);
    await expectAccessible(ui.panel, 'a difference');
    await ui.view.getByLabel('Include crew').click();
    await expect(ui.tested).toHaveText([/^Tested on the page/]);
  },
);

test('text of a card that no field reads is a difference', SLOW, async ({ open, page }) => {
  const card = (at) => `<li class="boat"><h3>Boat ${at}</h3>${at === 9 ? '<p>Sold</p>' : ''}`;
  const ui = await open(`<ul>${Array.from({ length: 10 }, (_, at) => card(at)).join('')}</ul>`);
  await ui.pick(page.getByText('Boat 0'));
  await expect(ui.tested).toHaveText(['Row #9 shows “Sold”, which no field reads.']);
});

const PAGERS = {
  'a Next link': (at) => (at < 3 ? `<a href="?p=${at + 1}">Next ›</a>` : ''),
  'only numbers': (at) =>
    [1, 2, 3]
      .map((to) => (to === at ? `<span class="current">${to}</span>` : `<a href="?p=${to}">${to}</a>`))
      .join(' '),
};

for (const [title, pager] of Object.entries(PAGERS)) {
  test(`all pages are offered for a pager with ${title}`, SLOW, async ({ open, page }) => {
    const ui = await open(({ url }, response) => {
      const at = Number(/p=(\d)/.exec(url)?.[1] ?? 1);
      response.setHeader('content-type', 'text/html; charset=utf-8');
      response.end(`${tableOf('<th>Boat', `<td>A${at}`, `<td>B${at}`)}<p>${pager(at)}</p>`);
    });
    await ui.pick(page.getByText('A1'));
    await ui.view.getByLabel('All pages').check();
    const { items } = await ui.call(await ui.makeTool());
    expect(items.map(({ boat }) => boat)).toEqual(['A1', 'B1', 'A2', 'B2', 'A3', 'B3']);
  });
}

const PERMIT = ({ url }, response) =>
  response.setHeader('content-type', 'text/html').end(`<a href="/permits/apply">Apply</a>
    <p><b id="reference">P-${url.split('/').at(-1)}</b> for <i class="holder">Ines</i></p>`);

test('several picked values are one object', SLOW, async ({ open, page }) => {
  const ui = await open(PERMIT, '/permits/12');
  await ui.pick(page.locator('#reference'));
  await ui.pick(page.locator('.holder'), 'Add a value');
  expect(await ui.makeTool()).toBe('get_permit');
  await page.goto(`${ui.origin}/permits/34`);
  expect((await ui.call('get_permit')).data).toEqual({ reference: 'P-34', holder: 'Ines' });
});

test(
  "a record's read is not offered on a page that only looks like a record",
  SLOW,
  async ({ open, page }) => {
    const ui = await open(PERMIT, '/permits/12');
    await ui.pick(page.locator('#reference'));
    expect(await ui.call(await ui.makeTool())).toEqual({ ok: true, value: 'P-12' });
    await page.evaluate(() => history.pushState(null, '', '/permits/apply'));
    await expect.poll(() => toolNames(page)).toEqual([]);
  },
);
