import 'bootstrap/js/dist/dropdown';
import css from 'bootstrap/dist/css/bootstrap.min.css?inline';
import { NAMES, plainApp, SOLD_OUT } from '../support/choices';

const dropdown = (item, more = '') => `<div class="dropdown">
  <button class="btn dropdown-toggle" data-bs-toggle="dropdown" aria-expanded="false" ${more}>Fruit</button>
  <ul class="dropdown-menu">${NAMES.map((name) => `<li>${item(name, name === SOLD_OUT ? 'disabled' : '')}</li>`).join('')}</ul></div>`;

export const menu = plainApp(
  css,
  dropdown((name, disabled) => `<a class="dropdown-item ${disabled}" href="#">${name}</a>`),
  (root, choose) => (root.querySelector('ul').onclick = ({ target }) => choose(target.textContent)),
);

export const multiple = plainApp(
  css,
  dropdown(
    (name, disabled) =>
      `<label class="dropdown-item"><input type="checkbox" value="${name}" ${disabled}> ${name}</label>`,
    'data-bs-auto-close="outside"',
  ),
  (root, choose) =>
    (root.onchange = () => choose([...root.querySelectorAll(':checked')].map(({ value }) => value))),
);
