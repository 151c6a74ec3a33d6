/** A predicate sees what a grid or an editor has not drawn, or says that it cannot tell. */
import { EXTENSION_VIAS, scene, test } from './support/stage';
import { TEXT } from './support/steps';

const ONE = { vias: ['webmcp'] };
const column = (name, at) => ({ name, extract: `[aria-colindex="${at}"]` });
const components = [
  {
    name: 'Row',
    selector: '.row',
    properties: [...TEXT, column('first', 1), column('last', 9)],
    children: [{ name: 'Cell', selector: 'i', properties: TEXT }],
  },
  { name: 'Add', selector: 'button' },
];

/** Rows a, b and c, with three of nine columns drawn: `a1`, `a2` and so on. */
const GRID = {
  vias: EXTENSION_VIAS,
  components,
  html: `<button onclick="state.added = true">Add</button>
    <div id="box" role="grid" aria-colcount="9" style="width: 300px; overflow: auto">${[...'abc']
      .map(
        (id) =>
          `<div class="row" id="${id}" role="row" style="width: 900px" onclick="state.opened = id"></div>`,
      )
      .join('')}</div><script>
    (box.onscroll = () => {
      const last = Math.floor(box.scrollLeft / 100) + 3;
      for (const row of box.children)
        row.innerHTML = [last - 2, last - 1, last].map((at) => \`<i aria-colindex="\${at}">\${row.id + at}</i>\`).join(' ');
    })();
  </script>`,
};
const ADD = { click: { query: 'Add' } };
const guarded = (query) => ({ ...GRID, steps: [ADD], tool: { guard: { present: { query } } } });
const returning = (returns) => ({ ...GRID, steps: [], tool: { steps: undefined, returns } });

scene('a guard sees columns that are never drawn together', {
  ...guarded('Row[first="b1"][last="b9"]'),
  envelope: { skipped: true },
});

test.describe('undrawn columns', { tag: '@slow' }, () => {
  for (const query of ['Row[text*="b6 b7"]', 'Row Cell[text="c8"]'])
    scene(`a guard finds ${query}`, { ...guarded(query), ...ONE, envelope: { skipped: true } });

  for (const query of ['Row[first="a1"][last="b9"]', 'Row[last=""]', 'Row Cell[text="d8"]'])
    scene(`a guard finds no ${query}`, { ...guarded(query), ...ONE, state: { added: true } });

  scene('an if sees them', {
    ...GRID,
    ...ONE,
    steps: [{ click: { query: 'Add', if: { absent: 'Row[last="b9"]' } } }],
  });

  scene('a list is filtered by them', {
    ...returning({ list: { rows: 'Row[last="b9"]', fields: { first: 'first' } } }),
    envelope: { items: [{ first: 'b1' }] },
  });

  scene("a row's text has them", {
    ...returning({ list: { rows: 'Row', fields: { text: 'text' } } }),
    ...ONE,
    envelope: { items: [...'abc'].map((id) => ({ text: [...'123456789'].map((at) => id + at).join(' ') })) },
  });

  for (const query of ['Row[last="b9"]', 'Row[last=""]', 'Row Cell[text="c8"]'])
    scene(`the standalone runtime cannot tell ${query}`, {
      ...guarded(query),
      vias: ['runtime'],
      fails: 'cannot tell what matches',
    });

  scene('the standalone runtime says that a list lacks them', {
    ...returning({ list: { rows: 'Row', fields: { last: 'last' } } }),
    vias: ['runtime'],
    envelope: { truncated: true },
  });

  scene('a value is read from them', {
    ...returning({ value: { query: 'Row[first="c1"]', property: 'last' } }),
    ...ONE,
    envelope: { value: 'c9' },
  });

  scene("a value that is a row's text has them", {
    ...returning({ value: { query: 'Row#0', property: 'text' } }),
    ...ONE,
    envelope: { value: 'a1 a2 a3 a4 a5 a6 a7 a8 a9' },
  });

  scene('a click finds its row by them', {
    ...GRID,
    steps: [{ click: { query: 'Row[last="b9"]' } }],
    state: { opened: 'b' },
  });

  scene('a row is not gone for want of them', {
    ...GRID,
    ...ONE,
    steps: [{ wait_for: { query: 'Row[last="b9"]', state: 'gone', timeout_ms: 200 } }],
    fails: 'cannot tell what matches, because the grid has columns that are not drawn',
  });
});

const amongMany = (app, lastLine) => ({
  ...ONE,
  app,
  html: `<button onclick="editor.setValue('')">Add</button>${'<div><b>other</b></div>'.repeat(250)}
    <script>addEventListener('load', () => editor.setValue('line\\n'.repeat(300) + '${lastLine}', -1))</script>`,
  components: [{ name: 'Box', selector: 'body > div', properties: TEXT }, components[1]],
  steps: [ADD],
  tool: { guard: { present: { query: 'Box[text*="needle"]' } } },
  state: { text: 'line\n'.repeat(300) + lastLine },
});

scene("a guard sees an editor's undrawn lines among many candidates", {
  ...amongMany('editors.ace', 'needle'),
  envelope: { skipped: true },
});

scene('a guard cannot tell what is in an editor that does not say', {
  ...amongMany('editors.emacsAce', 'needle'),
  fails: "cannot tell what matches, because an editor's whole text cannot be read",
});
