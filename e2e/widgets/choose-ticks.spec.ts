import { expect } from '../support/test';
import { choose, chooseInTurn } from './support/choosing';
import { EXTENSION_VIAS, scene, test } from './support/stage';

const FRUIT = ['Apple', 'Pear', 'Plum'];
const icon = (name, style = '') => `<svg class="icon-${name}" width="12" height="12" style="${style}"></svg>`;

/** What an option has before its label when it is held, and when it is not. */
const MARKS = {
  invisible: [icon('check'), icon('check', 'visibility: hidden')],
  transparent: ['<span>✓</span> ', '<span style="opacity: 0">✓</span> '],
  absent: [icon('check'), ''],
  none: ['', ''],
};

/** Its caption never changes, its options have no roles, and a click on one adds it or takes it away. */
const picker = ({ marks, held = [], onClose = '', badged }) => `
  <div id="it" role="combobox" tabindex="0" aria-expanded="false" style="position: relative; width: 200px">
    <a style="display: flex; justify-content: space-between" onclick="show(list.hidden)"><b>Fruit</b>${icon('gear')}</a>
    <div id="list" hidden style="position: absolute">
      ${FRUIT.map((name) => `<a data-value="${name}" style="display: block"></a>`).join('')}
    </div>
  </div>
  <script>
    const marks = ${JSON.stringify(marks)};
    const held = new Set(${JSON.stringify(held)});
    state.clicks = 0;
    const draw = () => {
      state.value = [...held];
      for (const option of list.children) {
        const name = option.dataset.value;
        option.innerHTML = marks[+!held.has(name)] + name + (name === '${badged}' ? '${icon('check-circle')}' : '');
      }
    };
    const show = (isOpen) => { list.hidden = !isOpen; it.ariaExpanded = isOpen; if (!isOpen && state.clicks) { ${onClose} } };
    list.onclick = ({ target }) => {
      const name = target.closest('a').dataset.value;
      held.delete(name) || held.add(name);
      state.clicks++;
      draw();
    };
    draw();
  </script>`;

const savedOnClose = (more) => ({
  outlivesPage: true,
  html: picker({ ...more, onClose: `sessionStorage.held = [...held]; location = '/next'` }),
  pages: { '/next': '<p id="done">Saved</p><script>state.saved = sessionStorage.held</script>' },
});

scene('an option with a tick is not clicked again', {
  html: picker({ marks: MARKS.invisible, held: ['Pear'] }),
  steps: [choose('#it', 'Pear')],
  state: { value: ['Pear'], clicks: 0 },
});

scene('a set that is saved as its list closes', {
  ...savedOnClose({ marks: MARKS.invisible, held: ['Apple', 'Pear'] }),
  steps: [choose('#it', ['Apple', 'Plum'])],
  state: { saved: 'Apple,Plum' },
});

test('a choice that a list never shows is not taken for made when closing it loads a page', async ({
  stage,
}) => {
  await stage.set({ ...savedOnClose({ marks: MARKS.none, held: ['Pear'] }), steps: [choose('#it', 'Pear')] });
  for (const via of EXTENSION_VIAS) {
    await stage.open(via);
    expect(await stage.call(via)).toMatchObject({ ok: false, acted: true });
    await expect(stage.page.locator('#done')).toBeVisible();
  }
});

test.describe('ticks', { tag: '@slow' }, () => {
  for (const kind of ['invisible', 'transparent'])
    test(`sets, where a tick that is off is ${kind}`, ({ stage }) =>
      chooseInTurn(stage, {
        html: picker({ marks: MARKS[kind] }),
        calls: [[['Pear', 'Apple']], [['Pear', 'Plum']], [['Pear', 'Plum']], [[]], [FRUIT], [['Apple']]],
      }));

  scene('a tick that a click takes away is put back', {
    html: picker({ marks: MARKS.absent, held: ['Pear'] }),
    steps: [choose('#it', 'Pear'), choose('#it', 'Apple')],
    state: { value: ['Pear', 'Apple'], clicks: 3 },
  });

  scene('a badge is no tick', {
    html: picker({ marks: MARKS.invisible, badged: 'Pear' }),
    steps: [choose('#it', 'Pear')],
    state: { value: ['Pear'], clicks: 1 },
  });

  scene('an icon in an option is not the cross of a value', {
    html: picker({ marks: [icon('flag') + icon('check'), icon('flag')] }),
    steps: [choose('#it', 'Pear')],
    state: { value: ['Pear'], clicks: 1 },
  });

  scene('a list whose ticks may be badges is not called empty', {
    html: picker({ marks: MARKS.absent, held: ['Pear'] }),
    steps: [choose('#it', [])],
    fails: /did not show the choice/,
    state: { value: ['Pear'], clicks: 0 },
  });

  scene('a link beside a menu is not the cross of a value', {
    html: `<header style="border-bottom: 1px solid; display: flex; gap: 20px">
      <span>Written <a href="#when">today</a></span>
      <div id="it" role="menu" tabindex="0" aria-haspopup="" aria-expanded="false" style="position: relative"
        onclick="list.hidden = !list.hidden; ariaExpanded = !list.hidden">${icon('kebab')}
        <div id="list" hidden style="position: absolute"><div role="menuitem" onclick="state.edits = 1">Edit</div></div>
      </div></header>`,
    steps: [choose('#it', 'Edit')],
    state: { edits: 1 },
  });
});
