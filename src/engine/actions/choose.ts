/** Filling the controls that hold a choice and not text. */
import { matches, some } from '../dom';
import { Blocked, Failure } from '../outcomes';
import type { ActionContext } from './context';
import { focusedElement, moveFocus } from './focus';
import { confirm, notify } from './value';

export async function chooseOption(
  context: ActionContext,
  option: HTMLOptionElement,
): Promise<Blocked | void> {
  const select = option.closest('select')!;
  if (matches(option, ':disabled')) return new Blocked(() => 'that option is disabled');
  context.touch(select);
  moveFocus(focusedElement(context.reader), select);
  if (option.selected && select.selectedOptions.length === 1) return;
  const before = select.value;
  select.selectedIndex = option.index;
  notify(select, 'input', 'change');
  // A menu of commands goes back to its blank first option once it has acted.
  await confirm(context, select, () => select.value === option.value || (!before && !select.value));
}

export function findOption(
  context: ActionContext,
  select: HTMLSelectElement,
  text: string,
): HTMLOptionElement | Blocked {
  const plain = (label: string): string => label.replace(/\s+/g, ' ').trim().normalize().toLowerCase();
  const options = [...select.options];
  const option =
    options.find(({ value }) => value === text) ??
    options.find(({ label }) => label === text) ??
    options.find(({ label, value }) => plain(label) === plain(text) || plain(value) === plain(text));
  const isPrivate = (): boolean => context.reader.withholds(select);
  const listing = (): string => some(options, ({ label }) => JSON.stringify(label), 20);
  return (
    option ??
    new Blocked(() => `no option ${JSON.stringify(text)}${isPrivate() ? '' : ` among ${listing()}`}`)
  );
}

export function isChecked(toggle: Element): boolean {
  return toggle.localName === 'input' ? (toggle as HTMLInputElement).checked : toggle.ariaChecked === 'true';
}

export const isMixed = (toggle: Element): boolean =>
  matches(toggle, '[type=checkbox]:indeterminate,[aria-checked=mixed]');

/** Whether the text asks for a checkbox, switch or radio button to be on. */
export function wantsChecked(toggle: Element, text: string): boolean {
  if (/^(true|on|yes|1|checked)$/i.test(text)) return true;
  const isRadio = matches(toggle, '[type=radio],[role=radio]');
  const isOwnValue = text !== '' && text === toggle.getAttribute('value');
  if (isRadio && isOwnValue) return true;
  if (!/^(false|off|no|0|unchecked|)$/i.test(text)) {
    if (isOwnValue) return true;
    throw new Failure('a checkbox or radio button takes true or false');
  }
  if (isRadio && isChecked(toggle))
    throw new Failure('a radio button is turned off only by choosing another');
  return false;
}
