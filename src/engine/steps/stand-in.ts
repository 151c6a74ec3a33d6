/** What a person points at to work an element that does not show itself. */
import { splitSelectorList } from '../../ir/selector';
import { TOGGLE } from '../controls/toggle';
import { isRendered, matches, parentOf } from '../dom';
import type { Reader } from '../query/reader';

/** The label of a checkbox that is hidden, or that is drawn where no pointer can reach it. */
export function standInLabel(reader: Reader, element: Element): Element | undefined {
  return matches(element, TOGGLE) ? reader.labelsOf(element).find(isRendered) : undefined;
}

/** Rendered, but put off the page's left or top edge, where no scrolling reaches. */
function isParked(element: Element): boolean {
  const { right, bottom } = element.getBoundingClientRect();
  const { scrollX, scrollY } = element.ownerDocument.defaultView!;
  return right + scrollX <= 0 || bottom + scrollY <= 0;
}

const SHOWS = /visibility: visible|display: (?!none)|position: |(left|top|inset): /;

function showsOnHover(element: Element, rules: Iterable<CSSRule | CSSStyleSheet>): boolean {
  return [...rules].some((rule) => {
    try {
      const { selectorText, style, cssRules } = rule as CSSStyleRule;
      if (!selectorText) return showsOnHover(element, cssRules ?? []);
      if (!selectorText.includes(':hover') || !SHOWS.test(style.cssText)) return false;
      const hovered = splitSelectorList(selectorText).filter((selector) => selector.includes(':hover'));
      return hovered.some((selector) => matches(element, selector.replaceAll(':hover', ':is(*)')));
    } catch {
      // Another origin's style sheet cannot be read.
      return false;
    }
  });
}

export const isOnShow = (element: Element): boolean => isRendered(element) && !isParked(element);

/** The ancestor that, by the page's style sheets, shows a hidden element while the pointer is over it. */
export function hoverAreaOf(element: Element): Element | undefined {
  const parent = parentOf(element);
  if (!parent || matches(element, '[hidden],[style*=none],[style*=hidden]')) return undefined;
  const isShownByHover = (): boolean =>
    showsOnHover(element, (element.getRootNode() as Document).styleSheets);
  if (isOnShow(parent)) return isShownByHover() ? parent : undefined;
  return getComputedStyle(element).display !== 'none' || isShownByHover() ? hoverAreaOf(parent) : undefined;
}
