/** A list that is keyed by position keeps its elements, and gives them to other rows. */
import { scene } from './support/stage';
import { click, fill, TEXT } from './support/steps';

const LIST = `<style>#list button { width: 80px }</style>
  <div id="list" onclick="(state.clicked ??= []).push(event.target.textContent)"><button>A</button><button>B</button></div>
  <script>function sort() { const [a, b] = document.querySelectorAll('#list button'); [a.textContent, b.textContent] = [b.textContent, a.textContent] }</script>`;
const clickA = click('#list button', { text: 'A', timeout_ms: 300 });
const state = { clicked: ['A'] };

scene('a list that is sorted while its target is watched for movement', {
  html: `<p onclick="list.style.color = 'red'; requestAnimationFrame(sort)">Sort</p>${LIST}`,
  steps: [click('p'), clickA],
  state,
});

scene('a list that is sorted as the pointer arrives', {
  html: `<p onclick="className = 'armed'; list.onpointerover = () => { list.onpointerover = null; sort() }">Arm</p>${LIST}`,
  steps: [click('p'), clickA],
  state,
});

scene('a list that is sorted as the press takes the focus from a field', {
  html: `<input onblur="onblur = null; sort()">${LIST}`,
  steps: [fill('input', 'x'), clickA],
  state,
});

scene('a row that is filtered out as the press takes the focus from a field', {
  html: `<input onblur="onblur = null; sort(); document.querySelector('#list :last-child').remove()">${LIST}`,
  steps: [fill('input', 'x'), clickA],
  fails: /^step 2 .*no Target2 has text="A"/,
});

scene('fields that change roles as the focus moves', {
  html: `<input id="first" onblur="onblur = null; [a.name, b.name] = [b.name, a.name]">
    <p oninput="state[event.target.name] = event.target.value"><input id="a" name="x"><input id="b" name="y"></p>`,
  steps: [fill('#first', '1'), fill('[name=x]', 'mine')],
  state: { x: 'mine' },
});

scene('a button that changes its words under the pointer is still the target', {
  html: `<button style="width: 90px" onpointerover="textContent = 'Unfollow'" onclick="state.clicked = true">Following</button>`,
  steps: [click('button', { text: 'Following' })],
  state: { clicked: true },
});

scene('a button that changes its state at the press is still clicked', {
  html: `<input><button class="idle" onmousedown="className = 'pressed'" onclick="state.clicked = true">Go</button>`,
  steps: [fill('input', 'x'), click('.idle')],
  state: { clicked: true },
});

scene('a field that drops its placeholder at focus is still the target', {
  html: `<input placeholder="Search" onfocus="placeholder = ''" oninput="state.text = value">`,
  steps: [fill('[placeholder=Search]', 'tea')],
  state: { text: 'tea' },
});

scene('a field that drops its placeholder at focus is still clicked', {
  html: `<input id="first"><input placeholder="Date" onfocus="placeholder = ''" onclick="state.clicked = true">`,
  steps: [fill('#first', 'x'), click('[placeholder=Date]')],
  state: { clicked: true },
});

for (const [control, markup, value] of [
  ['selects', (name) => `<select id="${name}" name="${name}"><option>1<option>2</select>`, '2'],
  ['checkboxes', (name) => `<input id="${name}" name="${name}" type="checkbox">`, 'true'],
]) {
  scene(`${control} that change roles as the focus moves`, {
    html: `<input id="first" onblur="onblur = null; [a.name, b.name] = [b.name, a.name]">
      <p onchange="state[event.target.name] = true">${markup('a')}${markup('b')}</p>`,
    steps: [fill('#first', '1'), fill('[name=a]', value)],
    state: { a: true },
  });
}

scene('a ticked row whose element goes to the next row', {
  html: `<ul><li><b>A</b><input type="checkbox"></li><li><b>B</b><input type="checkbox"></li></ul><script>
    onchange = ({ target }) => {
      state.done = target.previousSibling.textContent;
      target.previousSibling.textContent = 'B';
      target.checked = false;
      document.querySelector('li:last-child').remove();
    }</script>`,
  components: [
    { name: 'Row', selector: 'li', properties: TEXT, children: [{ name: 'Done', selector: 'input' }] },
  ],
  steps: [{ fill: { query: 'Row[text=A] Done', value: 'true' } }],
  state: { done: 'A' },
});

scene('a row that is filtered out as the focus moves to its field', {
  html: `<input id="first" onblur="row.firstChild.textContent = 'B'"><p id="row"><b>A</b><input oninput="state.wrote = true"></p>`,
  steps: [fill('#first', 'x'), fill('#row', 'mine', { text: 'A', timeout_ms: 300 })],
  fails: /^step 2 .*no Target2 has text="A"/,
});
