/** A `javascript:` link or form works only if the page's own world sets it off, so that world is asked to. */

const RELAYED_CLICK = 'sightkick:click';
const RELAYED_SUBMIT = 'sightkick:submit';

const needsRelay = (element: Element): unknown =>
  element.getRootNode() === element.ownerDocument &&
  element.closest('[href^="javascript:" i],[action^="javascript:" i]');

const requestSubmit = (form: EventTarget): void => HTMLFormElement.prototype.requestSubmit.call(form);

export function sendClick(element: Element, init?: PointerEventInit): boolean {
  const view = element.ownerDocument.defaultView;
  const send = (type: string): boolean =>
    element.dispatchEvent(
      new PointerEvent(type, { bubbles: true, cancelable: true, composed: true, view, ...init }),
    );
  return !(needsRelay(element) && !send(RELAYED_CLICK)) && send('click');
}

/** `field` is one of the form's own, since a form's fields may hide its methods. */
export function submitFrom(field: HTMLInputElement): void {
  const isRelayed =
    needsRelay(field) && !field.dispatchEvent(new Event(RELAYED_SUBMIT, { cancelable: true }));
  if (!isRelayed) requestSubmit(field.form!);
}

function relay(event: Event): void {
  event.preventDefault();
  if (event.type === RELAYED_SUBMIT) requestSubmit((event.target as HTMLInputElement).form!);
  else event.target!.dispatchEvent(new PointerEvent('click', event));
}

/** Runs in the page's own world. */
export function serveRelay(view: Window): void {
  for (const type of [RELAYED_CLICK, RELAYED_SUBMIT]) view.addEventListener(type, relay, true);
}
