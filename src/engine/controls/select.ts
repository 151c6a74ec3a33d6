/** A `<select>`. */
import { some } from '../../ir/some';
import { matches } from '../dom';
import { notify } from '../input/events';
import { Blocked } from '../outcomes';
import type { Control, Hand, Holds } from './control';

function findOption(field: HTMLSelectElement, text: string): HTMLOptionElement | undefined {
  const plain = (label: string): string => label.replace(/\s+/g, ' ').trim().normalize().toLowerCase();
  const options = [...field.options].sort((a, b) => +a.disabled - +b.disabled);
  return (
    options.find(({ value }) => value === text) ??
    options.find(({ label }) => label === text) ??
    options.find(({ label, value }) => plain(label) === plain(text) || plain(value) === plain(text))
  );
}

export async function chooseOption(hand: Hand, option: HTMLOptionElement): Promise<Blocked | Holds> {
  const field = option.closest('select')!;
  if (matches(option, ':disabled')) return new Blocked(() => 'that option is disabled');
  const blocked = await hand.focus(field);
  // Some lists are filled when they get the focus.
  if (blocked || !option.isConnected) return blocked ?? new Blocked(() => 'its options keep changing');
  hand.touch(field);
  const before = field.value;
  const shown = (): string => hand.latest(field).value;
  if (!option.selected || field.selectedOptions.length > 1) {
    field.selectedIndex = option.index;
    notify(field, 'input', 'change');
  }
  // A menu of commands goes back to its blank first option once it has acted.
  const isMenu = !before && !field.form;
  const holds = (): boolean => shown() === option.value || (isMenu && !shown());
  await hand.confirm(field, () => holds() || (!before && !shown()));
  return holds() ? holds : () => true;
}

export const select: Control<HTMLSelectElement> = {
  isTyped: false,
  recognises: ({ localName }) => localName === 'select',
  shows: (field, text) => Boolean(findOption(field, text)?.selected),

  async set(hand, field, text) {
    const option = findOption(field, text);
    if (option) return chooseOption(hand, option);
    const listing = (): string =>
      hand.reader.withholds(field)
        ? ''
        : ` among ${some([...field.options], ({ label }) => JSON.stringify(label), 20)}`;
    return new Blocked(() => `no option ${JSON.stringify(text)}${listing()}`);
  },
};
