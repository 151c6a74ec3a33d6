import { scene } from './support/stage';
import { click, fill, press } from './support/steps';

const NAME = 'Zoë "Z" 🚀';
const REPORT = `<script>addEventListener('change', ({ target }) => (state[target.id] = target.value))</script>`;

scene('React: every kind of controlled field', {
  app: 'react.form',
  steps: [
    fill('#name', NAME),
    fill('#notes', 'one\ntwo'),
    fill('#fruit', 'Pear'),
    fill('#agreed', 'true'),
    fill('#size', 'true'),
    fill('#day', '2027-03-14'),
    fill('#count', '-4.5'),
    fill('#volume', '70'),
  ],
  state: {
    name: NAME,
    notes: 'one\ntwo',
    fruit: 'Pear',
    agreed: true,
    size: 'L',
    day: '2027-03-14',
    count: '-4.5',
    volume: '70',
  },
});

scene('React: a click sees what effects made of the fill', {
  app: 'react.derivedState',
  steps: [fill('input', 'new'), click('button')],
  state: { text: 'new', saved: 'new' },
});

scene('Vue: v-model, plain and lazy', {
  app: 'frameworks.vue',
  steps: [fill('#name', NAME), fill('#agreed', 'true'), fill('#lazy', 'late')],
  state: { name: NAME, agreed: true, lazy: 'late' },
});

for (const framework of ['preact', 'solid', 'lit']) {
  scene(`${framework}: controlled fields`, {
    app: `frameworks.${framework}`,
    steps: [fill('#name', NAME), fill('#agreed', 'true')],
    state: { name: NAME, agreed: true },
  });
}

for (const [app, value, unmasked] of [
  ['imaskPhone', '4155550123', '4155550123'],
  ['imaskAmount', '1234.5', '1234.5'],
  ['inputmaskPhone', '415-555-0123', '4155550123'],
  ['inputmaskDate', '03/14/2027', '03142027'],
]) {
  scene(`masked input: ${app}`, {
    app: `masks.${app}`,
    steps: [fill('input', value)],
    state: { value: unmasked },
  });
}

scene('native select, checkbox, radio, date, time, colour, number and range', {
  html: `${REPORT}
    <select id="byLabel"><option>-</option><option value="p">Pear</option></select>
    <select id="byValue"><option>-</option><option value="p">Pear</option></select>
    <input id="off" type="checkbox" value="changed" checked><input id="same" type="checkbox" checked>
    <input id="radio" type="radio" value="L"><input id="date" type="date"><input id="time" type="time">
    <input id="colour" type="color"><input id="number" type="number" value="3"><input id="range" type="range">`,
  steps: [
    fill('#byLabel', 'Pear'),
    fill('#byValue', 'p'),
    fill('#off', 'false'),
    fill('#same', 'true'),
    click('#radio'),
    fill('#date', '2027-03-14'),
    fill('#time', '09:30'),
    fill('#colour', '#FF8800'),
    fill('#number', '12'),
    fill('#range', '70'),
  ],
  state: {
    byLabel: 'p',
    byValue: 'p',
    off: 'changed',
    radio: 'L',
    date: '2027-03-14',
    time: '09:30',
    colour: '#ff8800',
    number: '12',
    range: '70',
  },
});

scene('a click on an option chooses it', {
  html: `${REPORT}<select id="fruit"><option>Apple</option><option>Pear</option></select>`,
  steps: [click('select'), click('option', { text: 'Pear' })],
  state: { fruit: 'Pear' },
});

scene('a field gets one input and one change, even after it loses focus', {
  html: `<input value="old"><button onclick="hidden = true">Away</button><script>
    state.events = [];
    for (const type of ['input', 'change']) addEventListener(type, (e) => state.events.push(type + ' ' + e.target.value));
  </script>`,
  steps: [fill('input', 'new'), click('button')],
  state: { events: ['input new', 'change new'] },
});

scene('an empty value clears a field', {
  html: `${REPORT}<input id="name" value="old">`,
  steps: [fill('input', '')],
  state: { name: '' },
});

scene('a field that listens only to keyup', {
  html: `<input onkeyup="state.query = value">`,
  steps: [fill('input', 'pear')],
  state: { query: 'pear' },
});

scene('a field that is read-only until it has focus', {
  html: `${REPORT}<input id="name" readonly onfocus="readOnly = false">`,
  steps: [fill('input', 'new')],
  state: { name: 'new' },
});

scene('a label or a wrapper stands for its control', {
  html: `${REPORT}<label for="name">Name</label><input id="name"><p><input type="hidden"><input id="city"></p>`,
  steps: [fill('label', 'Ada'), fill('p', 'Paris')],
  state: { name: 'Ada', city: 'Paris' },
});

scene('a field that empties itself once it has taken the value', {
  html: `<input onchange="this.before(state.tag = value); value = ''">`,
  steps: [fill('input', 'urgent')],
  state: { tag: 'urgent' },
});

scene('a field whose app writes the value back late', {
  html: `<input value="old" oninput="const typed = value; value = 'old'; setTimeout(() => (state.all = [...(state.all ?? []), (value = typed)]), 40)">`,
  steps: [fill('input', 'new')],
  state: { all: ['new'] },
});

scene('a text area inside its label, and one alone in a shadow root', {
  html: `<label>Notes <textarea id="notes" onchange="state.notes = value">old</textarea></label>
    <p><template shadowrootmode="open"><textarea id="more" onchange="state.more = value">old</textarea></template></p>`,
  steps: [fill('#notes', 'one'), fill('#more', 'two')],
  state: { notes: 'one', more: 'two' },
});

scene('a select whose options arrive late', {
  html: `${REPORT}<input id="country" oninput="setTimeout(() => city.add(new Option('Paris')), 80)"><select id="city"><option></select>`,
  steps: [fill('input', 'France'), fill('select', 'paris')],
  state: { city: 'Paris', country: 'France' },
});

scene('commit on blur, when a click follows', {
  app: 'react.commitOnBlur',
  steps: [fill('input', 'new'), click('button')],
  state: { saved: 'new' },
});

scene('commit on blur, when the fill is the last step', {
  app: 'react.commitOnBlur',
  steps: [fill('input', 'new')],
  state: { saved: 'new' },
});

scene('commit on Enter', {
  app: 'react.commitOnEnter',
  steps: [fill('input', 'new'), press('Enter')],
  state: { saved: 'new' },
});

scene('MUI: switch and slider', {
  app: 'mui.controls',
  steps: [fill('[type=checkbox]', 'true'), fill('[type=range]', '70')],
  state: { agreed: true, volume: 70 },
});

scene('React Aria: clipped checkbox, number field and button', {
  app: 'aria.controls',
  steps: [fill('[type=checkbox]', 'true'), fill('#count', '1200'), click('button')],
  state: { agreed: true, count: 1200, pressed: true },
});

scene('Radix: tabs and a checkbox that is a button', {
  app: 'radix.tabs',
  steps: [click('[role=tab]', { text: 'Second' }), fill('[role=checkbox]', 'true')],
  state: { agreed: true },
});

scene('a one-time code that is dealt out over several boxes arrives once', {
  html: `<p><input><input><input></p><script>
    const boxes = document.querySelectorAll('input');
    boxes[0].oninput = () => {
      (state.codes ??= []).push(boxes[0].value);
      [...boxes[0].value].forEach((digit, at) => (boxes[at].value = digit));
      boxes[2].focus();
    }</script>`,
  steps: [fill('input:first-child', '123')],
  state: { codes: ['123'] },
});

scene('a Windows line ending counts as one character', {
  html: `<textarea maxlength="3" oninput="state.text = value"></textarea>`,
  steps: [fill('textarea', 'a\r\nb')],
  state: { text: 'a\nb' },
});

scene('of two options with one label, the enabled one is chosen', {
  html: `<select onchange="state.slot = value"><option>-<option value="full" disabled>9:00<option value="free">9:00</select>`,
  steps: [fill('select', '9:00')],
  state: { slot: 'free' },
});

for (const [amount, dropped] of [
  ['1.234,50', ','],
  ['(12.00)', '()'],
]) {
  scene(`the amount ${amount} is refused by a field that drops "${dropped}"`, {
    html: `<input value="7" oninput="state.amount = value = value.replace(/[${dropped}]/g, '')">`,
    vias: ['real'],
    steps: [fill('input', amount)],
    fails: /^step 1 .*refused/,
    state: { amount: '7' },
  });
}

scene('a password that the field would change is refused', {
  html: `<input type="password" oninput="state.password = value = value.toLowerCase()">`,
  steps: [fill('input', 'Open-Sesame')],
  fails: /^step 1 .*refused/,
  state: { password: '' },
});

const COUNTING = {
  html: `<input oninput="state.count = value">`,
  steps: [fill('input', '{{count}}')],
  tool: { params: [{ name: 'count', type: 'number', required: true }] },
};

scene('a small number is typed in plain digits', {
  ...COUNTING,
  args: { count: 1e-7 },
  state: { count: '0.0000001' },
});

scene('a number that is too large to be exact is refused', {
  ...COUNTING,
  args: { count: 2 ** 53 },
  fails: /small enough to be exact/,
});
