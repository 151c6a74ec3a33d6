/** What the browser does for a real key, and leaves undone for a synthetic one. */
import { closest, matches } from '../dom';
import type { DeepDom } from './device';
import { inputEvent, notify, sendClick, submitFrom } from './events';
import { FOCUSABLE, focusedElement, moveFocus } from './focus';
import type { Key } from '../../ir/keys';

export const SUBMIT_BUTTON = 'button:not([type=button],[type=reset]),input[type=submit],input[type=image]';
const BUTTON = 'button,summary,input:is([type=button],[type=submit],[type=reset],[type=image])';
const EDITS = {
  insertText: 'insertText',
  insertParagraph: 'insertParagraph',
  insertLineBreak: 'insertLineBreak',
  deleteContentBackward: 'delete',
  deleteContentForward: 'forwardDelete',
};

/** Edits at the selection, unless the page would rather do so itself. */
export function edit(field: Element, inputType: keyof typeof EDITS, text?: string): void {
  if (field.dispatchEvent(inputEvent('beforeinput', inputType, text)))
    field.ownerDocument.execCommand(EDITS[inputType], false, text);
}

function controlsOf(form: HTMLFormElement | null, element: Element, selector: string): HTMLInputElement[] {
  const all = (element.getRootNode() as Document).querySelectorAll<HTMLInputElement>(selector);
  return [...all].filter((control) => control.form === form);
}

export const defaultButtonOf = (form: HTMLFormElement): HTMLInputElement | undefined =>
  controlsOf(form, form, SUBMIT_BUTTON)[0];

/** https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission */
function submitImplicitly(field: HTMLInputElement): void {
  const { form } = field;
  if (!form) return;
  const button = defaultButtonOf(form);
  if (button) return void (matches(button, ':disabled') || sendClick(button));
  const fields = controlsOf(form, form, 'input').filter(
    ({ type }) => !/hidden|checkbox|radio|button|reset|file|range|color/.test(type),
  );
  if (fields.length < 2) submitFrom(field);
}

function tab(dom: DeepDom, from: HTMLInputElement, isBackward?: boolean): void {
  const isSibling = (stop: Element): boolean =>
    from.type === 'radio' && (stop as HTMLInputElement).name === from.name;
  const rank = ({ tabIndex }: HTMLElement): number => (tabIndex > 0 ? tabIndex : 1e6);
  const stops = (dom.selectAll(FOCUSABLE) as HTMLElement[])
    .filter((stop) => stop === from || (!matches(stop, '[tabindex^="-"]') && !isSibling(stop)))
    .sort((a, b) => rank(a) - rank(b));
  if (isBackward) stops.reverse();
  // Whatever is hidden, disabled or inert does not take the focus.
  const next = stops.slice(stops.indexOf(from) + 1).find((stop) => moveFocus(from, stop));
  if (!next) moveFocus(from, null);
  else if (next.localName === 'input') (next as HTMLInputElement).select();
}

function escape(dom: DeepDom, element: Element): void {
  const popover = dom.selectAll(':popover-open:not([popover=manual])').at(-1);
  if (popover) (popover as HTMLElement).hidePopover();
  else
    (closest(element, (above) => matches(above, 'dialog:modal')) as HTMLDialogElement | null)?.requestClose();
}

function arrow(field: HTMLInputElement, key: string): void {
  const { type, value, name } = field;
  const isForward = /Down|Right/.test(key);
  const after = <Item>(items: Item[], current: Item): Item | undefined =>
    items[items.indexOf(current) + (isForward ? 1 : -1)];
  if (type === 'radio') {
    const group = controlsOf(field.form, field, '[type=radio]:enabled').filter(
      (radio) => radio.name === name,
    );
    const next = after(group, field) ?? group.at(isForward ? 0 : -1)!;
    moveFocus(field, next);
    return next.click();
  }
  if (type === 'select-one') {
    const options = [...field.querySelectorAll<HTMLOptionElement>('option:enabled,:checked')];
    const next = after(options, field.querySelector(':checked'));
    if (next) next.selected = true;
  } else if (type === 'range' || (type === 'number' && /Up|Down/.test(key))) {
    field.stepUp(/Up|Right/.test(key) ? 1 : -1);
  } else {
    field.ownerDocument
      .getSelection()!
      .modify('move', isForward ? 'forward' : 'backward', /Up|Down/.test(key) ? 'line' : 'character');
  }
  if (field.value !== value) notify(field, 'input', 'change');
}

export function doDefault(dom: DeepDom, { key, text, shiftKey, ctrlKey, metaKey }: Key): void {
  const element = focusedElement(dom) as HTMLInputElement;
  const owner = element.ownerDocument;
  const isEditable = matches(element, ':read-write');
  if (key === 'Tab') tab(dom, element, shiftKey);
  else if (key === 'Escape') escape(dom, element);
  else if (key.startsWith('Arrow')) arrow(element, key);
  else if (text === '\r' && matches(element, `${BUTTON},a[href]`)) sendClick(element);
  else if (text === ' ' && matches(element, `${BUTTON},[type=checkbox],[type=radio]`)) element.click();
  else if (text === '\r' && element.localName === 'input') submitImplicitly(element);
  else if (!isEditable) {
    const pages = { PageDown: 0.9, PageUp: -0.9, End: 1e4, Home: -1e4 }[key];
    const scroller = closest(
      element,
      (above) =>
        above.scrollHeight > above.clientHeight && /auto|scroll/.test(getComputedStyle(above).overflowY),
    );
    if (pages) (scroller ?? owner.defaultView!).scrollBy(0, pages * (scroller?.clientHeight ?? innerHeight));
  } else if (text === '\r')
    edit(element, shiftKey || !element.isContentEditable ? 'insertLineBreak' : 'insertParagraph');
  else if (text) edit(element, 'insertText', text);
  else if (key === 'Backspace') edit(element, 'deleteContentBackward');
  else if (key === 'Delete') edit(element, 'deleteContentForward');
  else if (key === 'Home' || key === 'End')
    owner.getSelection()!.modify('move', key === 'End' ? 'forward' : 'backward', 'lineboundary');
  else if (key === 'a' && (ctrlKey || metaKey)) {
    owner.execCommand('selectAll');
    // The browser's own event comes too late for an editor that is about to get the next key.
    owner.dispatchEvent(new Event('selectionchange'));
  }
}
