import { scene, test } from './support/stage';
import { noContentAt, waitFor } from './support/steps';

const drag = (css, to, { after = [], timeout_ms } = {}) => ({
  steps: [{ drag: { css, to: 'Place', timeout_ms } }, ...after],
  components: [{ name: 'Place', selector: to }],
});
const NOT_TAKEN = /nothing took the drop/;

const board = (script) => `<p id="card" draggable="true">Card</p><div id="bin" style="height: 80px">Bin</div>
  <script>card.ondragstart = ({ dataTransfer }) => dataTransfer.setData('text/plain', 'card 7'); ${script}</script>`;

scene('HTML drag and drop carries its data, and tells the source that it was taken', {
  html: board(`bin.ondragover = () => false;
    bin.ondrop = ({ dataTransfer }) => (state.got = dataTransfer.getData('text/plain'), false);
    card.ondragend = ({ dataTransfer }) => dataTransfer.dropEffect !== 'none' && card.remove();`),
  ...drag('#card', '#bin'),
  state: { got: 'card 7' },
});

scene('a drop that the zone refuses fails, though an old match meets the wait', {
  html: board(`bin.ondragover = ({ dataTransfer }) => ((dataTransfer.dropEffect = 'none'), false);
    bin.ondrop = () => (state.got = true);
    card.ondragend = ({ dataTransfer }) => (state.effect = dataTransfer.dropEffect);`),
  ...drag('#card', '#bin', { after: [waitFor('#card')] }),
  fails: NOT_TAKEN,
  state: { effect: 'none' },
});

scene('dnd-kit sorts by a handle', {
  app: 'drag.dndKit',
  ...drag('#A button', '#D'),
  state: { order: 'BCDAE' },
});

test.describe('at length', { tag: '@slow' }, () => {
  const byId = (id) => `#${id}`;
  for (const [app, row, handle = ''] of [
    ['sortableNative', byId],
    ['sortablePointer', byId],
    ['dndKitHeld', byId, ' button'],
    ['pangea', byId],
    ['aria', (id) => `[data-key=${id}]`],
  ]) {
    for (const [from, to, order] of [
      ['A', 'D', 'BCDAE'],
      ['E', 'B', 'AEBCD'],
      ['B', 'C', 'ACBDE'],
    ]) {
      scene(`${app}: ${from} takes the place of ${to}`, {
        app: `drag.${app}`,
        ...drag(row(from) + handle, row(to)),
        state: { order },
      });
    }
    scene(`${app}: a drop outside the list fails`, {
      app: `drag.${app}`,
      ...drag(row('A') + handle, '#aside'),
      fails: NOT_TAKEN,
      state: { order: 'ABCDE' },
    });
  }

  for (const app of ['sortableNative', 'sortablePointer']) {
    scene(`${app}: into an empty list`, {
      app: `drag.${app}`,
      ...drag('#B', '#done'),
      state: { order: 'ACDE', done: 'B' },
    });
    scene(`${app}: a list of another group takes nothing`, {
      app: `drag.${app}`,
      ...drag('#B', '#locked'),
      fails: NOT_TAKEN,
      state: { order: 'ABCDE' },
    });
  }

  scene('dnd-kit: to a row that is scrolled out of sight', {
    app: 'drag.dndKitLong',
    ...drag('#B button', '#T'),
    state: { order: 'ACDEFGHIJKLMNOPQRSTBUVWXYZ' },
  });

  scene('a zone that shows only during the drag', {
    html: board(`bin.hidden = true;
      card.ondrag = () => (bin.hidden = false);
      card.ondragend = () => (bin.hidden = true);
      bin.ondragover = () => false;
      bin.ondrop = () => (card.remove(), (state.isBinned = true), false);`),
    ...drag('#card', '#bin'),
    state: { isBinned: true },
  });

  scene('a zone that never shows fails, and the drag is ended', {
    html: board(`bin.hidden = true; card.ondragend = () => (state.hasEnded = true);`),
    // Longer than the debugger stays attached with no input.
    ...drag('#card', '#bin', { timeout_ms: 3200 }),
    fails: /its destination 'Place': hidden/,
    state: { hasEnded: true },
  });

  scene('a missing destination fails before anything is touched', {
    html: board('card.onpointerdown = () => (state.isTouched = true);'),
    ...drag('#card', '#nowhere', { timeout_ms: 200 }),
    fails: /its destination 'Place': no element on the page matches/,
  });

  scene('a page that is left in the midst of a drag has had no drop', {
    html: `<p id="card" onpointerdown="setTimeout(() => (location = '/other'))">Card</p><p id="bin">Bin</p>`,
    ...drag('#card', '#bin'),
    ...noContentAt('/other'),
    fails: /left before the drop/,
  });

  scene('a page that captures the pointer', {
    html: `<p id="knob" style="width: 50px">Knob</p><div id="bin" style="height: 80px">Bin</div><script>
      knob.onpointerdown = ({ pointerId }) => knob.setPointerCapture(pointerId);
      knob.onpointerup = ({ x, y }) => {
        document.elementFromPoint(x, y).append(knob);
        state.parent = knob.parentNode.id;
      };</script>`,
    ...drag('#knob', '#bin'),
    state: { parent: 'bin' },
  });

  scene('a list that puts the row somewhere else fails', {
    html: `<ul id="list"><li id="A" draggable="true">A<li id="B">B<li>C<li>D</ul><script>
      list.ondragover = () => false;
      list.ondrop = () => (list.append(A), false);</script>`,
    ...drag('#A', '#B'),
    fails: /put it somewhere else/,
  });
});
