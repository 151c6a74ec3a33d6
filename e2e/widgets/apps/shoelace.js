import '@shoelace-style/shoelace/dist/components/button/button.js';
import '@shoelace-style/shoelace/dist/components/checkbox/checkbox.js';
import '@shoelace-style/shoelace/dist/components/dialog/dialog.js';
import '@shoelace-style/shoelace/dist/components/input/input.js';
import '@shoelace-style/shoelace/dist/components/option/option.js';
import '@shoelace-style/shoelace/dist/components/select/select.js';
import theme from '@shoelace-style/shoelace/dist/themes/light.css?inline';

const app = (markup) => (root) => {
  root.innerHTML = `<style>${theme}</style>${markup}`;
  root.addEventListener(
    'sl-change',
    ({ target }) => (window.state[target.name] = target.checked ?? target.value),
  );
};

export const select = app(`<sl-select id="open" name="fruit" hoist>
  <sl-option value="Apple">Apple</sl-option><sl-option value="Pear">Pear</sl-option></sl-select>`);

export const form = app(`<form onsubmit="state.sent = new FormData(this).get('name'); return false">
  <sl-input name="name" value="old"></sl-input><sl-checkbox name="agreed">Agree</sl-checkbox>
  <sl-button type="submit">Send</sl-button></form>`);

export const dialog = app(`<sl-button id="open" onclick="edit.show()">Edit</sl-button>
  <sl-button id="after" onclick="state.after = true">After</sl-button>
  <sl-dialog id="edit"><sl-input id="name" name="name"></sl-input>
  <sl-button id="close" onclick="edit.hide()">Done</sl-button></sl-dialog>`);

export const disabled = app(`<sl-button disabled onclick="state.clicked = true">Send</sl-button>`);
