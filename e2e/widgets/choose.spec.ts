import { expect } from '../support/test';
import { optionTags } from './support/choices';
import { choose, chooseInTurn } from './support/choosing';
import { EXTENSION_VIAS, scene, test } from './support/stage';
import { click, fill, waitFor } from './support/steps';

const SLOW = { tag: '@slow' };

const boxes = (type) =>
  `<fieldset id="it" onchange="const on = [...this.querySelectorAll(':checked')].map((box) => box.value); state.value = ${type === 'radio' ? 'on[0]' : 'on'}">
    ${['Apple', 'Pear', 'Plum', 'Cherry'].map((name) => `<label><input type="${type}" name="fruit" value="${name}" ${name === 'Plum' ? 'disabled' : ''}> ${name}</label>`).join('')}</fieldset>`;

/** A button and its listbox. `onPick` is a script that is given the option's `name`. */
const listbox = (onPick, names = ['Apple', 'Pear'], list = '') => `
  <button id="it" aria-haspopup="listbox" aria-expanded="false" onclick="show(list.hidden)">Fruit</button>
  <ul id="list" role="listbox" hidden ${list}>${names.map((name) => `<li role="option">${name}</li>`).join('')}</ul>
  <script>
    const show = (isOpen) => { list.hidden = !isOpen; it.ariaExpanded = isOpen };
    const take = (name) => (state.value = it.textContent = name);
    list.onclick = ({ target }) => { const name = target.closest('li').textContent; show(false); ${onPick} };
  </script>`;

const inTurn = (title, page, details = {}) => test(title, details, ({ stage }) => chooseInTurn(stage, page));

inTurn('a select', {
  html: `<label id="it">Fruit <select onchange="state.value = value">${optionTags}</select></label>`,
  calls: [
    ['Pear'],
    ['Pea', /no option "Pea" among "Pineapple", "Apple"/],
    ['Plum', /"Plum" is disabled/],
    ['Apple'],
  ],
});

inTurn('a multiple select', {
  html: `<select id="it" multiple onchange="state.value = [...selectedOptions].map(({ value }) => value)">${optionTags}</select>`,
  calls: [[['Pear', 'Apple']], [['Cherry', 'Kiwi'], /no option "Kiwi"/], [['Cherry', 'Pear']], [[]]],
});

inTurn('a radio group', {
  html: boxes('radio'),
  calls: [['Pear'], ['Kiwi', /among "Apple", "Pear"/], ['Plum', /disabled/], ['Apple']],
});

inTurn('a checkbox group', {
  html: boxes('checkbox'),
  calls: [[['Pear', 'Apple']], [['Cherry', 'Kiwi'], /no option/], [['Cherry', 'Pear']]],
});

inTurn('a date input', {
  html: '<input id="it" type="date" onchange="state.value = value">',
  calls: [['2031-03-04'], ['March', /takes YYYY-MM-DD/]],
});

inTurn('a datalist', {
  html: `<input id="it" list="all" oninput="state.value = value"><datalist id="all">${optionTags}</datalist>`,
  calls: [['Pear'], ['Kiwi', /no option "Kiwi" among/]],
});

inTurn('a listbox, where two options have one name', {
  html: listbox('take(name)', ['Fig', 'Pear', 'Fig', '<b>Pear</b> drop']),
  calls: [['Pear'], ['Fig', /2 options are called "Fig"/], ['drop', /no option/], ['Pear drop']],
});

inTurn('a choice that the widget does not show', {
  html: listbox(''),
  calls: [['Pear', /did not show the choice/]],
});

inTurn('a library', {
  app: 'choose-react-select.multiple',
  calls: [[['Pear', 'Apple']], [['Cherry', 'Pear']]],
});

inTurn('a calendar', { app: 'choose-flatpickr.date', calls: [['2031-03-04']] });

const SEND = '<button id="send" onclick="state.sent = true">Send</button>';

scene('a choice that the page takes back is not sent', {
  html: `${listbox('it.textContent = name')}<input id="note" oninput="it.textContent = 'Apple'">${SEND}`,
  steps: [choose('#it', 'Pear'), fill('#note', 'ripe'), click('#send')],
  fails: /step 3 .*the page changed the value that <button id="it"> was given/,
});

const COUNT = `sessionStorage.picks = +sessionStorage.picks + 1; location = '/next'`;
const loading = (html) => ({
  outlivesPage: true,
  html: `<script>sessionStorage.picks = 0</script>${html}`,
  pages: { '/next': `${html}<p id="done">Done</p><script>state.picks = +sessionStorage.picks</script>` },
  state: { picks: 1 },
});

scene('a choice that loads another page is made once', {
  ...loading(listbox(COUNT)),
  steps: [choose('#it', 'Pear'), waitFor('#done')],
});

test.describe('choose', SLOW, () => {
  scene('a select that loads another page is set once', {
    ...loading(`<select id="it" onchange="${COUNT}">${optionTags}</select>`),
    steps: [choose('#it', 'Pear'), waitFor('#done')],
  });

  test('a set that a page load cuts short fails', async ({ stage }) => {
    await stage.set({
      ...loading(boxes('checkbox').replace(/onchange="[^"]*"/, `onchange="${COUNT}"`)),
      steps: [choose('#it', ['Pear', 'Apple'])],
    });
    for (const via of EXTENSION_VIAS) {
      await stage.open(via);
      expect(await stage.call(via)).toMatchObject({
        ok: false,
        acted: true,
        message: expect.stringContaining('left before the choice was complete'),
      });
      await expect(stage.page.locator('#done')).toBeVisible();
    }
  });

  scene('a choice that a page load loses is not sent', {
    outlivesPage: true,
    html: `<select id="it" onchange="location = '/next'">${optionTags}</select>`,
    pages: { '/next': `<form><select id="it">${optionTags}</select></form>${SEND}` },
    steps: [choose('#it', 'Pear'), click('#send')],
    fails: /the page changed the value/,
  });

  scene('one value is added to a multiple choice, and never unticked', {
    html: boxes('checkbox'),
    steps: [choose('#it', 'Pear'), choose('#it', 'apple'), choose('#it', 'Pear')],
    state: { value: ['Apple', 'Pear'] },
  });

  scene('a radio group takes no list of two', {
    html: boxes('radio'),
    steps: [choose('#it', ['Pear', 'Apple'])],
    fails: /takes one choice/,
  });

  scene('a label comes before a value', {
    html: '<select onchange="state.value = value"><option>-<option value="1">0<option value="2">1<option value="de">Germany</select>',
    steps: [choose('select', 'de'), choose('select', '1')],
    state: { value: '2' },
  });

  scene('an option is known by its title', {
    html: listbox(`take(target.closest('li').firstChild.textContent)`, [
      '<div>Basic</div><div>One seat</div>',
      '<div>Team</div><div>Ten seats</div>',
    ]),
    steps: [choose('#it', 'Team')],
    state: { value: 'Team' },
  });

  scene('a wrapper of two widgets is refused', {
    html: `<p>${`<select>${optionTags}</select>`.repeat(2)}</p>`,
    steps: [choose('p', 'Pear')],
    fails: /holds 2 widgets/,
  });

  scene('a widget that is drawn again is read again', {
    html: listbox(`it.outerHTML = '<button id="it" aria-haspopup="listbox">Apple</button>'`),
    steps: [choose('#it', 'Pear')],
    fails: /did not show the choice \(it showed "Apple"\)/,
  });

  scene('a miss leaves the dialog around the widget open', {
    html: `<dialog id="box" onclose="state.closed = true">${listbox('take(name)')}</dialog><script>box.showModal()</script>`,
    steps: [choose('#it', 'Kiwi')],
    fails: /no option "Kiwi" among "Apple", "Pear"/,
  });

  scene('a command may open a dialog', {
    html: `<button id="it" popovertarget="menu">More</button>
      <div id="menu" role="menu" popover><button role="menuitem" onclick="menu.hidePopover(); box.showModal(); state.value = 'asked'">Delete</button></div>
      <dialog id="box"><p>Sure?</p><button>Delete</button></dialog>`,
    steps: [choose('#it', 'Delete'), waitFor('#box')],
    state: { value: 'asked' },
  });

  scene('a value that appears beside the widget, in the box that is aimed at', {
    html: `<div id="box">${listbox('state.value = held.textContent = name')}<p id="held">None</p></div>`,
    steps: [choose('#box', 'Pear')],
    state: { value: 'Pear' },
  });

  scene('a name that was beside the widget all along confirms nothing', {
    html: `<div id="box">${listbox('')}<p>Pear</p></div>`,
    steps: [choose('#box', 'Pear')],
    fails: /did not show the choice/,
  });

  scene('a menu may be opened by an item of a list', {
    html: `<ul role="menubar"><li id="it" role="menuitem" aria-haspopup="true" onclick="menu.hidden = false">File</li></ul>
      <div id="menu" role="menu" hidden><button role="menuitem" onclick="menu.hidden = true; fetch('/').then(() => (state.value = 'saved'))">Save</button></div>`,
    steps: [choose('#it', 'Save')],
    state: { value: 'saved' },
  });

  scene('a miss does not list what the corpus withholds', {
    html: listbox('take(name)'),
    components: [{ name: 'Private', selector: '#list', privacy: 'mask' }],
    steps: [choose('#it', 'Kiwi')],
    fails: /no option "Kiwi"\./,
  });
});
