import { scene } from './support/stage';
import { click, waitFor } from './support/steps';

const WRONG = 'onclick="state.wrong = true"';
const RIGHT = 'onclick="state.clicked = true"';
const OPENS = `<script>row.addEventListener('click', () => (state.opened = true))</script>`;

for (const [title, content] of Object.entries({
  'its only button': `<button ${WRONG}>Delete</button>`,
  'a link': `a <a href="#away" ${WRONG}>Supplier</a> b`,
  "a checkbox's label": `a <label><input type="checkbox" ${WRONG}> Paid in full</label> b`,
  'a button in a web component': `a <x-delete><template shadowrootmode="open"><button ${WRONG}>Delete</button></template></x-delete> b`,
})) {
  scene(`a row that does not look clickable is clicked beside ${title}`, {
    html: `<li id="row" style="text-align: center">${content}</li>${OPENS}`,
    steps: [click('#row')],
    state: { opened: true },
  });
}

scene('a row that its controls fill is not clicked', {
  html: `<div id="row" style="display: grid; grid: auto / 1fr 1fr"><button ${WRONG}>Keep</button><button ${WRONG}>Delete</button></div>`,
  steps: [click('#row', { timeout_ms: 200 })],
  fails: /covered by its own controls, such as <button>/,
});

for (const [title, content] of Object.entries({
  'a checkbox over its icon': `<input type="checkbox" ${RIGHT} style="position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0"><svg height="20"></svg>`,
  'a checkbox and its label': `<input id="agree" type="checkbox" ${RIGHT}><label for="agree">Agree</label>`,
})) {
  scene(`a wrapper around ${title} stands for it`, {
    html: `<div id="wrapper" style="position: relative">${content}</div>`,
    steps: [click('#wrapper')],
    state: { clicked: true },
  });
}

scene('a banner in a collapsed box meets no wait', {
  html: `<div style="max-height: 0; overflow: hidden"><p class="banner">Saved</p></div>
    <div style="display: grid; grid-template-rows: 0fr"><div style="overflow: hidden"><p class="banner">Saved</p></div></div>
    <div style="width: 0; overflow: clip; position: relative"><p class="banner" style="position: absolute">Saved</p></div>`,
  steps: [waitFor('.banner', { timeout_ms: 200 })],
  fails: /hidden/,
});

scene('what escapes a box with no height is shown', {
  html: `<div style="height: 0; overflow: hidden"><p id="fixed" style="position: fixed">A</p><p id="absolute" style="position: absolute">B</p></div>
    <div style="height: 0"><span style="overflow: hidden"><b id="spilt">C</b></span></div>`,
  steps: [waitFor('#fixed'), waitFor('#absolute'), waitFor('#spilt')],
});
