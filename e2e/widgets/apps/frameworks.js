import { html as litHtml, LitElement } from 'lit';
import { h, render } from 'preact';
import { useState } from 'preact/hooks';
import solidHtml from 'solid-js/html';
import { createMutable } from 'solid-js/store';
import { render as renderSolid } from 'solid-js/web';
import { createApp, reactive } from 'vue/dist/vue.esm-bundler.js';

const INITIAL = { name: 'old', agreed: false };

export function vue(root) {
  const state = (window.state = reactive({ ...INITIAL, lazy: '' }));
  const template = `<input id="name" v-model="state.name"><input id="lazy" v-model.lazy="state.lazy">
    <input id="agreed" type="checkbox" v-model="state.agreed">`;
  createApp({ template, setup: () => ({ state }) }).mount(root);
}

export function preact(root) {
  function App() {
    const [name, setName] = useState(INITIAL.name);
    const [agreed, setAgreed] = useState(INITIAL.agreed);
    window.state = { name, agreed };
    return [
      h('input', { id: 'name', value: name, onInput: ({ target }) => setName(target.value) }),
      h('input', { id: 'agreed', type: 'checkbox', checked: agreed, onChange: () => setAgreed(!agreed) }),
    ];
  }
  render(h(App), root);
}

export function solid(root) {
  const state = (window.state = createMutable({ ...INITIAL }));
  const view = () => solidHtml`
    <input id="name" value=${() => state.name} onInput=${({ target }) => (state.name = target.value)} />
    <input id="agreed" type="checkbox" onChange=${({ target }) => (state.agreed = target.checked)} />`;
  renderSolid(view, root);
}

export function lit(root) {
  class LitForm extends LitElement {
    set(change) {
      Object.assign(window.state, change);
      this.requestUpdate();
    }
    render() {
      const { name, agreed } = window.state;
      return litHtml`
        <input id="name" .value=${name} @input=${({ target }) => this.set({ name: target.value })} />
        <input id="agreed" type="checkbox" .checked=${agreed} @change=${() => this.set({ agreed: !agreed })} />`;
    }
  }
  window.state = { ...INITIAL };
  customElements.define('lit-form', LitForm);
  root.append(new LitForm());
}
