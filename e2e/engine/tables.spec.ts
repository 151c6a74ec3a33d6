import { expect, listOf, properties, test } from './open';

/** Reads the columns of these paths from each row, as arrays. */
async function readColumns(open, html, paths, selector = 'tbody tr') {
  const extracts = Object.fromEntries(paths.map((path, at) => [`c${at}`, { from: 'dom.cell', path }]));
  const call = await open(html, {
    components: { Row: { selector, properties: properties(extracts) } },
    tools: [{ name: 'read', returns: listOf('Row', ...Object.keys(extracts)) }],
  });
  return (await call('read')).items.map((item) => Object.keys(extracts).map((name) => item[name]));
}

test('a cell is found under its headers, through spans of both kinds', async ({ open }) => {
  const html = `<table><thead><tr><th rowspan=2>Line ▲<th colspan=2>Out<th colspan=2>Back
    <tr><th><a>Stop</a> <i>2</i><th>Time<th>Stop<th>Time</thead>
    <tbody><tr><td rowspan=3>Red<td>Quay<td>8:00<td colspan=2>Cancelled<tr><td>Mill<td>9:00<td>Fort<td>9:30
    <tbody><tr><td>Blue<td>Fort<td>7:00<td>Quay<td>7:45</table>`;
  const paths = ['Line', 'Out > Stop', 'Back > Stop', 'Back > Time', '#3', 'Time', 'Fare'];
  expect(await readColumns(open, html, paths)).toEqual([
    ['Red', 'Quay', 'Cancelled', '', '8:00', '', ''],
    ['Red', 'Mill', 'Fort', '9:30', '9:00', '', ''],
    ['Blue', 'Fort', 'Quay', '7:45', '7:00', '', ''],
  ]);
});

test('a header may be a table of its own', async ({ open }) => {
  const html = `<div><table><thead><tr><th>Line<th>Stop</table></div><div><table><tr><td>Red<td>Quay</table></div>`;
  expect(await readColumns(open, html, ['Stop'])).toEqual([['Quay']]);
});

test('an ARIA grid is read by its indexes, with the pinned part of each row', async ({ open }) => {
  const cell = (role, at, text) => `<span role=${role} aria-colindex=${at}>${text}</span>`;
  const html = `<div role=grid>
    <div role=row aria-rowindex=1>${cell('columnheader', 3, 'Time')}${cell('columnheader', 1, 'Line')}${cell('columnheader', 2, 'Stop')}</div>
    <div role=row aria-rowindex=2 class=pinned>${cell('gridcell', 1, 'Red')}</div>
    <div role=row aria-rowindex=2>${cell('gridcell', 3, '8:00')}${cell('gridcell', 2, 'Quay')}</div></div>`;
  expect(await readColumns(open, html, ['Line', 'Stop', 'Time'], '.pinned')).toEqual([
    ['Red', 'Quay', '8:00'],
  ]);
});
