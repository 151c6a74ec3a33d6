import { SYNTHETIC_VIAS, scene } from './support/stage';
import { click, fill, press, TEXT } from './support/steps';

const SOON = { timeout_ms: 60 };

/** Anything that would be a side effect shows in the state. */
const WITNESS = `<script>
  for (const type of ['pointerdown', 'mousedown', 'click', 'keydown', 'input', 'change'])
    addEventListener(type, () => (state[type] = true), true)</script>`;

const refuses = (title, html, step, fails) => scene(title, { html: WITNESS + html, steps: [step], fails });
const refusesClick = (title, html, fails) => refuses(title, html, click('button', SOON), fails);
const refusesFill = (title, html, value, fails) => refuses(title, html, fill('#field', value, SOON), fails);

refusesClick(
  'a disabled button',
  '<button disabled>Go</button>',
  /^step 1 \(click 'Target1'\): disabled for 60ms/,
);
refusesClick(
  'a button in a disabled fieldset',
  '<fieldset disabled><button>Go</button></fieldset>',
  /disabled/,
);
refusesClick('an aria-disabled button', '<button aria-disabled="true">Go</button>', /disabled/);
refusesClick('a hidden button', '<button hidden>Go</button>', /hidden/);
refusesClick('an inert button', '<div inert><button>Go</button></div>', /inert/);
refusesClick(
  'a button that takes no pointer events',
  '<button style="pointer-events: none">Go</button>',
  /pointer-events/,
);
refusesClick(
  'a button that cannot be scrolled to',
  '<button style="position: fixed; top: -99px">Go</button>',
  /outside the viewport/,
);
refusesClick(
  'a button behind a modal dialog',
  '<button>Go</button><dialog id="box">Hi</dialog><script>box.showModal()</script>',
  /covered by <dialog id="box">/,
);
refusesClick(
  'several buttons',
  '<button id="a">Go</button><button id="b">Go</button>',
  /2 .*id="a".*id="b".*#0/,
);
refusesClick('no button', '', /no element on the page matches/);
refusesClick(
  'a button that never stops moving',
  `<button id="go">Go</button><script>go.animate({ translate: '900px' }, { duration: 3000, iterations: Infinity })</script>`,
  /moving/,
);
refuses('the text of a disabled button', '<button disabled><b>Go</b></button>', click('b', SOON), /disabled/);
refuses(
  'the label of a disabled checkbox',
  '<label><input type="checkbox" disabled>Agree</label>',
  click('label', SOON),
  /disabled/,
);

scene('a web component around a disabled button', {
  app: 'shoelace.disabled',
  steps: [click('sl-button', SOON)],
  fails: /disabled/,
});

refusesFill('a read-only field', '<input id="field" readonly>', 'new', /read-only/);
refusesFill(
  'a covered field',
  '<input id="field"><div style="position: fixed; inset: 0"></div>',
  'new',
  /covered/,
);
refusesFill('something that is not a field', '<p id="field">Text</p>', 'new', /not .*field/);
refusesFill('a wrapper around two fields', '<p id="field"><input><input></p>', 'new', /2 fields/);
refusesFill('a file input', '<input id="field" type="file">', 'a.txt', /file/);
refusesFill('words in a number field', '<input id="field" type="number" value="1">', 'many', /number/);
refusesFill('a date in the wrong format', '<input id="field" type="date">', '14/03/2027', /YYYY-MM-DD/);
refusesFill('a value past the end of a range', '<input id="field" type="range">', '150', /range/);
refusesFill('text longer than the field allows', '<input id="field" maxlength="3">', 'abcd', /at most 3/);
refusesFill('two lines in a one-line field', '<input id="field">', 'a\nb', /line/);
refusesFill(
  'an option that is not there',
  '<select id="field"><option>Apple<option>Pear</select>',
  'Fig',
  /"Apple", "Pear"/,
);
refusesFill(
  'a disabled option',
  '<select id="field"><option>Apple<option disabled>Fig</select>',
  'Fig',
  /disabled/,
);
refusesFill('a checkbox given a word', '<input id="field" type="checkbox">', 'perhaps', /true or false/);
refusesFill('unchecking a radio button', '<input id="field" type="radio" checked>', 'false', /radio/);

for (const [css, value] of [
  ['#digits', 'abc'],
  ['[type=checkbox]', 'true'],
  ['select', 'Pear'],
]) {
  scene(`React puts ${css} back as it was`, {
    app: 'react.stubborn',
    steps: [fill(css, value)],
    fails: /refused/,
    state: { digits: '12' },
  });
}

scene('a mask drops the letters', {
  app: 'masks.imaskPhone',
  steps: [fill('input', 'call me')],
  fails: /refused/,
  state: { value: '1112223333' },
});
scene('a mask cuts the value short', {
  app: 'masks.imaskPhone',
  steps: [fill('input', '415555012399')],
  fails: /refused/,
  state: { value: '1112223333' },
});

for (const [title, value, rewrite] of [
  ['drops a minus sign', '-5', `value.replace('-', '')`],
  ['drops a decimal point', '12.50', `value.replace('.', '')`],
  ['keeps its old, longer value', '12', `'120'`],
]) {
  scene(`a field that ${title}`, {
    html: `<input value="120" oninput="value = ${rewrite}">`,
    steps: [fill('input', value)],
    fails: /refused/,
  });
}

scene('a date that the app moves', {
  html: `<input type="date" oninput="if (value) value = '2027-01-01'; state.day = value">`,
  steps: [fill('input', '2020-05-06')],
  fails: /refused.*2027-01-01/,
  state: { day: '' },
});

scene('a refused password is not quoted', {
  html: `<input type="password" oninput="value = value.slice(0, 4)">`,
  steps: [fill('input', 'hunter2')],
  fails: /refused the value\. /,
});

scene('Enter after the field was taken away', {
  html: `<input oninput="setTimeout(() => this.remove())">`,
  steps: [fill('input', 'new'), { wait_for: { css: 'input', state: 'gone' } }, press('Enter')],
  fails: /^step 3 .*lost the focus/,
});

scene('a button that is disabled as the field loses focus', {
  html: `<input onblur="go.disabled = true"><button id="go" onclick="state.clicked = true">Go</button>`,
  steps: [fill('input', 'new'), click('button', { timeout_ms: 300 })],
  fails: /^step 2 .*disabled/,
});

const FOREIGN_FRAME = `<iframe sandbox="allow-scripts" srcdoc="<body onclick='top.postMessage(1, &quot;*&quot;)' onkeydown='onclick()'>"></iframe>
  <script>onmessage = () => (state.reached = true)</script>`;

scene("no click goes into another origin's frame", {
  html: FOREIGN_FRAME,
  steps: [click('iframe', SOON)],
  fails: /covered by <iframe>/,
});

scene("no key goes into another origin's frame", {
  html: `<p onclick="document.querySelector('iframe').focus()">Pay</p>${FOREIGN_FRAME}`,
  steps: [click('p'), press('a')],
  fails: /^step 2 .*frame/,
});

scene('a field that cancels the input', {
  html: `<input onbeforeinput="return false">`,
  steps: [fill('input', 'new')],
  fails: /refused/,
});

scene('text is never typed into a field that stole the focus', {
  html: `<input id="field" onfocus="other.focus()"><input id="other" oninput="state.other = value">`,
  steps: [fill('#field', 'new', SOON)],
  fails: /focus/,
});

scene('a cover that comes up under the pointer gets no click', {
  html: `${WITNESS}<button onpointerover="veil.hidden = false">Go</button><div id="veil" hidden style="position: fixed; inset: 0"></div>`,
  steps: [click('button', SOON)],
  fails: /covered by <div id="veil">/,
});

for (const [title, action] of [
  ['click', click('button')],
  ['Enter', press('Enter')],
]) {
  scene(`a form that the browser will not submit on ${title}`, {
    html: `<form onsubmit="state.sent = true; return false"><input name="email" type="email"><button>Go</button></form>`,
    steps: [fill('input', 'nobody'), action],
    fails: /^step 2 .*not submitted.*email/,
  });
}

const ROWS = {
  html: `${[7, 8].map((id) => `<p data-id="${id}"><button onclick="state.deleted = ${id}">Delete</button></p>`).join('')}
    <input oninput="state.note = value" style="position: relative; z-index: 1"><div class="modal-backdrop" style="position: fixed; inset: 0"></div>`,
  components: [
    {
      name: 'Row',
      selector: 'p',
      properties: [{ name: 'id', extract: { from: 'dom.attr', path: 'data-id' } }],
      children: [{ name: 'Delete', selector: 'button' }],
    },
  ],
  tool: { params: [{ name: 'id', type: 'number', required: true }] },
  steps: [fill('input', 'bye'), { click: { query: 'Row[id="{{id}}"] Delete', ...SOON } }],
};

scene('a failure names the step, the query, the cause and the steps that ran', {
  ...ROWS,
  args: { id: 7 },
  fails:
    /^step 2 \(click 'Row\[id="7"\] Delete'\): covered by <div class="modal-backdrop"> for 60ms.*step 1/is,
  state: { note: 'bye' },
});

scene('a query with no match names the predicate and the values that were there', {
  ...ROWS,
  args: { id: 9 },
  fails: /id.*"7", "8"/,
  state: { note: 'bye' },
});

for (const args of [{}, { id: 'seven' }, { id: 7, force: true }]) {
  scene(`the arguments ${JSON.stringify(args)} run no step`, {
    ...ROWS,
    args,
    fails: args.force ? /force/ : /\bid\b/,
  });
}

const signIn = (html) => ({
  html,
  components: [{ name: 'Problem', selector: '[role=alert]', properties: TEXT }],
  tool: { fail_on: { query: 'Problem', property: 'text' } },
});
const later = (change) => `<button onclick="setTimeout(() => { ${change} }, 50)">Sign in</button>`;
const SIGN_IN = [click('button'), { wait_for: { css: 'h1', timeout_ms: 60_000 } }];

scene("fail_on ends a wait at once with the page's own words", {
  ...signIn(`<p id="note" role="alert" hidden>Wrong password</p>${later('note.hidden = false')}`),
  steps: SIGN_IN,
  fails: /Wrong password/,
});

scene('fail_on sees new words in an old message', {
  ...signIn(`<p id="note" role="alert">Session expired</p>${later(`note.textContent = 'Wrong password'`)}`),
  steps: SIGN_IN,
  fails: /Wrong password/,
});

scene('fail_on is heard after the last step', {
  ...signIn(
    `<p id="note" role="alert"></p><button onclick="note.textContent = 'Wrong password'">Sign in</button>`,
  ),
  steps: [click('button')],
  fails: /Wrong password/,
});

scene('fail_on ignores a message that was there before', {
  ...signIn(
    `<p role="alert">Session expired</p><h1 id="hello"></h1>${later(`state.user = hello.textContent = 'Ada'`)}`,
  ),
  steps: SIGN_IN,
  state: { user: 'Ada' },
});

for (const event of ['change', 'blur']) {
  scene(`a field that clamps its number on ${event}`, {
    html: `<input on${event}="value = Math.min(value, 10)">`,
    steps: [fill('input', '50')],
    fails: 'refused the value|changed the value',
  });
}

scene('a number that is clamped as the click takes the focus is not sent', {
  html: '<input onblur="value = Math.min(value, 10)"><button onclick="state.sent = true">Send</button>',
  steps: [fill('input', '50'), click('button')],
  fails: 'step 2 .*changed the value',
});

scene('a value that the app takes back in a later task', {
  html: `<input value="old" oninput="const { port1, port2 } = (window.channel = new MessageChannel());
    port1.onmessage = () => (this.value = 'old'); port2.postMessage(0)">`,
  steps: [fill('input', 'new')],
  fails: 'refused the value|changed the value',
});

scene('a cleared field that is given its default again on blur', {
  html: `<input value="1" onblur="value ||= '1'">`,
  steps: [fill('input', '')],
  fails: 'changed the value',
});

scene('a synthetic click on a file input', {
  html: '<input type="file">',
  steps: [click('input')],
  vias: SYNTHETIC_VIAS,
  fails: 'opens only for real input',
});

const redrawn = (value) =>
  `<div oninput="state.heard = true; if (event.target.isConnected) innerHTML = '<input value=' + ${value} + '>'"><input value="old"></div>`;

scene('a field that is drawn again without the value', {
  html: redrawn(`'old'`),
  steps: [fill('input', 'new')],
  fails: 'refused the value|changed the value',
  state: { heard: true },
});

scene('a field that is drawn again with the value', {
  html: redrawn('event.target.value'),
  steps: [fill('input', 'new')],
  state: { heard: true },
});

scene('a field that is drawn again without the value when it loses the focus', {
  html: `<div id="box"><input value="old" onblur="queueMicrotask(() => (box.innerHTML = '<input value=old>'))"></div>`,
  steps: [fill('input', 'new')],
  fails: 'changed the value',
});

scene('a field that gives way to the next, empty one', {
  html: `<div oninput="state.answer ??= event.target.value; if (event.target.isConnected) innerHTML = '<input name=second>'"><input name="first"></div>`,
  steps: [fill('input', 'new')],
  state: { answer: 'new' },
});

scene('a field that takes its value back a task after losing the focus', {
  html: `<input value="old" onblur="const { port1, port2 } = (window.channel = new MessageChannel());
    port1.onmessage = () => (this.value = 'old'); port2.postMessage(0)">`,
  steps: [fill('input', 'new')],
  fails: 'changed the value',
});

for (const [control, html, value] of [
  ['checkbox', `<input type="checkbox" onchange="requestAnimationFrame(() => (checked = false))">`, 'true'],
  [
    'select',
    `<select onchange="requestAnimationFrame(() => (value = 'a'))"><option>a<option>b</select>`,
    'b',
  ],
  ['field', `<input value="old" oninput="requestAnimationFrame(() => (value = 'old'))">`, 'new'],
]) {
  scene(`a ${control} that the app puts back as it next draws`, {
    html,
    steps: [fill('input, select', value)],
    fails: 'refused the value|changed the value',
  });
}

scene('a choice that a later one resets is not sent', {
  html: `<select id="city"><option>Oslo<option>Bergen</select>
    <select id="land" onchange="city.value = 'Oslo'"><option>a<option>b</select><button onclick="state.sent = true">Send</button>`,
  steps: [fill('#city', 'Bergen'), fill('#land', 'b'), click('button')],
  fails: 'step 3 .*changed the value that <select id="city">',
});

for (const [control, markup, value] of [
  ['select', '<select name=a><option>1<option>2</select>', '2'],
  ['checkbox', '<input name=a type=checkbox>', 'true'],
]) {
  scene(`a ${control} that is drawn again as it was`, {
    html: `<p onchange="innerHTML = '${markup}'">${markup}</p>`,
    steps: [fill('[name=a]', value)],
    fails: 'refused the value',
  });
}

scene('with no wait, an error that comes with a response still fails the run', {
  html: `<button onclick="disabled = true; fetch('/check').then(() => (problem.textContent = 'Wrong password'))">Sign in</button><p id="problem"></p>`,
  components: [{ name: 'Problem', selector: '#problem' }],
  steps: [click('button')],
  tool: { fail_on: { query: 'Problem' } },
  fails: /^Wrong password$/,
});
