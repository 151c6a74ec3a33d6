import { scene } from './support/stage';
import { click } from './support/steps';

/** The extension's input takes a trip through the browser, and the page's own interval runs meanwhile. */
const jostled = (startsAt) => `<div id="gap"></div>
  <button id="keep" style="display: block; height: 40px">Keep</button>
  <button id="drop" style="display: block; height: 40px">Delete</button>
  <script>
    for (const type of ['mousedown', 'mouseup', 'click']) {
      keep.addEventListener(type, () => (state[type] = (state[type] ?? 0) + 1));
      drop.addEventListener(type, () => (state.wrong = type));
    }
    gap.style.height = '40px';
    keep.addEventListener('${startsAt}', () => {
      let ticks = 0;
      const jostling = setInterval(() => {
        gap.style.height = ++ticks % 2 ? '0' : '40px';
        if (ticks === 20) clearInterval(jostling);
      }, 4);
    }, { once: true });
  </script>`;

for (const [moment, startsAt] of Object.entries({ press: 'pointerover', release: 'pointerdown' })) {
  scene(`a real ${moment} never lands on what slides under the pointer`, {
    html: jostled(startsAt),
    // Whether the page moves at just that moment is a matter of chance.
    vias: Array(4).fill('real'),
    steps: [click('#keep')],
    state: { mousedown: 1, mouseup: 1, click: 1 },
  });
}
