/** The browser's own lists: a `<select>`, and an input with a `<datalist>`. */
import { matches } from '../../dom';
import { notify } from '../../input/events';
import { Blocked, Failure } from '../../outcomes';
import type { Holds } from '../control';
import { chooseOption } from '../select';
import { text as textControl } from '../text';
import type { ChoiceHand } from './hand';
import { labelOf, miss, optionNamed, TAKES_ONE, toldApart, type Option } from './wording';

type Listed = HTMLSelectElement & HTMLInputElement;

const optionsOf = (list: HTMLSelectElement | HTMLDataListElement): Option[] =>
  toldApart(
    [...(list.options ?? [])].map((element) => ({
      element,
      names: [element.label || element.value, element.value],
      isDisabled: matches(element, ':disabled:not(:checked)'),
    })),
  );

export const selectedIn = (field: HTMLSelectElement): Option[] =>
  optionsOf(field).filter(
    ({ element }) => matches(element, ':checked:not([value=""])') && element.textContent.trim(),
  );

export async function chooseNatively(
  hand: ChoiceHand,
  element: Element,
  texts: string[],
  isSet: boolean,
): Promise<Blocked | Holds> {
  const field = element as Listed;
  const isMultiple = field.multiple && field.options;
  if (texts.length !== 1 && !isMultiple) throw new Failure(TAKES_ONE);
  const options = (): Option[] => optionsOf(field.list ?? field);
  const missing = (): string | undefined => texts.find((text) => !optionNamed(options(), text));
  // Some lists are filled when they get the focus.
  const blocked = await hand.focus(field);
  if (blocked) return blocked;
  const isListed = await hand.eventually(() => missing() === undefined);
  if (!field.isConnected) return new Blocked(() => 'its options keep changing');
  if (!isListed) throw miss(hand, missing()!, hand.reader.withholds(field) ? [] : options().map(labelOf));

  const chosen = texts.map((text) => optionNamed(options(), text)!.element as HTMLOptionElement);
  hand.finish();
  if (!isMultiple)
    return field.options ? chooseOption(hand, chosen[0]!) : textControl.set(hand, field, chosen[0]!.value);

  if (!isSet) chosen.push(...field.selectedOptions);
  const valuesOf = (list: Iterable<HTMLOptionElement>): string =>
    JSON.stringify([...new Set([...list].map(({ value }) => value))].sort());
  const holds = (): boolean => valuesOf(hand.latest(field).selectedOptions) === valuesOf(chosen);
  if (holds()) return holds;
  hand.touch(field);
  for (const option of field.options) option.selected = chosen.includes(option);
  notify(field, 'input', 'change');
  await hand.confirm(field, holds);
  return holds;
}
