import flatpickr from 'flatpickr';
import css from 'flatpickr/dist/flatpickr.css?inline';
import { German } from 'flatpickr/dist/esm/l10n/de';
import { plainApp } from '../support/choices';

const widget = (options) =>
  plainApp(css, '<input>', (field, choose) => {
    document.documentElement.lang = options?.locale ? 'de' : 'en';
    flatpickr(field, { onChange: ([day]) => choose(flatpickr.formatDate(day, 'Y-m-d')), ...options });
  });

export const date = widget();
export const german = widget({
  locale: German,
  altInput: true,
  altFormat: 'j. F Y',
  weekNumbers: true,
  showMonths: 2,
});
export const limited = widget({ defaultDate: '2031-03-10', minDate: '2031-03-05', maxDate: '2031-04-20' });
