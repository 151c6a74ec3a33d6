/** The `text` of an element: its name if it has one, else what it shows. Private content is left out. */
import { childrenOf, collapse, isElement, matches, member, rawTextOf } from '../dom';
import type { Privacy } from './privacy';
import type { Tree } from './tree';

export interface Page {
  tree: Tree;
  privacy?: Privacy;
  /** For a first look, where the case that a style gives the text does not matter. */
  ignoresCase?: boolean;
  /** No style rewrites the text that is read. */
  isAsWritten?: boolean;
}

const LABELABLE = new Set(['input', 'select', 'textarea', 'button', 'meter', 'output', 'progress']);

/** Text as it is laid out through shadow roots and slots, without the elements that `skip` names. */
export function composedText(page: Page, node: Node, skip = 'style,script'): string {
  if (node.nodeType === 3) return node.nodeValue!;
  if (!isElement(node)) return '';
  const level = page.privacy?.levelOf(node) ?? 'unmask';
  return childrenOf(node, page.tree.roots.get(node))
    .filter((child) => (isElement(child) ? !matches(child, skip) : level === 'unmask'))
    .map((child) => composedText(page, child, skip))
    .join('');
}

export function isPlain({ privacy }: Page, element: Element): boolean {
  return !privacy || (privacy.levelOf(element) === 'unmask' && !privacy.holdsPrivate(element));
}

function joinedText(page: Page, elements: (Element | null)[]): string {
  return elements
    .map((element) =>
      (!element ? '' : isPlain(page, element) ? element.textContent : composedText(page, element)).trim(),
    )
    .filter(Boolean)
    .join(' ');
}

export function nameOf(page: Page, element: Element): string {
  const ids = element.getAttribute('aria-labelledby')?.split(/\s+/);
  const root = ids && (element.getRootNode() as Document);
  return (
    (ids &&
      joinedText(
        page,
        ids.map((id) => root!.getElementById(id)),
      )) ||
    element.getAttribute('aria-label')?.trim() ||
    (LABELABLE.has(element.localName) && joinedText(page, page.tree.labelsOf(element))) ||
    (element.getAttribute('alt')?.trim() ?? '')
  );
}

/** Whether its white space means something, as in a `<pre>` or a line of code. */
export const keepsSpaces = (element: Element): boolean =>
  /^pre(-wrap)?$|break-spaces/.test(getComputedStyle(element).whiteSpace) ||
  element.querySelector('pre') !== null;

/** One run of tidy text that no style rewrites reads the same without `innerText`, which is far slower. */
function plainLeafText(page: Page, element: Element): string | undefined {
  if (element.firstElementChild) return undefined;
  const { textContent } = element;
  const text = textContent.trim();
  if (/[\t-\r]| {2}/.test(text)) return undefined;
  if (page.ignoresCase || (page.isAsWritten && text === textContent)) return text;
  const style = element.ownerDocument.defaultView?.getComputedStyle(element);
  const isAsWritten =
    style?.textTransform === 'none' && style.getPropertyValue('-webkit-text-security') === 'none';
  // A line of code begins with its indentation. A space on each side is a template's padding.
  const isIndented = textContent !== text && /^[\t ]/.test(textContent) && textContent !== ` ${text} `;
  return isAsWritten && !(isIndented && style.whiteSpaceCollapse !== 'collapse') ? text : undefined;
}

function laidOutText(element: Element): string {
  const text = member(element as HTMLElement, 'innerText')?.trimEnd() ?? '';
  return /^\s/.test(text) && keepsSpaces(element) ? text : text.trim();
}

export function shownText(page: Page, element: Element): string {
  if (!isPlain(page, element)) return collapse(composedText(page, element));
  return (
    plainLeafText(page, element) ||
    laidOutText(element) ||
    rawTextOf(element).trim() ||
    (page.tree.roots.size ? collapse(composedText(page, element)) : '')
  );
}
