import { scene } from './support/stage';
import { click, fill, press } from './support/steps';

const form = (fields) => `<form onsubmit="state.sent = (state.sent ?? 0) + 1; return false">${fields}</form>`;
const ENTER = [fill('#name', 'Ada'), press('Enter')];

scene('Enter submits a form through its default button', {
  html: form(
    `<input id="name"><input><button type="button">No</button><button onclick="state.by = 'Go'">Go</button>`,
  ),
  steps: ENTER,
  state: { sent: 1, by: 'Go' },
});

scene('Enter submits a form of one field and no button', {
  html: form('<input id="name">'),
  steps: ENTER,
  state: { sent: 1 },
});

scene('Enter does not submit when the page cancels the key', {
  html: form(`<input id="name" onkeydown="if (event.keyCode === 13) return !(state.handled = true)">`),
  steps: ENTER,
  state: { handled: true },
});

scene('Enter fails when the submit button is disabled', {
  html: form('<input id="name"><button disabled>Go</button>'),
  steps: ENTER,
  fails: /^step 2 \(keypress.*disabled/,
});

scene('Enter reaches a keypress listener with its legacy codes', {
  html: `<input id="name" onkeypress="state.codes = [event.which, event.keyCode, event.code]">`,
  steps: ENTER,
  state: { codes: [13, 13, 'Enter'] },
});

scene('Tab and Shift+Tab follow the tab order, and Enter and Space press what has focus', {
  html: `<input id="name"><input disabled><input hidden><input tabindex="-1"><div inert><input></div>
    <input type="checkbox" onchange="state.checked = checked"><button onclick="state.pressed = true">Go</button>`,
  steps: [click('#name'), press('Tab'), press('Tab'), press('Enter'), press('Shift+Tab'), press('Space')],
  state: { pressed: true, checked: true },
});

scene('characters, Backspace and Enter edit text', {
  html: `<textarea oninput="state.text = value"></textarea>`,
  steps: [fill('textarea', 'ab'), press('Backspace'), press('Enter'), press('C')],
  state: { text: 'a\nC' },
});

scene('a shortcut reaches the page and types nothing', {
  html: `<input oninput="state.typed = true" onkeydown="if (event.key === 'j') state.keys = [event.altKey, event.code]">`,
  steps: [click('input'), press('Alt+j')],
  state: { keys: [true, 'KeyJ'] },
});

scene('arrow keys change a select, a range and a radio group', {
  html: `<script>addEventListener('change', ({ target }) => (state[target.name] = target.value))</script>
    <input id="start"><select name="fruit"><option>Apple<option disabled>Fig<option>Pear</select>
    <input type="range" name="volume"><input type="radio" name="size" checked><input type="radio" name="size" value="L">`,
  steps: [
    click('#start'),
    ...['Tab', 'ArrowDown', 'Tab', 'ArrowRight', 'Tab', 'ArrowDown'].map((key) => press(key)),
  ],
  state: { fruit: 'Pear', volume: '51', size: 'L' },
});

scene('Escape closes a modal dialog', {
  html: `<dialog id="box" oncancel="state.cancelled = true"><input></dialog><p onclick="state.after = true">After</p>
    <script>box.showModal()</script>`,
  steps: [press('Escape'), click('p')],
  state: { cancelled: true, after: true },
});
