/** What a control holds, as the makings of a param. */
import { matches } from '../../engine/dom';
import type { Entry } from '../types';
import { CHECKBOX } from './kinds';
import type { Lens } from './lens';
import { wordsFor } from './names';
import { MAX_OPTIONS } from './target';

export function typedIn(element: Element): string {
  const field = element as HTMLInputElement;
  return field.isContentEditable ? field.innerText.replace(/\n+$/, '') : field.value;
}

export function entryOf(lens: Lens, element: Element, isSecret: boolean, rowKey?: string): Entry {
  const name = wordsFor(lens, element, rowKey).join('_');
  if (matches(element, CHECKBOX)) {
    const { checked, required } = element as HTMLInputElement;
    // An ARIA checkbox is heard of before it changes.
    const isOn = matches(element, 'input') ? checked : element.ariaChecked !== 'true';
    return { name: name || 'checked', type: 'boolean', value: String(isOn), forced: required };
  }
  const entry: Entry = { name: name || (isSecret ? 'secret' : 'value'), type: 'string' };
  if (isSecret) return entry;
  if (element.localName === 'select') {
    const { options, selectedOptions } = element as HTMLSelectElement;
    const labels = [...options]
      .filter((one) => one.value && !one.matches(':disabled'))
      .map(({ label }) => label);
    return {
      ...entry,
      value: selectedOptions[0]?.label ?? '',
      options: labels.length > MAX_OPTIONS ? undefined : labels,
    };
  }
  const type = matches(element, 'input[type=number],input[type=range]') ? 'number' : 'string';
  return { ...entry, type, value: typedIn(element) };
}
