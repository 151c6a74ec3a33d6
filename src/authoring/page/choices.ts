/** Follows a person through a select or a date picker, whose clicks together are one `choose`. */
import { boxOf, closest, contains, isRendered, matches, parentOf, siblingsOf } from '../../engine/dom';
import type { Choice, Entry } from '../types';
import type { Logged } from './action-log';
import type { Before } from './before';
import { dateOf, monthAround } from './calendar';
import { optionsOf, paramName } from './entry';
import { CONTROL, TEXT_FIELD } from './kinds';
import type { Lens } from './lens';
import { selectBehind } from './names';
import { MAX_OPTIONS, targetFor } from './target';

const CHOOSER = '[role=combobox],[aria-haspopup=listbox]';
const OPTION = '[role=option],[aria-selected],li,[class*=option i]';
/** A widget's box is at most this many levels above what was hit, and this high. */
const BOX_LEVELS = 4;
const BOX_PIXELS = 120;

/** The one element of a kind that shares a small box with this one. */
function beside(lens: Lens, element: Element, selector: string): Element | undefined {
  let box: Element | null = element;
  for (
    let level = 0;
    box && level < BOX_LEVELS && boxOf(box).height < BOX_PIXELS;
    level++, box = parentOf(box)
  ) {
    if (matches(box, selector)) return box;
    const found = lens.select(selector, box).filter((one) => one.checkVisibility());
    if (found.length) return found.every((one) => contains(found[0]!, one)) ? found.at(-1) : undefined;
  }
  return undefined;
}

/** The action that may have opened something to choose from. */
interface Opening {
  id: string;
  element: Element;
  before: Before;
  chooser?: Element;
  /** The options on offer are only those that fit what was typed. */
  isSearched?: boolean;
}

type Made = Omit<Choice, 'target'> & { widget: Element };

export class ChoiceTracker {
  #opening?: Opening;

  /** What the opening brought up, if the element is in that. */
  #popupAround(element: Element): Element | null {
    return this.#opening?.before.popupAround(element) ?? null;
  }

  note(lens: Lens, { id, element, gesture, before }: Logged): void {
    const isTyping = gesture.op === 'fill';
    if (
      gesture.op === 'keypress' ||
      (gesture.op === 'click' && gesture.choice && !gesture.choice.entry.chosen)
    )
      this.#opening = undefined;
    else if (this.#goesOn(element, isTyping)) this.#opening!.isSearched ||= isTyping;
    else
      this.#opening = { id, element, before, chooser: beside(lens, element, CHOOSER), isSearched: isTyping };
  }

  /** Searching an open select, or turning a calendar's months, is a part of the same choice. */
  #goesOn(element: Element, isTyping: boolean): boolean {
    if (!this.#opening) return false;
    const { element: opener, chooser } = this.#opening;
    if (element === opener || element === chooser) return isTyping;
    const isField = chooser || matches(opener, `${TEXT_FIELD},[aria-haspopup=dialog]`);
    return Boolean(isField && this.#popupAround(element));
  }

  #day(lens: Lens, day: Element, month: Element): Made {
    const opener = this.#popupAround(day) && this.#opening!.element;
    const field =
      opener &&
      (beside(lens, opener, TEXT_FIELD) ?? (matches(opener, '[aria-haspopup],[aria-expanded]') && opener));
    const widget = field && isRendered(field) ? field : month;
    const entry: Entry = {
      name: (widget !== month && paramName(lens, widget)) || 'date',
      type: 'date',
      value: dateOf(day, month),
    };
    return { widget, since: widget === month ? undefined : this.#opening!.id, entry };
  }

  #option(lens: Lens, hit: Element): Made | undefined {
    if (!this.#opening) return undefined;
    const { id, chooser, before, isSearched } = this.#opening;
    if (!chooser?.isConnected || contains(chooser, hit) || matches(hit, TEXT_FIELD)) return undefined;
    const isOpen = closest(chooser, (one) => one.ariaExpanded === 'true') !== null;
    const isCommand = matches(hit, CONTROL) && !matches(hit, OPTION);
    const option =
      closest(hit, (one) => one.role === 'option') ??
      (isOpen && !isCommand && this.#popupAround(hit) && optionAround(hit));
    if (!option || (!isOpen && before.showed(option))) return undefined;
    const list = closest(option, (one) => one.role === 'listbox');
    const shown = (list ? lens.select('[role=option]', list) : siblingsOf(option))
      .filter((one) => !matches(one, '[aria-disabled=true],[class*=disabled]'))
      .map((one) => optionText(lens, one));
    const select = selectBehind(chooser);
    const behind = select ? optionsOf(select) : [];
    const isAllBehind = behind.length > 1 && shown.every((one) => behind.includes(one));
    const isAllShown = !isSearched && !isPartial(option);
    const options = isAllBehind ? behind : isAllShown ? shown : [];
    const value = optionText(lens, option);
    const entry: Entry = {
      name: paramName(lens, chooser) || 'option',
      type: 'string',
      value,
      options: options.length > MAX_OPTIONS ? undefined : options,
      chosen: list?.ariaMultiSelectable === 'true' ? [value] : undefined,
    };
    return { widget: chooser, since: id, entry };
  }

  /** The choice that a click on this element makes, and the widget that will show it. */
  choiceAt(lens: Lens, hit: Element): { choice: Choice; widget: Element } | undefined {
    const month = monthAround(lens, hit);
    const made = month ? this.#day(lens, hit, month) : this.#option(lens, hit);
    if (!made) return undefined;
    const { widget, ...choice } = made;
    return { widget, choice: { ...choice, target: targetFor(lens, widget, true) } };
  }
}

const optionText = (lens: Lens, option: Element): string =>
  lens.read(option, 'inner_text') || lens.read(option);

/** An option that has no role: the outermost element that looks like one and says no more than what was hit. */
function optionAround(hit: Element): Element | undefined {
  let option: Element | undefined;
  for (let one: Element | null = hit; one?.textContent === hit.textContent; one = parentOf(one)) {
    if (matches(one, OPTION)) option = one;
  }
  return option ?? closest(hit, (one) => matches(one, '[aria-selected]')) ?? undefined;
}

/** A list that scrolls may draw, or load, its other options only then. */
function isPartial(option: Element): boolean {
  const box = closest(
    parentOf(option),
    (one) => matches(one, 'body') || getComputedStyle(one).overflowY !== 'visible',
  );
  return box !== null && !matches(box, 'body') && box.scrollHeight > box.clientHeight + boxOf(option).height;
}
