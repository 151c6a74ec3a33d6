/** A `javascript:` link or form works only if the page's own world sets it off, so that world is asked to. */
import { nearest } from '../dom';

/** True if that world has made the click, or has submitted the element's form. */
export function isRelayed(element: Element, type: 'click' | 'submit', init?: PointerEventInit): boolean {
  const needsRelay =
    element.getRootNode() === element.ownerDocument &&
    nearest(element, '[href^="javascript:" i],[action^="javascript:" i]');
  return (
    Boolean(needsRelay) &&
    !element.dispatchEvent(new PointerEvent(`sightkick:${type}`, { ...init, cancelable: true }))
  );
}

function relay(event: Event): void {
  event.preventDefault();
  const target = event.target as HTMLInputElement;
  if (event.type === 'sightkick:submit') HTMLFormElement.prototype.requestSubmit.call(target.form);
  else target.dispatchEvent(new PointerEvent('click', event));
}

/** Runs in the page's own world. */
export function serveRelay(view: Window): void {
  for (const type of ['sightkick:click', 'sightkick:submit']) view.addEventListener(type, relay, true);
}
