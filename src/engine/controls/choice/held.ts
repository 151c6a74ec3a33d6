/** What a widget holds, by its hidden `<select>`, the values that it shows, or the marks on its options. */
import { some } from '../../../ir/some';
import { closest, contains } from '../../dom';
import { focusedElement } from '../../input/focus';
import { Failure } from '../../outcomes';
import type { Holds } from '../control';
import { selectedIn } from './native';
import { drawnOptions } from './options';
import type { Popup } from './popup';
import { isTicked } from './ticks';
import { removerOf } from './widget';
import { inside, labelOf, quoted, type Option } from './wording';

const TICKED = ':checked,[aria-checked=true],[aria-pressed=true],[aria-label=check]';

export const isAmong = (options: Option[], option: Option): boolean =>
  options.some((other) => {
    const [value, otherValue] = [option.names[1], other.names[1]];
    const isTwin = value && otherValue && value !== otherValue;
    return !isTwin && (option.names.includes(labelOf(other)) || other.names.includes(labelOf(option)));
  });

/** Whether the option is one of the values that the closed widget shows. */
export const shows = (popup: Popup, { names }: Option): boolean =>
  popup.values().some((text) => names.includes(text));

/** The same, or a part of one, as in "Sort: Price" or "Red, Green". */
export const mentions = (popup: Popup, option: Option): boolean =>
  shows(popup, option) || popup.values().some((text) => text.includes(labelOf(option)));

/** Whether it is named anywhere in the box that the step was aimed at. A picker may list its values below itself. */
export const showsInBox = (popup: Popup, { names }: Option): boolean =>
  contains(popup.widget.root, popup.widget.face) &&
  popup.phrases(popup.widget.root).some(({ text }) => names.includes(text));

/** Whether "+2" stands for values that there is no room for. */
export const isAbridged = (popup: Popup): boolean =>
  popup.values().some((text) => /^\+ ?\d+\W*(more)?$/.test(text));

export function isMarked(popup: Popup, option: Option): boolean {
  const { element } = option;
  const { reader } = popup.hand;
  if (inside(reader, element, TICKED).length || isTicked(popup, option)) return true;
  // Some lists say "selected" of the option that the arrow keys are on.
  const isCursor =
    popup.widget.control && focusedElement(reader).getAttribute('aria-activedescendant') === element.id;
  const isMultiple = closest(element, (list) => list.ariaMultiSelectable === 'true');
  return element.ariaSelected === 'true' && Boolean(!isCursor || isMultiple || shows(popup, option));
}

/** Each value that has a cross of its own, with that cross as its element. */
export const chipsOf = (popup: Popup): Option[] =>
  popup
    .phrases()
    .map((phrase) => ({ element: removerOf(popup.hand.reader, popup.widget, phrase)!, names: [phrase.text] }))
    .filter(({ element }) => element);

/** All that the widget holds, if that can be told without its list. */
export function heldOutright(popup: Popup): Option[] | undefined {
  const { backing } = popup.widget;
  if (backing) return selectedIn(backing);
  const chips = chipsOf(popup);
  return chips.length && !isAbridged(popup) ? chips : undefined;
}

export const heldAmong = (popup: Popup, options?: Option[]): Option[] =>
  heldOutright(popup) ?? [
    ...(options ?? drawnOptions(popup)).filter((option) => isMarked(popup, option)),
    ...chipsOf(popup),
  ];

export const isHeld = (popup: Popup, option: Option): boolean => isAmong(heldAmong(popup), option);

export function unconfirmed(popup: Popup): Failure {
  const values = popup.hand.reader.withholds(popup.widget.root) ? [] : popup.values();
  return new Failure(
    `the widget did not show the choice${values.length ? ` (it showed ${some(values, quoted)})` : ''}`,
  );
}

/** Whether the closed widget goes on showing as much of the choice as it does now. `before` is what it showed at first. */
export function keeps(popup: Popup, chosen: Option[], before: string): Holds {
  const evident = (): number => {
    const held = heldOutright(popup) ?? (popup.widget.control ? [] : heldAmong(popup));
    return chosen.filter((option) => isAmong(held, option) || mentions(popup, option)).length;
  };
  const hasChanged = (): boolean => String(popup.values()) !== before;
  const [count, hadChanged] = [evident(), hasChanged()];
  return () => popup.isGone() || ((evident() >= count || isAbridged(popup)) && (!hadChanged || hasChanged()));
}
