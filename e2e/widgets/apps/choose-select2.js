import $ from 'jquery';
import install from 'select2';
import css from 'select2/dist/css/select2.css?inline';
import { optionTags, plainApp } from '../support/choices';

install(window, $);

const widget = (markup, options) =>
  plainApp(css, markup, (field, choose) =>
    $(field)
      .select2({ width: '300px', placeholder: 'Fruit', ...options })
      .on('change', () => choose($(field).val())),
  );

export const combobox = widget(`<select><option></option>${optionTags}</select>`, { allowClear: true });
export const multiple = widget(`<select multiple>${optionTags}</select>`);
export const remote = widget('<select></select>', {
  minimumInputLength: 2,
  ajax: {
    url: '/search',
    delay: 150,
    processResults: (names) => ({ results: names.map((id) => ({ id, text: id })) }),
  },
});
