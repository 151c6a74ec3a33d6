import { scene } from './support/stage';
import { click, fill, press, TEXT, waitFor } from './support/steps';

const button = (attributes = '') =>
  `<button id="go" ${attributes} onclick="state.clicks = (state.clicks ?? 0) + 1">Go</button>`;
const once = { steps: [click('#go')], state: { clicks: 1 } };

/** The change comes a while after the tool's first step, however slowly the page loads. */
const late = (html, change) => ({
  html: `<p style="position: relative; z-index: 9" onclick="setTimeout(() => { ${change} }, 120)">Start</p>${html}`,
  steps: [click('p'), click('#go')],
  state: { clicks: 1 },
});

scene(
  'a target that appears late',
  late(`<template id="later">${button()}</template>`, 'document.body.append(later.content)'),
);
scene('a target that is enabled late', late(button('disabled'), 'go.disabled = false'));
scene(
  'a target that is uncovered late',
  late(`${button()}<div id="veil" style="position: fixed; inset: 0"></div>`, 'veil.remove()'),
);
scene(
  'a target that a style sheet shows late, with no DOM change',
  late(`<style>#go { display: none }</style>${button()}`, 'document.styleSheets[0].deleteRule(0)'),
);

const moving = (animate) => ({
  html: `<p onclick="move()">Start</p><div id="box"><button id="go" onclick="state.left = Math.round(getBoundingClientRect().left)">Go</button></div>
    <script>function move() { ${animate} }</script>`,
  steps: [click('p'), click('#go')],
  state: { left: 308 },
});

scene(
  'a target inside an animation is clicked where it comes to rest',
  moving(`box.animate({ translate: '300px' }, { duration: 200, fill: 'both' })`),
);
scene(
  'a target that a script moves is clicked where it comes to rest',
  moving(
    `let left = 0; const step = () => { box.style.marginLeft = (left += 25) + 'px'; if (left < 300) requestAnimationFrame(step); }; step();`,
  ),
);

scene('an endless animation that moves nothing does not hold a click up', {
  ...once,
  html: `${button()}<script>go.animate({ color: 'red' }, { duration: 300, iterations: Infinity })</script>`,
});

scene('an animation that waits for a scroll does not hold a click up', {
  ...once,
  html: `${button()}<script>go.animate({ translate: '0 50px' }, { timeline: new ScrollTimeline() })</script>`,
});

scene('a target that is replaced when the pointer arrives', {
  ...once,
  html: `<div onpointerover="onpointerover = null; innerHTML = innerHTML">${button()}</div>`,
});

scene('a field that is replaced when it gets focus', {
  html: `<div><input oninput="state.name = isConnected && value"></div><script>
    const box = document.querySelector('div');
    box.addEventListener('focusin', () => (box.innerHTML = box.innerHTML), { once: true })</script>`,
  steps: [fill('input', 'Ada')],
  state: { name: 'Ada' },
});

scene('a button that is replaced when a field loses focus', {
  html: `<input onblur="box.innerHTML = box.innerHTML"><div id="box">${button()}</div>`,
  steps: [fill('input', 'Ada'), click('#go')],
  state: { clicks: 1 },
});

scene('a button that moves away when a field loses focus', {
  html: `<input onblur="style.marginBottom = '80px'"><div>${button()}</div>`,
  steps: [fill('input', 'Ada'), click('#go')],
  state: { clicks: 1 },
});

scene('a button that moves sideways when a field loses focus', {
  ...once,
  html: `<input onblur="style.marginRight = '200px'">${button()}`,
  steps: [fill('input', 'Ada'), click('#go')],
});

scene('a button that is covered for a while when a field loses focus', {
  ...once,
  html: `<input onblur="veil.hidden = false; setTimeout(() => veil.remove(), 200)">${button()}
    <div id="veil" hidden style="position: fixed; inset: 0"></div>`,
  steps: [fill('input', 'Ada'), click('#go')],
});

scene('links and forms whose address is a script', {
  html: `<script>count = () => void (state.runs = (state.runs ?? 0) + 1)</script>
    <a href="javascript:count()"><b>Next</b></a><form action="javascript:count()"><input><button>Send</button></form>`,
  steps: [click('a'), press('Enter'), click('button')],
  state: { runs: 3 },
});

scene('Enter in a form that has a script for its address, and no button', {
  html: `<form action="javascript:void (state.runs = (state.runs ?? 0) + 1)"><input></form>`,
  steps: [fill('input', 'Ada'), press('Enter')],
  state: { runs: 1 },
});

scene('a half-ticked checkbox is turned off', {
  html: `<input id="all" type="checkbox" onchange="state.all = checked"><script>document.querySelector('input').indeterminate = true</script>`,
  steps: [fill('input', 'false')],
  state: { all: false },
});

scene('a button whose content is replaced while it is pressed', {
  html: `<button id="go" onmousedown="innerHTML = '<b>Going</b>'" onclick="state.clicks = (state.clicks ?? 0) + 1"><b>Go now</b></button>`,
  ...once,
});

scene('a suggestion that is taken at the press, from a list that closes with the focus', {
  html: `<input id="city" onblur="list.remove()"><p id="list" onmousedown="state.city = city.value = 'Oslo'">Oslo</p>`,
  steps: [fill('input', 'Os'), click('p')],
  state: { city: 'Oslo' },
});

scene('a real press that the page may have acted on is not made again', {
  html: '<button onmousedown="state.deleted = (state.deleted ?? 0) + 1" onfocus="this.remove()">Delete</button>'.repeat(
    2,
  ),
  steps: [click('button', { query: 'Target1#0' })],
  vias: ['real'],
  fails: 'may have acted',
  state: { deleted: 1 },
});

scene('a checkbox at the edge of a row', {
  html: `<div onclick="state.opened = event.target === this"><input type="checkbox" onchange="state.done = checked"> Task</div>`,
  steps: [fill('div', 'true')],
  state: { opened: false, done: true },
});

scene('a target below the fold, on a page that scrolls smoothly', {
  ...once,
  html: `<style>html { scroll-behavior: smooth }</style><div style="height: 5000px"></div>${button()}`,
});

scene('a target in nested scrollers', {
  ...once,
  html: `<div style="height: 200px; overflow: auto"><div style="margin-top: 900px; width: 200px; overflow: auto">
    ${button('style="margin-left: 900px"')}</div></div>`,
});

scene('a target under a tall sticky header', {
  ...once,
  html: `<header style="position: sticky; top: 0; height: 70vh"></header><div style="padding: 1500px 0">${button()}</div>
    <script>go.scrollIntoView()</script>`,
});

scene('a target taller than the window', { ...once, html: button('style="height: 5000px"') });

scene('a target whose middle is covered', {
  ...once,
  html: `${button('style="width: 300px; height: 40px"')}<i style="position: absolute; inset: 0 auto auto 130px; padding: 30px"></i>`,
});

scene('a link that wraps across lines', {
  html: `<p style="width: 20ch; font: 16px/3 monospace">aaaaaaaaaaaaaaa <a id="go" onclick="state.clicks = 1">bbb ccc</a></p>`,
  ...once,
});

scene('a row is clicked, and not the button in its middle', {
  html: `<div id="go" style="text-align: center" onclick="state.opened = true">. <button onclick="state.deleted = true">Delete</button> .</div>`,
  steps: [click('#go')],
  state: { opened: true },
});

scene('a wrapper is clicked through the button that fills it', {
  ...once,
  html: `<span>${button()}</span>`,
  steps: [click('span')],
});

scene('a button that shows only while the pointer is over its row', {
  ...once,
  html: `<style>#go { display: none } p:hover #go { display: inline }</style><p>Row ${button()}</p>`,
});

scene('a checkbox that is hidden behind its label', {
  html: `<label><input type="checkbox" style="display: none" onchange="state.agreed = checked"> Agree</label>`,
  steps: [fill('input', 'true')],
  state: { agreed: true },
});

scene('a target with hidden twins', {
  html: `${[
    'display: none',
    'visibility: hidden',
    'width: 0; height: 0; padding: 0; border: 0; overflow: hidden',
  ]
    .map((style) => `<button style="${style}" onclick="state.twin = true">Go</button>`)
    .join('')}${button()}`,
  steps: [click('button')],
  state: { clicks: 1 },
});

scene('a target with twins in a closed drawer and an inert page', {
  html: `<button style="position: fixed; left: -300px" onclick="state.twin = true">Go</button>
    <div inert><button>Go</button></div>${button()}`,
  steps: [click('button')],
  state: { clicks: 1 },
});

scene('waits for something to go, and for something hidden to arrive', {
  html: `<p onclick="setTimeout(() => { this.remove(); setTimeout(() => (box.innerHTML = '<i hidden></i>'), 50) }, 50)">Start</p>
    <div id="box"></div><button onclick="state.seen = document.querySelectorAll('p, i').length + box.firstChild.localName">Go</button>`,
  steps: [click('p'), waitFor('p', { state: 'gone' }), waitFor('i', { state: 'attached' }), click('button')],
  state: { seen: '1i' },
});

const readsHeading = {
  components: [{ name: 'Heading', selector: 'h1', properties: TEXT }],
  tool: { returns: { value: { query: 'Heading', property: 'text' } } },
  envelope: { value: 'New' },
};
const ANSWER = `fetch('/data').then(() => (heading.textContent = 'New'))`;

scene('a spinner that has yet to show is not taken for one that has gone', {
  ...readsHeading,
  html: `<h1 id="heading">Old</h1><p id="spinner" hidden>…</p>
    <button onclick="setTimeout(() => { spinner.hidden = false; ${ANSWER}.then(() => (spinner.hidden = true)) })">Go</button>`,
  steps: [click('button'), waitFor('#spinner', { state: 'gone' })],
});

scene("a new address is not read while it still shows the last one's content", {
  ...readsHeading,
  views: [{ name: 'Next', route: '/next' }],
  html: `<h1 id="heading">Old</h1><button onclick="className = 'on'; history.pushState(null, '', '/next'); ${ANSWER}">Go</button>`,
  steps: [click('button'), { wait_for: { view: 'Next' } }],
});
