import { scene } from './support/stage';
import { click, fill, press, waitFor } from './support/steps';

const pear = click('[role=menuitem], [role=option], sl-option', { text: 'Pear' });
const state = { fruit: 'Pear' };
const isSlow = (app) => !/^(radix|react-select)/.test(app);

for (const app of [
  'radix.menu',
  'radix.select',
  'mui.select',
  'headless.menu',
  'headless.select',
  'aria.menu',
  'aria.select',
  'react-select.select',
  'shoelace.select',
]) {
  scene(`choose from ${app}`, { app, isSlow: isSlow(app), steps: [click('#open'), pear], state });
}

for (const library of ['mui', 'headless', 'aria', 'react-select']) {
  scene(`type into ${library}.combobox, then choose`, {
    app: `${library}.combobox`,
    isSlow: isSlow(library),
    steps: [fill('input[role=combobox]', 'Pe'), pear],
    state,
  });
}

scene('choose from a combobox by keyboard', {
  app: 'mui.combobox',
  steps: [fill('input', 'Pe'), waitFor('[role=option]'), press('ArrowDown'), press('Enter')],
  state,
});

scene('choose from a submenu', {
  app: 'radix.submenu',
  steps: [click('#open'), click('#more'), pear],
  state,
});

for (const library of ['radix', 'mui', 'shoelace']) {
  scene(`fill in ${library}.dialog, then use the page behind it`, {
    app: `${library}.dialog`,
    isSlow: isSlow(library),
    steps: [click('#open'), fill('#name', 'Ada'), click('#close'), click('#after')],
    state: { name: 'Ada', after: true },
  });
}

const menu = (script) => `<button id="open">Fruit</button><script>
  const item = Object.assign(document.createElement('p'), { role: 'menuitem', textContent: 'Pear' });
  const trigger = document.querySelector('#open');
  const show = () => document.body.append(item);
  const choose = () => { state.fruit = 'Pear'; item.remove(); };
  ${script}</script>`;

scene('a menu that opens on pointerdown and needs the pointer to have moved', {
  html: menu(`let moved = 0;
    trigger.onpointerdown = (event) => event.pointerType === 'mouse' && event.buttons === 1 && show();
    item.onpointermove = (event) => (moved += Math.hypot(event.movementX, event.movementY));
    item.onpointerup = () => moved && choose();`),
  steps: [click('#open'), pear],
  state,
});

scene('a menu that ignores a click that comes too soon', {
  html: menu(`let shownAt;
    trigger.onclick = () => { shownAt = performance.now(); show(); };
    item.onclick = () => performance.now() - shownAt > 200 && choose();`),
  steps: [click('#open'), pear],
  state,
});

scene('a menu that listens only from the frame after it opens', {
  html: menu(`trigger.onclick = () => { show(); requestAnimationFrame(() => (item.onclick = choose)); };`),
  steps: [click('#open'), pear],
  state,
});

scene('an option that stays open is clicked only once', {
  html: menu(`trigger.onclick = show; item.onclick = () => (state.clicks = (state.clicks ?? 0) + 1);`),
  steps: [click('#open'), pear],
  state: { clicks: 1 },
});
