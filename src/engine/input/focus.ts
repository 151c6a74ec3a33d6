import { EDITABLE } from '../dom';
import { wrap } from '../wrap';
import type { DeepDom } from './device';

export const FOCUSABLE = `a[href],button,input,select,textarea,summary,[tabindex],${EDITABLE}`;

/** The focused element, inside shadow roots and same-origin frames. */
export function focusedElement(dom: Pick<DeepDom, 'shadowOf'>): Element {
  let element = document.activeElement ?? document.body;
  for (;;) {
    const root = dom.shadowOf(element) ?? (element as HTMLIFrameElement).contentDocument;
    if (!root?.activeElement) return element;
    element = root.activeElement;
  }
}

export const hasFocus = (element: Element): boolean =>
  (element.getRootNode() as Document).activeElement === element;

function announce(element: Element, types: [string, string], relatedTarget: Element | null): void {
  element.dispatchEvent(new FocusEvent(types[0], { composed: true, relatedTarget }));
  element.dispatchEvent(new FocusEvent(types[1], { composed: true, relatedTarget, bubbles: true }));
}

/** A window that lacks the focus, as when DevTools has it, fires no events for a move. */
function announceMove(from: Element | null, to: Element | null): void {
  if (from && from.localName !== 'body') announce(from, ['blur', 'focusout'], to);
  if (to) announce(to, ['focus', 'focusin'], from);
}

/** In the standalone runtime, our own moves pass through `announcePageFocus` too. */
let isOwnMove = false;

/** Moves the focus, and says whether `to` has it. */
export function moveFocus(from: Element | null, to: HTMLElement | null): boolean {
  if (from === to) return true;
  isOwnMove = true;
  if (to) to.focus({ preventScroll: true });
  else (from as HTMLElement).blur();
  isOwnMove = false;
  if (!document.hasFocus() && (!to || hasFocus(to))) announceMove(from, to);
  return to !== null && hasFocus(to);
}

/** Runs in the page's own world, and does the same for the moves that the page makes during a run. */
export function announcePageFocus(view: typeof window, isActing: () => unknown): void {
  const focused = (): Element => focusedElement({ shadowOf: ({ shadowRoot }) => shadowRoot });
  for (const name of ['focus', 'blur']) {
    wrap(view.HTMLElement.prototype, name, (proceed) => {
      if (isOwnMove || document.hasFocus() || !isActing()) return proceed();
      const from = focused();
      proceed();
      const to = focused();
      if (to !== from) announceMove(from, to.localName === 'body' ? null : to);
    });
  }
}
