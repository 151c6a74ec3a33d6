import type { Key } from '../../ir/keys';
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
