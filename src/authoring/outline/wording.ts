/** The words of the page that go into an outline. Nothing private is among them, but secrets have yet to be masked. */
import { collapse, matches } from '../../engine/dom';
import type { Lens } from '../page/lens';
import { FIELDS } from './roles';

const UNSPOKEN = 'style,script,select,textarea,[role=group],[role=menu]';

function pieceOf(lens: Lens, node: Node, isOpen: boolean): string {
  if (node.nodeType === 3) return isOpen ? node.nodeValue! : '';
  if (node.nodeType !== 1) return '';
  const element = node as Element;
  const { display, visibility } = getComputedStyle(element);
  const isDrawn = element.checkVisibility() || display === 'contents' || element.localName === 'title';
  if (!isDrawn || matches(element, UNSPOKEN)) return '';
  const isShown = visibility === 'visible' && lens.privacyOf(element) === 'unmask';
  const label = isShown && (element.getAttribute('aria-label') ?? element.getAttribute('alt'));
  const text =
    label ||
    lens
      .nodesIn(element)
      .map((child) => pieceOf(lens, child, isShown))
      .join('');
  return display === 'inline' && !label && element.localName !== 'br' ? text : ` ${text} `;
}

/** What some of an element's nodes say, pictures included. */
export function textOf(lens: Lens, element: Element, nodes = lens.nodesIn(element)): string {
  const isOpen = lens.privacyOf(element) === 'unmask';
  // Icon fonts draw with characters that say nothing.
  return collapse(
    nodes
      .map((node) => pieceOf(lens, node, isOpen))
      .join('')
      .replace(/\p{Co}/gu, ''),
  );
}

export function captionOf(lens: Lens, element: Element, role: string): string {
  if (lens.privacyOf(element) !== 'unmask') return lens.read(element);
  const attribute = (name: string): string => element.getAttribute(name) ?? '';
  const isField = FIELDS.has(role) || element.localName === 'input';
  const isLabelled = element.hasAttribute('aria-labelledby') || element.hasAttribute('aria-label');
  // A label that wraps a select has all of its options in it.
  const labels =
    isField && !isLabelled
      ? lens
          .labelsOf(element)
          .map((one) => textOf(lens, one))
          .join(' ')
      : '';
  const own = (): string =>
    !isField
      ? textOf(lens, element)
      : role === 'button'
        ? attribute('value') || attribute('type')
        : attribute('placeholder');
  return collapse(labels.trim() || lens.nameOf(element) || own() || attribute('title'));
}
