import { describe } from '../dom';
import { Failure } from '../outcomes';
import type { Reader } from '../query/reader';
import type { RunMemory } from '../stage';

export const FOCUSABLE =
  'a[href],button,input,select,textarea,summary,[tabindex],[contenteditable]:not([contenteditable=false])';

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

const hasFocus = (element: Element): boolean => (element.getRootNode() as Document).activeElement === element;

/**
 * Moves the focus, and says whether `to` has it. A window that lacks the focus, as when DevTools has it,
 * fires no events for the move, so we do.
 */
export function moveFocus(from: Element | null, to: HTMLElement | null): boolean {
  if (from === to) return true;
  if (to) to.focus({ preventScroll: true });
  else (from as HTMLElement).blur();
  if (!document.hasFocus() && (!to || hasFocus(to))) {
    if (from && from.localName !== 'body') announce(from, ['blur', 'focusout'], to);
    if (to) announce(to, ['focus', 'focusin'], from);
  }
  return to !== null && hasFocus(to);
}

/** Lets a field that saves on blur do so, then gives it the focus back for whatever comes next. */
export function commitField(memory: RunMemory): void {
  const field = memory.uncommitted;
  memory.uncommitted = undefined;
  if (!field || !hasFocus(field)) return;
  moveFocus(field, null);
  moveFocus(null, field);
  checkFilled(memory);
}

/** Has a value checked again at the next click or key, and at the end of the run. */
export function noteFilled(memory: RunMemory, field: Element, isUndone: () => boolean): void {
  (memory.filled ??= new Map()).set(field, isUndone);
}

/** Throws if the page has since taken back or changed a value, as some do late or on blur. */
export function checkFilled({ filled }: RunMemory): void {
  for (const [field, isUndone] of filled ?? []) {
    if (isUndone()) throw new Failure(`the page changed the value that ${describe(field)} was given`);
  }
}
