/** Filling a `<select>`. */
import { matches, some } from '../dom';
import { Blocked } from '../outcomes';
import type { ActionContext } from '../steps/context';
import { noteFilled } from '../input/focus';
import { CHANGING, focusField, type Target } from '../steps/target';
import { confirm, latest, notify } from './value';

export async function chooseOption(
  context: ActionContext,
  target: Target,
  option: HTMLOptionElement,
): Promise<Blocked | void> {
  const select = option.closest('select')!;
  if (matches(option, ':disabled')) return new Blocked(() => 'that option is disabled');
  // Some lists are filled when they get the focus.
  if ((await focusField(context, target, select)) || !option.isConnected) return CHANGING;
  context.touch(select);
  if (option.selected && select.selectedOptions.length === 1) return;
  const before = select.value;
  const shown = (): string => latest(context, select).value;
  select.selectedIndex = option.index;
  notify(select, 'input', 'change');
  // A menu of commands goes back to its blank first option once it has acted.
  await confirm(context, select, () => shown() === option.value || (!before && !shown()));
  noteFilled(context.memory, select, () => before !== '' && before !== option.value && shown() === before);
}

export function findOption(
  context: ActionContext,
  select: HTMLSelectElement,
  text: string,
): HTMLOptionElement | Blocked {
  const plain = (label: string): string => label.replace(/\s+/g, ' ').trim().normalize().toLowerCase();
  const options = [...select.options].sort((a, b) => +a.disabled - +b.disabled);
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
