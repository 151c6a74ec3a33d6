import { EXTENSION_VIAS, scene, SYNTHETIC_VIAS, VIAS } from './support/stage';
import { click, fill, press, TEXT } from './support/steps';

const shadow = (mode, markup) => `<x-card></x-card><script>
  document.querySelector('x-card').attachShadow({ mode: '${mode}' }).innerHTML = \`${markup}\`</script>`;
const FORM = `<form onsubmit="top.state.name = this.elements[0].value; return false"><input><button>Save</button></form>`;

for (const [mode, vias] of Object.entries({ open: VIAS, closed: EXTENSION_VIAS })) {
  scene(`a child component inside its parent's ${mode} shadow root`, {
    vias,
    html: `<input><button>Decoy</button>${shadow(mode, FORM)}`,
    components: [
      {
        name: 'Card',
        selector: 'x-card',
        children: [
          { name: 'Field', selector: 'input' },
          { name: 'Save', selector: 'button' },
        ],
      },
    ],
    steps: [{ fill: { query: 'Card Field', value: 'Ada' } }, { click: { query: 'Card Save' } }],
    state: { name: 'Ada' },
  });

  scene(`a host with a ${mode} root stands for its field, and keys reach it`, {
    vias,
    html: shadow(mode, FORM),
    steps: [fill('x-card', 'Ada'), press('Enter')],
    state: { name: 'Ada' },
  });
}

scene('a shadow button that is filled by slotted content', {
  html: `<x-button><template shadowrootmode="open"><button onclick="state.clicked = true"><slot></slot></button></template><b>Save this</b></x-button>`,
  steps: [click('button')],
  state: { clicked: true },
});

scene('a shadow button that is filled by slotted text', {
  html: `<x-button><template shadowrootmode="open"><button onclick="state.clicked = true"><slot></slot></button></template>Save this</x-button>`,
  steps: [click('button')],
  state: { clicked: true },
});

scene('Shoelace: input, checkbox and submit button', {
  app: 'shoelace.form',
  steps: [fill('sl-input', 'Ada'), fill('sl-checkbox', 'true'), click('sl-button')],
  state: { name: 'Ada', agreed: true, sent: 'Ada' },
});

scene('a same-origin frame, below the fold', {
  html: `<iframe src="/inner" style="margin: 2000px 150px; border: 20px solid; padding: 30px"></iframe>`,
  pages: { '/inner': `<div style="height: 900px"></div>${FORM}` },
  steps: [fill('input', 'Ada'), click('button')],
  state: { name: 'Ada' },
});

scene('a scaled frame inside a frame', {
  html: `<iframe src="/outer" width="600" height="400"></iframe>`,
  pages: { '/outer': `<iframe src="/inner" style="margin: 50px; scale: 0.5"></iframe>`, '/inner': FORM },
  steps: [fill('input', 'Ada'), press('Enter'), fill('input', 'Grace'), click('button')],
  state: { name: 'Grace' },
});

scene('a frame that is covered in the outer page', {
  html: `<iframe src="/inner"></iframe><div class="veil" style="position: fixed; inset: 0"></div>`,
  pages: { '/inner': FORM },
  steps: [click('button', { timeout_ms: 100 })],
  fails: /covered by <div class="veil">/,
});

const RESULT = {
  components: [{ name: 'Result', selector: 'output', properties: TEXT }],
  steps: [fill('input', 'Ada'), click('button'), fill('div', 'Note'), { wait_for: { query: 'Result' } }],
  tool: { returns: { value: { query: 'Result', property: 'text' } } },
  envelope: { value: 'Ada' },
};
const app = (
  script,
) => `<input><button>Save</button><output></output><div contenteditable>old</div><script nonce="test">
  const [input, button, output, note] = document.body.children;
  button.addEventListener('click', () => (state.name = output.textContent = input.value));
  note.addEventListener('input', () => (state.note = note.textContent));
  ${script}</script>`;
const saved = { name: 'Ada', note: 'Note' };

scene('strict CSP and Trusted Types, with no violation', {
  ...RESULT,
  html: app(`new ReportingObserver(() => (state.violation = true), { buffered: true }).observe();
    addEventListener('securitypolicyviolation', () => (state.violation = true))`),
  headers: {
    'content-security-policy':
      "default-src 'none'; img-src data:; script-src 'nonce-test'; require-trusted-types-for 'script'; trusted-types 'none'",
  },
  state: saved,
});

scene('plain http', {
  ...RESULT,
  html: app('state.isSecure = isSecureContext'),
  insecure: true,
  state: { ...saved, isSecure: false },
});

scene('patched built-ins', {
  vias: EXTENSION_VIAS,
  ...RESULT,
  html: app(`const broken = () => { throw new Error('patched'); };
    Element.prototype.querySelectorAll = Element.prototype.getBoundingClientRect = broken;
    HTMLElement.prototype.click = HTMLElement.prototype.focus = EventTarget.prototype.dispatchEvent = broken;
    window.requestAnimationFrame = window.MutationObserver = window.PointerEvent = window.CustomEvent = broken;
    Array.prototype.toJSON = document.execCommand = broken;`),
  state: saved,
});

scene('a form whose fields hide its members', {
  html: `<form onsubmit="state.sent = true; return false"><input id="name">
    ${[
      'elements',
      'requestSubmit',
      'matches',
      'children',
      'shadowRoot',
      'getAttribute',
      'parentNode',
      'getAnimations',
    ]
      .map((name) => `<input type="hidden" name="${name}">`)
      .join('')}</form>`,
  steps: [fill('#name', 'Ada'), press('Enter')],
  state: { sent: true },
});

const TRUSTED = `<input oninput="if (event.isTrusted) state.name = value" onkeydown="if (event.isTrusted && event.key === 'Enter') state.entered = true">
  <input type="checkbox" onclick="return event.isTrusted && (state.agreed = true)">
  <button onclick="if (event.isTrusted && navigator.userActivation.isActive) state.clicked = true">Pay</button>`;

scene('a page that demands isTrusted works with real input', {
  html: TRUSTED,
  vias: ['real'],
  steps: [fill('[oninput]', 'Ada'), press('Enter'), fill('[type=checkbox]', 'true'), click('button')],
  state: { name: 'Ada', entered: true, agreed: true, clicked: true },
});

scene('a page that demands isTrusted refuses synthetic input, and the step says so', {
  html: TRUSTED,
  vias: SYNTHETIC_VIAS,
  steps: [fill('[type=checkbox]', 'true')],
  fails: /refused/,
});

const GO = 'onclick="state.clicked = true"';

for (const [title, html] of [
  ['a list item', `<li class="wide"><a href="#go" ${GO}>Go</a></li>`],
  [
    'a web component',
    `<x-go class="wide" style="display: block"><template shadowrootmode="open"><style>b {}</style><button ${GO}><slot></slot></button></template>Go</x-go>`,
  ],
]) {
  scene(`${title} that is far wider than its one control`, {
    html,
    steps: [click('.wide')],
    state: { clicked: true },
  });
}

scene('a row with more to it than its button is not clicked on that button', {
  html: `<p id="row"><button ${GO}>Delete</button> Milk</p><script>row.addEventListener('click', () => (state.opened = true))</script>`,
  steps: [click('p')],
  state: { opened: true },
});

scene('a clickable row is clicked beside a button that is made of a span', {
  html: `<p onclick="state.opened = event.target === this" style="display: grid; place-items: center; height: 80px">
    Milk <span role="button" style="position: absolute" ${GO}>Delete</span></p>`,
  steps: [click('p')],
  state: { opened: true },
});
