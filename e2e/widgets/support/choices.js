/** What the widgets in `apps/choose-*` offer. Each app keeps what is chosen in `state.value`. */
export const NAMES = ['Pineapple', 'Apple', 'Prickly pear', 'Pear', 'Plum', 'Cherry'];
export const SOLD_OUT = 'Plum';
export const MANY = Array.from({ length: 1000 }, (_, at) => `Item ${at + 1}`);

export const optionsOf = (names) =>
  names.map((name) => ({ value: name, label: name, disabled: name === SOLD_OUT }));

export const optionTags = NAMES.map(
  (name) => `<option ${name === SOLD_OUT ? 'disabled' : ''}>${name}</option>`,
).join('');

export const search = (text) =>
  fetch(`/search?q=${encodeURIComponent(text)}`).then((answer) => answer.json());

/** An app without a framework. */
export const plainApp = (css, markup, start) => (root) => {
  root.innerHTML = `<style>${css}</style><div id="it" style="width: 400px">${markup}</div>`;
  start(root.querySelector('#it > *'), (value) => (window.state.value = value));
};
