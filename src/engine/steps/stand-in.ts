/** What a person points at to work an element that does not show itself. */
import { isRendered, matches, parentOf } from '../dom';
import type { Reader } from '../query/reader';

export const TOGGLE = '[type=checkbox],[type=radio],[role=checkbox],[role=radio],[role=switch]';

/** The label of a checkbox that is hidden, or that is drawn where no pointer can reach it. */
export function labelOf(reader: Reader, element: Element): Element | undefined {
  return matches(element, TOGGLE) ? reader.labelsOf(element).find(isRendered) : undefined;
}

function showsOnHover(element: Element, rules: Iterable<CSSRule | CSSStyleSheet>): boolean {
  return [...rules].some((rule) => {
    try {
      const { selectorText, style, cssRules } = rule as CSSStyleRule;
      if (!selectorText) return showsOnHover(element, cssRules ?? []);
      const shows = style.visibility === 'visible' || (style.display && style.display !== 'none');
      const hovered = shows ? selectorText.split(',').filter((selector) => selector.includes(':hover')) : [];
      return hovered.some((selector) => matches(element, selector.replaceAll(':hover', ':is(*)')));
    } catch {
      // Another origin's style sheet cannot be read.
      return false;
    }
  });
}

/** The ancestor that, by the page's style sheets, shows a hidden element while the pointer is over it. */
export function hoverAreaOf(element: Element): Element | undefined {
  const parent = parentOf(element);
  if (!parent || matches(element, '[hidden],[style*=none],[style*=hidden]')) return undefined;
  if (!isRendered(parent))
    return getComputedStyle(element).display === 'none' ? undefined : hoverAreaOf(parent);
  return showsOnHover(element, (element.getRootNode() as Document).styleSheets) ? parent : undefined;
}
