/** Small DOM helpers that hold across shadow roots and frames, where `instanceof` does not. */
import { excerpt } from '../ir/excerpt';

export const EDITABLE = '[contenteditable]:not([contenteditable=false])';

export const collapse = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** A form's control named `children` or `nodeType` hides that member; the prototype still has it. */
export function member<Kind extends Node, Key extends keyof Kind>(element: Kind, key: Key): Kind[Key] {
  return Reflect.get(Object.getPrototypeOf(element) as object, key, element) as Kind[Key];
}

export function matches(element: Element, selector: string): boolean {
  return member(element, 'matches').call(element, selector);
}

export const isElement = (node: Node): node is Element => 'tagName' in node;

export const rawTextOf = (node: Node): string => member(node, 'textContent')!;

/** As `element.closest`, which stays in its own root. */
export const nearest = <Kind extends Element>(element: Element, selector: string): Kind | null =>
  member(element, 'closest').call(element, selector) as Kind | null;

/** The elements of its parent, itself included. */
export function siblingsOf(element: Element): Element[] {
  const parent = member(element, 'parentNode');
  return parent ? [...member(parent, 'children')] : [];
}

export const openShadowOf = (element: Element): ShadowRoot | null => member(element, 'shadowRoot');

/** The parent, the shadow host, or the frame that holds this element's document. */
export function parentOf(element: Element): Element | null {
  const parent = member(element, 'parentNode') as (Partial<ShadowRoot> & Partial<Document>) | null;
  if (parent?.nodeType === 11) return parent.host ?? null;
  if (parent?.nodeType === 9) return parent.defaultView?.frameElement ?? null;
  return parent as Element | null;
}

/** The nodes that are laid out in an element: a slot's content, or its shadow root's, or its own. */
export function childrenOf(element: Element, root: Node | null | undefined): Node[] {
  const slotted = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  return slotted.length ? slotted : [...member(root ?? element, 'childNodes')];
}

/** The element itself or its nearest ancestor that passes the test. */
export function closest(element: Element | null, test: (element: Element) => unknown): Element | null {
  while (element && !test(element)) element = parentOf(element);
  return element;
}

export function contains(ancestor: Element, element: Element | null): boolean {
  return closest(element, (candidate) => candidate === ancestor) !== null;
}

export const boxOf = (element: Element): DOMRect => element.getBoundingClientRect();

/** Whether it has no room and hides what overflows, as a closed accordion does. */
function isClosed(box: Element): boolean {
  const { clientHeight, clientWidth } = box;
  if (clientHeight && clientWidth) return false;
  const { display, overflowX, overflowY } = getComputedStyle(box);
  const clips = (!clientHeight && overflowY !== 'visible') || (!clientWidth && overflowX !== 'visible');
  return clips && !/^inline$|contents/.test(display);
}

/** For each box that has been asked about, whether it or one around it is closed. */
type KnownBoxes = Map<Element, boolean>;

function isInClosedBox(element: Element, known: KnownBoxes): boolean {
  // What is taken out of the flow escapes the boxes below the one that it is placed in.
  const box = /absolute|fixed/.test(getComputedStyle(element).position)
    ? (element as HTMLElement).offsetParent
    : (member(element, 'assignedSlot') ?? parentOf(element));
  // The body's overflow applies to the window.
  if (!box || box.localName === 'body' || element.localName === 'body') return false;
  if (!known.has(box)) known.set(box, isClosed(box) || isInClosedBox(box, known));
  return known.get(box)!;
}

function takesRoom(element: Element, known: KnownBoxes): boolean {
  if (!element.checkVisibility({ visibilityProperty: true })) {
    const hasNoBoxOfItsOwn = getComputedStyle(element).display === 'contents';
    return hasNoBoxOfItsOwn && [...member(element, 'children')].some(isRendered);
  }
  const { width, height } = boxOf(element);
  const frame = element.ownerDocument === document ? null : element.ownerDocument.defaultView?.frameElement;
  return width > 0 && height > 0 && !isInClosedBox(element, known) && (!frame || isRendered(frame));
}

/** Whether it takes up room on the page. A transparent element does: custom checkboxes rely on that. */
export const isRendered = (element: Element): boolean => takesRoom(element, new Map());

/** Rows share the boxes around them, which are asked about once. */
export function renderedAmong<Kind extends Element>(elements: Kind[]): Kind[] {
  const known: KnownBoxes = new Map();
  return elements.filter((element) => takesRoom(element, known));
}

export const clip = (text: string, length = 60): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** An opening tag that lets a person find the element, without its content. */
export function describe(element: Element): string {
  const attributes = ['id', 'class', 'role', 'type', 'name']
    .filter((name) => element.getAttribute(name))
    .map((name) => ` ${name}="${excerpt(element.getAttribute(name)!)}"`);
  return `<${element.localName}${attributes.slice(0, 2).join('')}>`;
}

/** What is written in a field of any kind. An `<li>` has a `value` too, which is a number. */
export function writtenIn(field: Element): string {
  const { value } = field as HTMLInputElement;
  return typeof value === 'string' ? value : field.textContent;
}

export function ownText(element: Node): string {
  let text = '';
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === 3) text += node.nodeValue;
  }
  return collapse(text);
}

export function isInView(element: Element): boolean {
  const { top, bottom } = boxOf(element);
  return element.checkVisibility() && bottom >= 0 && top < innerHeight;
}
