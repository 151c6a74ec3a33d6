import { expect } from '../support/test';
import { scene, SYNTHETIC_VIAS, test } from './support/stage';
import { click, TEXT, waitFor } from './support/steps';

const components = [{ name: 'Row', selector: '.row', properties: TEXT }];
const listing = (rows = 'Row') => ({
  components,
  steps: [waitFor('.row')],
  tool: { returns: { list: { rows, fields: { text: 'text' } } } },
});
const itemsOf = (texts) => texts.map((text) => ({ text }));
const numbered = (count) => Array.from({ length: count }, (_, i) => `Row ${i}`);

/** Each draws `rows`, the markup of the rows from `from` on, and keeps room for the rest. */
const LAYOUTS = {
  'absolute tops': `\`<div style="position: relative; height: \${count * 30}px">\${rows
    .map((row, i) => \`<div style="position: absolute; top: \${(from + i) * 30}px">\${row}</div>\`).reverse().join('')}</div>\``,
  spacers: `\`<div style="height: \${from * 30}px"></div>\${rows.join('')}<div style="height: \${below * 30}px"></div>\``,
  padding: `\`<div style="padding-top: \${from * 30}px; padding-bottom: \${below * 30}px">\${rows.join('')}</div>\``,
};

function virtualList({ layout = 'absolute tops', text = '`Row ${i}`', count = 60, script = '' } = {}) {
  return `<style>.row { height: 30px }</style>
  <div id="box" style="height: 300px; overflow: auto; overflow-anchor: none"></div><script>
    let count = ${count};
    function draw() {
      const from = Math.max(Math.floor(box.scrollTop / 30) - 1, 0);
      const rows = Array.from({ length: count }, (_, i) => '<div class="row">' + ${text} + '</div>').slice(from, from + 13);
      const below = count - from - rows.length;
      box.innerHTML = ${LAYOUTS[layout]};
    }
    draw();
    box.onscroll = draw;
    ${script}
  </script>`;
}

for (const layout of Object.keys(LAYOUTS)) {
  scene(`a virtual list with ${layout} is read whole, and is left where it was`, {
    vias: SYNTHETIC_VIAS,
    ...listing(),
    html: virtualList({
      layout,
      script: `box.scrollTop = 615; draw(); box.addEventListener('scroll', () => (state.top = box.scrollTop))`,
    }),
    envelope: { items: itemsOf(numbered(60)) },
    state: { top: 615 },
  });
}

const guarded = (text) => ({
  ...listing(),
  html: `${virtualList()}<button onclick="state.added = true">Add</button>`,
  tool: { guard: { present: { query: `Row[text="${text}"]` } } },
  steps: [{ click: { css: 'button' } }],
  vias: ['webmcp'],
});
scene('a guard finds a row that is not drawn', { ...guarded('Row 50'), envelope: { skipped: true } });
scene('a guard lets the steps run once it has seen every row', {
  ...guarded('Row 60'),
  state: { added: true },
});
scene('a row that is not drawn is not taken for one that has been deleted', {
  ...guarded(),
  tool: { guard: { absent: { query: 'Row[text="Row 50"]' } } },
  steps: [{ click: { query: 'Row[text="Row 50"]', timeout_ms: 300 } }],
  fails: 'no Row has text="Row 50"',
});
scene('`if` finds a row that is not drawn', {
  ...guarded(),
  tool: {},
  steps: [click('button', { if: { absent: 'Row[text="Row 50"]' } })],
});
scene('a guard that cannot see every row fails', {
  ...guarded('Row 50'),
  html: `${virtualList({ script: 'box.onscroll = null' })}<button>Add</button>`,
  fails: 'rows that cannot be seen',
});

scene('a library that measures its rows as it draws them', {
  vias: ['webmcp'],
  ...listing(),
  app: 'virtual.measured',
  envelope: { items: itemsOf(numbered(150)) },
});

scene('rows that are alike are each read once', {
  vias: ['webmcp'],
  ...listing(),
  html: virtualList({ text: `(i < 35 ? 'Same' : 'Other')`, count: 40 }),
  envelope: { items: itemsOf([...Array(35).fill('Same'), ...Array(5).fill('Other')]) },
});

scene('a predicate finds rows that were not drawn, and a header outside is kept', {
  vias: ['webmcp'],
  ...listing('Row[text*="59"]'),
  html: `<div class="row">Up to 59</div>${virtualList()}`,
  envelope: { items: itemsOf(['Up to 59', 'Row 59']) },
});

scene('placeholders are read once their rows have come', {
  vias: ['webmcp'],
  ...listing(),
  html: virtualList({
    count: 30,
    text: '(i < (window.loaded ?? 15) ? `Row ${i}` : "Loading")',
    script: `box.addEventListener('scroll', () => setTimeout(() => fetch('/rows').then(() => ((loaded = 30), draw())), 60), { once: true })`,
  }),
  envelope: { items: itemsOf(numbered(30)) },
});

scene('a virtual list that does not answer to scrolling is truncated', {
  ...listing(),
  html: virtualList({ script: 'box.onscroll = null' }),
  envelope: { items: itemsOf(numbered(13)), truncated: true },
});

scene('a virtual list that says it has no end is truncated, and is not scrolled', {
  ...listing(),
  html: virtualList({ script: `box.role = 'feed'; box.onscroll = () => (state.scrolled = true)` }),
  envelope: { items: itemsOf(numbered(13)), truncated: true },
});

scene('a virtual list that turns out to be a feed is not followed', {
  vias: ['webmcp'],
  ...listing(),
  html: virtualList({
    count: 30,
    script: `box.addEventListener('scroll', () => {
      if (box.scrollTop + 500 > box.scrollHeight) fetch('/more').then(() => ((state.count = count += 30), draw()));
    })`,
  }),
  envelope: { truncated: true },
  state: { count: 60 },
});

scene('an ordinary feed is not scrolled, whatever room there is around it', {
  ...listing(),
  html: `<div style="height: 3000px; padding-top: 20px">
    <div style="height: 300px; overflow: auto" onscroll="state.scrolled = true">
      ${numbered(80)
        .map((text) => `<div class="row" style="height: 30px">${text}</div>`)
        .join('')}
      <div style="height: 50px"></div></div></div>`,
  envelope: { items: itemsOf(numbered(80)) },
});

const placed = (text, y) =>
  `<div class="row" style="position: absolute; transform: translateY(${y}px)" onclick="state.opened = '${text}'">${text}</div>`;

scene('rows that a widget has moved are listed and counted as they are shown', {
  ...listing(),
  html: `<div style="position: relative">${placed('C', 60)}${placed('A', 0)}${placed('B', 30)}</div>`,
  steps: [{ click: { query: 'Row#0' } }],
  envelope: { items: itemsOf(['A', 'B', 'C']) },
  state: { opened: 'A' },
});

scene('rows that slide into a new order are read once they are there', {
  ...listing(),
  html: `<style>.row { transition: transform 0.2s }</style>
    <button onclick="for (const row of list.children) row.style.transform = 'translateY(' + (row.nextSibling ? 30 : 0) + 'px)'; id = 'sorted'">Sort</button>
    <div id="list" style="position: relative">${placed('B', 0)}${placed('A', 30)}</div>`,
  steps: [click('button'), waitFor('#sorted')],
  envelope: { items: itemsOf(['A', 'B']) },
});

scene('columns keep the order of the document', {
  ...listing(),
  html: `<div style="columns: 2">${numbered(4)
    .map((text) => `<div class="row">${text}</div>`)
    .join('')}</div>`,
  envelope: { items: itemsOf(numbered(4)) },
});

test.describe('a list that no inline height gives away', { tag: '@slow' }, () => {
  /** `place` styles a row, and `room` is the markup that makes the box scroll. */
  const styled = ({ css, place, room = '', offset = 'box.scrollTop', attributes = '' }) => ({
    ...listing(),
    html: `<style>#box { width: 300px; height: 300px; overflow: auto; position: relative; overflow-anchor: none }
      .row { width: 30px; height: 30px; font-size: 8px } ${css}</style>
      <div id="box" ${attributes}><div id="rows"></div>${room}</div><script>
      (box.onscroll = () => {
        const from = Math.floor(${offset} / 30);
        rows.style.setProperty('--from', from);
        rows.innerHTML = Array.from({ length: 60 }, (_, i) => \`<div class="row" style="${place}">Row \${i}</div>\`).slice(from, from + 12).join('');
      })();
    </script>`,
    envelope: { items: itemsOf(numbered(60)) },
  });
  const SIDEWAYS = '#rows { width: 1800px; height: 30px } .row { position: absolute; top: 0 }';

  scene(
    'sized by a style sheet',
    styled({ css: '#rows { height: 1800px }', place: 'position: absolute; top: ${i * 30}px' }),
  );
  scene(
    'stretched by a mark at its end',
    styled({
      css: '#rows { translate: 0 calc(var(--from) * 30px) } i { position: absolute; top: 1799px; width: 1px; height: 1px }',
      place: '',
      room: '<i></i>',
    }),
  );
  scene(
    'that scrolls sideways',
    styled({ css: SIDEWAYS, place: 'left: ${i * 30}px', offset: 'box.scrollLeft' }),
  );
  scene(
    'that scrolls from right to left',
    styled({
      css: SIDEWAYS,
      place: 'right: ${i * 30}px',
      offset: '-box.scrollLeft',
      attributes: 'dir="rtl"',
    }),
  );

  scene('is a plain list, if its room stays empty', {
    ...listing(),
    html: `<style>#box > div { padding-bottom: 900px }</style>
      <div id="box" style="height: 300px; overflow: auto"><div><p class="row">Row 0<p class="row">Row 1</div></div>`,
    envelope: { items: itemsOf(numbered(2)) },
  });

  const grid = (count) =>
    `<table aria-rowcount="${count}"><tr><th>Name<tr class="row"><td>Row 0<tr class="row"><td>Row 1</table>`;
  const set = (size) =>
    numbered(2)
      .map((text) => `<li class="row" aria-setsize="${size}">${text}`)
      .join('');
  for (const [name, html, truncated] of [
    ['aria-rowcount counts more', grid(41), true],
    ['aria-rowcount counts its header too', grid(3)],
    ['aria-setsize counts more', set(40), true],
    ['aria-setsize agrees', set(2)],
  ])
    scene(`whose ${name}`, {
      ...listing(),
      vias: ['runtime'],
      html,
      envelope: truncated ? { truncated, message: expect.stringContaining('there are 40') } : {},
    });
});

scene('a grid that draws only the columns in view is read in all of them', {
  ...listing(),
  vias: ['webmcp'],
  components: [
    { name: 'Row', selector: '.row', properties: [{ name: 'text', extract: '[aria-colindex="9"]' }] },
  ],
  html: `<div id="box" role="grid" aria-colcount="9" style="width: 300px; overflow: auto">
    <div class="row" id="row" role="row" style="width: 900px; height: 30px"></div></div><script>
    (box.onscroll = () => {
      const last = Math.floor((state.left = box.scrollLeft) / 100) + 3;
      row.innerHTML = [last - 2, last - 1, last].map((at) => \`<i aria-colindex="\${at}">Cell \${at}</i>\`).join('');
    })();
  </script>`,
  envelope: { items: itemsOf(['Cell 9']) },
  state: { left: 0 },
});
