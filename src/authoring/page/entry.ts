/** What a control holds, as the makings of a param. */
import { matches } from '../../engine/dom';
import type { Entry } from '../types';
import { CHECKBOX, PASSWORD } from './kinds';
import type { Lens } from './lens';
import { wordsFor } from './names';
import { MAX_OPTIONS } from './target';

export function typedIn(element: Element): string {
  const field = element as HTMLInputElement;
  return field.isContentEditable ? field.innerText.replace(/\n+$/, '') : field.value;
}

export const paramName = (lens: Lens, element: Element, rowKey?: string): string =>
  wordsFor(lens, element, rowKey).join('_');

export const optionsOf = ({ options }: HTMLSelectElement): string[] =>
  [...options].filter((one) => one.value && !one.matches(':disabled')).map(({ label }) => label);

export function fileEntry(name: string, files: FileList, isMultiple: boolean): Entry {
  const names = Array.from(files, (file) => file.name);
  return {
    name: name || 'file',
    type: 'file',
    value: names.join(', '),
    chosen: isMultiple ? names : undefined,
  };
}

export function entryOf(lens: Lens, element: Element, isSecret: boolean, rowKey?: string): Entry {
  const name = paramName(lens, element, rowKey);
  if (matches(element, CHECKBOX)) {
    const { checked, required } = element as HTMLInputElement;
    // An ARIA checkbox is heard of before it changes.
    const isOn = matches(element, 'input') ? checked : element.ariaChecked !== 'true';
    return { name: name || 'checked', type: 'boolean', value: String(isOn), forced: required };
  }
  const entry: Entry = { name: name || (isSecret ? 'secret' : 'value'), type: 'string' };
  if (isSecret) return { ...entry, isPassword: matches(element, PASSWORD) };
  if (element.localName === 'select') {
    const { selectedOptions, multiple } = element as HTMLSelectElement;
    const labels = optionsOf(element as HTMLSelectElement);
    const chosen = Array.from(selectedOptions, ({ label }) => label);
    return {
      ...entry,
      value: chosen.join(', '),
      chosen: multiple ? chosen : undefined,
      options: labels.length > MAX_OPTIONS ? undefined : labels,
    };
  }
  const type = matches(element, 'input[type=number],input[type=range]') ? 'number' : 'string';
  return { ...entry, type, value: typedIn(element) };
}
