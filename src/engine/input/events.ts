import { parseKey, type Key } from '../../ir/keys';
import { isRelayed } from './relay';

export function notify(field: Element, ...types: string[]): void {
  for (const type of types)
    field.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
}

export function inputEvent(type: string, inputType: string, data?: string): InputEvent {
  return new InputEvent(type, {
    inputType,
    data: data || null,
    bubbles: true,
    composed: true,
    cancelable: type !== 'input',
  });
}

export const isMac = (): boolean => /Mac/.test(navigator.platform);

/** The key that a chord names on this machine. */
export const keyOf = (chord: string): Key | undefined => parseKey(chord, isMac());

export function keyEvent(type: string, key: Key): KeyboardEvent {
  const keyCode = type === 'keypress' ? key.text!.charCodeAt(0) : key.keyCode;
  const charCode = type === 'keypress' ? keyCode : 0;
  return new KeyboardEvent(type, {
    ...key,
    keyCode,
    charCode,
    which: keyCode,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
}

export const editTypeOf = (text: string): 'insertText' | 'deleteContentBackward' =>
  text ? 'insertText' : 'deleteContentBackward';

/** React notes a value that is set on the element itself, and then sees no change in the event. */
export function write(field: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  Reflect.set(Object.getPrototypeOf(field) as object, 'value', text, field);
  field.dispatchEvent(inputEvent('input', editTypeOf(text), text));
}

/** An element's frame may have gone. */
export const viewOf = ({ ownerDocument }: Element): Window => ownerDocument.defaultView ?? window;

/** Listens, ahead of the page's own elements, until the function that it returns is called. */
export function overhear<Kind extends Event>(
  targets: Iterable<EventTarget>,
  types: string[],
  listener: (event: Kind) => unknown,
): () => void {
  const listening = new AbortController();
  for (const target of targets)
    for (const type of types)
      target.addEventListener(type, listener as EventListener, { capture: true, signal: listening.signal });
  return () => listening.abort();
}

export function sendClick(element: Element, more?: PointerEventInit): boolean {
  const init = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: element.ownerDocument.defaultView,
    ...more,
  };
  return !isRelayed(element, 'click', init) && element.dispatchEvent(new PointerEvent('click', init));
}

/** `field` is one of the form's own, since a form's fields may hide its methods. */
export function submitFrom(field: HTMLInputElement): void {
  if (!isRelayed(field, 'submit')) HTMLFormElement.prototype.requestSubmit.call(field.form);
}
