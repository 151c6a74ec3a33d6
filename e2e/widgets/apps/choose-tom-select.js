import TomSelect from 'tom-select';
import css from 'tom-select/dist/css/tom-select.css?inline';
import { optionTags, plainApp, search } from '../support/choices';

const widget = (markup, options) =>
  plainApp(
    css,
    markup,
    (field, choose) =>
      new TomSelect(field, { onChange: (value) => choose(structuredClone(value)), ...options }),
  );

export const combobox = widget(`<select><option value="">Fruit</option>${optionTags}</select>`);
export const multiple = widget(`<select multiple>${optionTags}</select>`);
export const tags = widget(`<select multiple>${optionTags}</select>`, { plugins: ['remove_button'] });
export const remote = widget('<select></select>', {
  load: (text, done) => search(text).then((names) => done(names.map((value) => ({ value, text: value })))),
});
