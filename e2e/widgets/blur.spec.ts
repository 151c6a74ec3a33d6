/** What a page does as the last field loses the focus happens in the middle of the next step. */
import { scene } from './support/stage';
import { click, fill } from './support/steps';

const afterBlur = (change, html, step) => ({
  html: `<input id="first" onblur="onblur = null; ${change}">${html}`,
  steps: [fill('#first', '1'), step],
});
const SOON = { timeout_ms: 300 };
const SELECT = `<p id="box" onchange="state.choice = event.target.value"><select id="list"><option>1<option>2</select></p>`;
const SEND = `<dialog id="ask">Sure?</dialog><button id="send" onclick="state.sent = true">Send</button>`;

scene('a select that is replaced', {
  ...afterBlur('box.innerHTML = box.innerHTML', SELECT, fill('select', '2')),
  state: { choice: '2' },
});

scene('a select that gets other options', {
  ...afterBlur(`box.firstChild.innerHTML = '<option>0<option>9<option>2'`, SELECT, fill('select', '2')),
  state: { choice: '2' },
});

scene('a select that is disabled', {
  ...afterBlur('box.firstChild.disabled = true', SELECT, fill('select', '2', SOON)),
  fails: /^step 2 .*disabled/,
});

for (const [title, change, fails] of [
  ['marked disabled', `send.ariaDisabled = 'true'`, /^step 2 .*disabled/],
  ['hidden', 'send.hidden = true', /^step 2 .*hidden/],
  ['covered by a question', 'ask.showModal()', /^step 2 .*covered by <dialog/],
]) {
  scene(`a button that is ${title}`, { ...afterBlur(change, SEND, click('#send', SOON)), fails });
}

scene('a field that covers itself with a picker when it is clicked', {
  ...afterBlur(
    '',
    `<input id="date" readonly onfocus="veil.hidden = false; state.isOpen = true"><p id="veil" hidden style="position: fixed; inset: 0; margin: 0"></p>`,
    click('#date', SOON),
  ),
  state: { isOpen: true },
});
