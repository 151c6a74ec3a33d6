/** What the page showed as an action began, to tell what is new afterwards. */
import { closest, isRendered, matches, parentOf } from '../../engine/dom';
import { featuresOf, tagOf } from './features';
import { MESSAGE } from './kinds';
import type { Lens } from './lens';
import { SUCCESS } from './messages';

/** Measuring these would hold the action up, and the rows at either end show what they are like. */
const MIDDLE_ROW = ':nth-child(n+100):nth-last-child(n+100)';

/** The selectors that would show that this element is there. */
export function signsOf(element: Element): string[] {
  const own = featuresOf(element).map(({ selector }) => selector);
  const parent = own.length ? null : parentOf(element);
  return parent ? featuresOf(parent).map(({ selector }) => `${selector} > ${tagOf(element)}`) : own;
}

export class Before {
  readonly signs: Set<string>;
  /** What each live region said. */
  readonly texts: Map<Element, string>;
  readonly #all: Set<Element>;
  /** Whether each element that was measured was rendered. The rest are taken to have been. */
  readonly #measured: Map<Element, boolean>;

  constructor(lens: Lens, acted?: Element) {
    const row = closest(acted ?? null, (one) => matches(one, MIDDLE_ROW));
    // A row's details may be in it, or in the row after it.
    const near = [row, row?.nextElementSibling].flatMap((one) =>
      one ? [one, ...lens.select('*', one)] : [],
    );
    const measured = [...lens.select(`body :not(${MIDDLE_ROW}, ${MIDDLE_ROW} *)`), ...near];
    this.#all = new Set(lens.select('body *'));
    this.#measured = new Map(measured.map((one) => [one, isRendered(one)]));
    this.signs = new Set(measured.filter((one) => this.#measured.get(one)).flatMap(signsOf));
    this.texts = new Map(lens.select(`${MESSAGE},${SUCCESS}`).map((region) => [region, lens.read(region)]));
  }

  showed(element: Element): boolean {
    return this.#measured.get(element) ?? this.#all.has(element);
  }

  /** The menu or other floating box that has come up since, if the element is in one. */
  popupAround(element: Element): Element | null {
    const floats = (one: Element): boolean => /absolute|fixed/.test(getComputedStyle(one).position);
    return this.showed(element) ? null : closest(element, (one) => !this.showed(one) && floats(one));
  }

  /** Whether it was there, though `signs` does not speak for it. */
  passedOver(element: Element): boolean {
    return this.#all.has(element) && !this.#measured.has(element);
  }
}
