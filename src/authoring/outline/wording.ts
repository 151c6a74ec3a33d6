/** The words of the page that go into an outline. Nothing private is among them, but secrets have yet to be masked. */
import { collapse, isElement, matches } from '../../engine/dom';
import { namesOf } from '../page/features';
import type { Lens } from '../page/lens';
import { FIELDS } from './roles';

const UNSPOKEN = 'style,script,select,textarea,[role=group],[role=menu]';

function pieceOf(lens: Lens, node: Node, isOpen: boolean, skip: string): string {
  if (node.nodeType === 3) return isOpen ? node.nodeValue! : '';
  if (!isElement(node)) return '';
  const { display, visibility } = getComputedStyle(node);
  const isDrawn = node.checkVisibility() || display === 'contents' || node.localName === 'title';
  if (!isDrawn || matches(node, skip)) return '';
  const isShown = visibility === 'visible' && lens.privacyOf(node) === 'unmask';
  const label = isShown && (node.getAttribute('aria-label') ?? node.getAttribute('alt'));
  const text =
    label ||
    lens
      .nodesIn(node)
      .map((child) => pieceOf(lens, child, isShown, skip))
      .join('');
  return display === 'inline' && !label && node.localName !== 'br' ? text : ` ${text} `;
}

/** What some of an element's nodes say, pictures included. */
export function textOf(lens: Lens, element: Element, nodes = lens.nodesIn(element), skip = UNSPOKEN): string {
  const isOpen = lens.privacyOf(element) === 'unmask';
  // Icon fonts draw with characters that say nothing.
  return collapse(
    nodes
      .map((node) => pieceOf(lens, node, isOpen, skip))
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
      ? // What is hidden from a screen reader is usually said again for it.
        textOf(lens, element, undefined, `${UNSPOKEN},[aria-hidden=true]`) || textOf(lens, element)
      : role === 'button'
        ? attribute('value') || attribute('type')
        : attribute('placeholder');
  return collapse(labels.trim() || lens.nameOf(element) || own() || attribute('title'));
}

const ICON = /(?:^|\s)(?:[\w-]*icons?|fa|bi|mdi|lucide)-(?!(?:solid|regular|fw|lg|sm)\b)([a-z][\w-]+)/;

/** What the markup calls an element that has no name. A control's icon says more than its class. */
export function hintFor(element: Element, isControl: boolean): string | undefined {
  const parts = isControl ? [element, ...element.querySelectorAll('*')] : [element];
  const icons = parts.flatMap((one) => ICON.exec(one.getAttribute('class') ?? '')?.[1] ?? []);
  return (isControl ? icons[0] : undefined) ?? parts.flatMap(namesOf)[0];
}
