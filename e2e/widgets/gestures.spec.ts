import { expect } from '../support/test';
import { scene, SYNTHETIC_VIAS, test, VIAS } from './support/stage';
import { click, fill, reading, TEXT, waitFor } from './support/steps';

const hover = (css, more) => ({ hover: { css, ...more } });

const logging = (...types) => `<p id="it">It</p><script>
  for (const type of ${JSON.stringify(types)})
    addEventListener(type, ({ button = '', buttons = '', detail, shiftKey, altKey }) => {
      const line = [type, button, buttons, type === 'contextmenu' ? '' : detail, shiftKey ? 'Shift' : '', altKey ? 'Alt' : ''];
      state.log = [...(state.log ?? []), line.join(' ').replace(/ +/g, ' ').trim()];
    });</script>`;

scene('a double click has the events of a real one', {
  html: logging('mousedown', 'click', 'dblclick'),
  steps: [click('#it', { count: 2 })],
  state: { log: ['mousedown 0 1 1', 'click 0 0 1', 'mousedown 0 1 2', 'click 0 0 2', 'dblclick 0 0 2'] },
});

scene('keys go down before a click and up after it', {
  html: logging('keydown', 'click', 'keyup'),
  steps: [click('#it', { keys: ['Shift', 'Alt'] })],
  state: {
    log: ['keydown 0 Shift', 'keydown 0 Shift Alt', 'click 0 0 1 Shift Alt', 'keyup 0 Shift', 'keyup 0'],
  },
});

scene('a middle click is no click', {
  html: logging('mousedown', 'click', 'auxclick'),
  steps: [click('#it', { button: 'middle' })],
  state: { log: ['mousedown 1 4 1', 'auxclick 1 0 1'] },
});

scene('a right click opens a Radix context menu, though a field had the focus', {
  app: 'pointing.contextMenu',
  steps: [
    fill('input', 'x'),
    click('#bowl', { button: 'right' }),
    click('[role=menuitem]', { text: 'Pear' }),
  ],
  state: { fruit: 'Pear' },
});

scene('a CSS-only hover fails with synthetic input', {
  vias: SYNTHETIC_VIAS,
  html: '<style>b { display: none } p:hover b { display: inline }</style><p>It <b>Tip</b></p>',
  steps: [hover('p'), waitFor('b')],
  fails: /:hover rule shows needs real input/,
});

test.describe('at length', { tag: '@slow' }, () => {
  scene('a double click follows a row that its first click draws again', {
    html: `<div id="list"><p>Row</p></div><script>
      list.onclick = ({ detail }) => detail === 1 && (list.innerHTML = '<h1>Selected</h1><p>Row</p>');
      list.ondblclick = ({ target }) => (state.opened = target.textContent);</script>`,
    steps: [click('p', { count: 2 })],
    state: { opened: 'Row' },
  });

  scene('a double click stops at what its first click lays over the target', {
    html: `<p onclick="cover.hidden = false">Row</p>
      <div id="cover" hidden style="position: fixed; inset: 0" onclick="state.isHit = true"></div>`,
    steps: [click('p', { count: 2 })],
    fails: /covered by <div id="cover"> before click 2/,
  });

  scene('a right click that opens nothing fails, even on a selected row', {
    html: '<p aria-selected="true">Row</p>',
    steps: [click('p', { button: 'right' })],
    fails: /did nothing in answer/,
  });

  scene("a real right click leaves the browser's own menu shut", {
    vias: ['real'],
    html: `<p oncontextmenu="event.stopPropagation(); state.before = event.defaultPrevented;
      setTimeout(() => (state.after = event.defaultPrevented))">Row</p>`,
    steps: [click('p', { button: 'right' })],
    state: { before: false, after: true },
  });

  scene('a hover goes down a CSS-only menu to a click', {
    html: `<style>ul ul { display: none } li:hover > ul { display: block }</style>
      <ul><li id="food">Food<ul><li id="fruit">Fruit<ul><li><button onclick="state.fruit = 'Pear'">Pear</button>`,
    steps: [hover('#food'), hover('#fruit'), click('button')],
    state: { fruit: 'Pear' },
  });

  scene('a hover shows why a button is disabled', {
    html: `<button aria-disabled="true" onmouseenter="why.textContent = 'Sold out'">Buy</button><p id="why"></p>`,
    steps: [hover('button')],
    ...reading('#why', TEXT[0].extract),
    envelope: { value: 'Sold out' },
  });

  test('each call reads the Radix tooltip of its own target', async ({ stage }) => {
    const { components, tool } = reading('.tip > b', TEXT[0].extract);
    const script = {
      app: 'pointing.tooltips',
      steps: [hover('button', { text: '{{fruit}}' })],
      components,
      tool: { ...tool, params: [{ name: 'fruit', type: 'string', required: true }] },
    };
    await stage.set(script);
    for (const via of VIAS) {
      await stage.open(via);
      for (const fruit of ['Apple', 'Plum', 'Plum', 'Apple']) {
        script.args = { fruit };
        expect(await stage.call(via), via).toMatchObject({ ok: true, value: `About ${fruit}` });
      }
    }
  });
});
