import { EXTENSION_VIAS, scene } from './support/stage';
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
    vias: EXTENSION_VIAS,
    ...listing(),
    html: virtualList({
      layout,
      script: `box.scrollTop = 615; draw(); box.addEventListener('scroll', () => (state.top = box.scrollTop))`,
    }),
    envelope: { items: itemsOf(numbered(60)) },
    state: { top: 615 },
  });
}

scene('the standalone runtime does not scroll, and says that rows are missing', {
  ...listing(),
  vias: ['runtime'],
  html: virtualList(),
  envelope: { items: itemsOf(numbered(13)), truncated: true },
});

const guarded = (text) => ({
  ...listing(),
  html: `${virtualList()}<button onclick="state.added = true">Add</button>`,
  tool: { guard: { present: { query: `Row[text="${text}"]` } } },
  steps: [{ click: { css: 'button' } }],
  vias: EXTENSION_VIAS,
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
scene('a guard that cannot see every row fails', {
  ...guarded('Row 50'),
  vias: ['runtime'],
  fails: 'rows that cannot be seen',
});

scene('a library that measures its rows as it draws them', {
  vias: EXTENSION_VIAS,
  ...listing(),
  app: 'virtual.measured',
  envelope: { items: itemsOf(numbered(150)) },
});

scene('rows that are alike are each read once', {
  vias: EXTENSION_VIAS,
  ...listing(),
  html: virtualList({ text: `(i < 35 ? 'Same' : 'Other')`, count: 40 }),
  envelope: { items: itemsOf([...Array(35).fill('Same'), ...Array(5).fill('Other')]) },
});

scene('a predicate finds rows that were not drawn, and a header outside is kept', {
  vias: EXTENSION_VIAS,
  ...listing('Row[text*="59"]'),
  html: `<div class="row">Up to 59</div>${virtualList()}`,
  envelope: { items: itemsOf(['Up to 59', 'Row 59']) },
});

scene('placeholders are read once their rows have come', {
  vias: EXTENSION_VIAS,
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
  vias: EXTENSION_VIAS,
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
