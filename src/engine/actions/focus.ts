import type { Reader } from '../reader';
import type { RunMemory } from './context';

/** The focused element, inside shadow roots and same-origin frames. */
export function focusedElement(reader: Reader): Element {
  let element = document.activeElement ?? document.body;
  for (;;) {
    const root = reader.shadows.open(element) ?? (element as HTMLIFrameElement).contentDocument;
    if (!root?.activeElement) return element;
    element = root.activeElement;
  }
}

function announce(element: Element, types: [string, string], relatedTarget: Element | null): void {
  element.dispatchEvent(new FocusEvent(types[0], { composed: true, relatedTarget }));
  element.dispatchEvent(new FocusEvent(types[1], { composed: true, relatedTarget, bubbles: true }));
}

/** Moves the focus. A window that lacks it, as when DevTools has it, fires no events, so we do. */
export function moveFocus(from: Element | null, to: HTMLElement | null): void {
  if (from === to) return;
  if (to) to.focus({ preventScroll: true });
  else (from as HTMLElement).blur();
  if (document.hasFocus()) return;
  if (from && from.localName !== 'body') announce(from, ['blur', 'focusout'], to);
  if (to) announce(to, ['focus', 'focusin'], from);
}

/** Lets a field that saves on blur do so, then gives it the focus back for whatever comes next. */
export function commitField(memory: RunMemory): void {
  const field = memory.uncommitted;
  memory.uncommitted = undefined;
  if (!field || (field.getRootNode() as Document).activeElement !== field) return;
  moveFocus(field, null);
  moveFocus(null, field);
}
