import { expand, placeholders } from '../../ir/template';
import { closest, contains, describe, isRendered, matches } from '../dom';
import { IN_EXTENSION } from '../home';
import { Blocked, Failure } from '../outcomes';
import { isSecretField } from '../query/secret-field';
import { microtasks } from '../activity/clock';
import { chooseOption, findOption } from '../controls/select';
import type { ActionContext } from './context';
import { fillEditor, isEditorInput } from '../controls/editor';
import { commitField, focusedElement, noteFilled } from '../input/focus';
import { inputEvent } from '../input/key-defaults';
import { keyEvent, sendKey } from './keypress';
import { TOGGLE } from './stand-in';
import { focusField, isDisabled, withTarget, type Target } from './target';
import { setToggle } from '../controls/toggle';
import {
  confirm,
  ECHO_MS,
  fitted,
  isOtherNumber,
  isRendering,
  latest,
  notify,
  PICKERS,
  setValue,
  type TextField,
} from '../controls/value';

const EDITOR = '[contenteditable]:not([contenteditable=false])';
const FIELD = `input:not([type=hidden],[type=button],[type=submit],[type=reset],[type=image]),textarea,select,${EDITOR},${TOGGLE}`;

/** The control itself, or the one that a label, a wrapper or a web component stands for. */
function fieldOf({ reader, step, args }: ActionContext, element: Element): HTMLElement {
  if (matches(element, FIELD)) return element as HTMLElement;
  const control = element.localName === 'label' && (element as HTMLLabelElement).control;
  if (control) return control;
  const inside = reader
    .find({ parts: [...step.query!.parts, { locators: [FIELD] }] }, args)
    .filter((field) => contains(element, field) && (isRendered(field) || matches(field, TOGGLE)));
  if (inside.length > 1)
    throw new Failure(`${describe(element)} holds ${inside.length} fields; aim at one of them`);
  const host = element as HTMLElement;
  const field =
    inside[0] ?? (host.isContentEditable && (closest(host, (above) => matches(above, EDITOR)) ?? host));
  if (!field) throw new Failure(`${describe(element)} is not a field`);
  return field as HTMLElement;
}

function write(field: TextField, text: string): void {
  setValue(field, text);
  field.dispatchEvent(inputEvent('input', text ? 'insertText' : 'deleteContentBackward', text));
}

/** For a mask that understands only one key at a time. */
async function typeOut(context: ActionContext, field: TextField, text: string): Promise<void> {
  field.select();
  for (const key of ['Backspace', ...text]) {
    await context.proceed();
    if (focusedElement(context.reader) === field) await sendKey(context, key);
  }
}

/** Whether the page has dealt the text out over a row of boxes, as for a one-time code. */
function isSpread({ reader }: ActionContext, field: TextField, text: string): boolean {
  if (!field.value || field.value.length >= text.length) return false;
  const boxes = reader.find({ parts: [{ locators: ['input'] }] }) as TextField[];
  return boxes
    .slice(boxes.indexOf(field))
    .map(({ value }) => value)
    .join('')
    .startsWith(text);
}

async function fillText(context: ActionContext, field: TextField, text: string): Promise<void> {
  const before = field.value;
  const isPicker = field.type in PICKERS;
  const real = IN_EXTENSION && !isPicker && context.real;
  // Key events carry no key, as with a phone's keyboard: masks and suggestion lists listen for them.
  const signal = (type: string): boolean => field.dispatchEvent(keyEvent(type, { key: 'Unidentified' }));
  if (before) field.select();
  signal('keydown');
  // Real text goes wherever the focus is.
  if (real && focusedElement(context.reader) !== field) throw new Failure('the field lost the focus');
  if (real) await (text ? real.insert(text) : before && sendKey(context, 'Backspace'));
  else if (
    field.dispatchEvent(inputEvent('beforeinput', text ? 'insertText' : 'deleteContentBackward', text))
  )
    write(field, text);
  await microtasks();
  signal('keyup');

  const isTaken = (): boolean => {
    const { value, selectionStart, selectionEnd } = latest(context, field);
    // An inline suggestion follows the text, selected.
    const typed = selectionStart && selectionEnd! > selectionStart ? value.slice(0, selectionStart) : value;
    return isRendering(typed, text, before) || isSpread(context, field, text);
  };
  // An app may write the value back late. One that has emptied the field may have acted, so it gets no more.
  const isEchoed =
    isTaken() || (latest(context, field).value === before && (await context.within(ECHO_MS, isTaken)));
  if (!isEchoed && field.value && field.localName === 'input' && !isPicker)
    await typeOut(context, field, text);
  await confirm(context, latest(context, field), isTaken, () => {
    if (field.value === before || !field.isConnected) return;
    field.select();
    signal('keydown');
    write(field, before);
  });
  // A field may empty itself once it has acted on a value. Going back to the old one is a refusal.
  const isUndone = (): boolean => {
    const { value } = latest(context, field);
    return ((before !== '' && value === before) || isOtherNumber(value, text)) && !isTaken();
  };
  noteFilled(context.memory, field, isUndone);
  if (real) return;
  notify(field, 'change');
  await confirm(context, field, () => !isUndone());
}

async function fillTarget(context: ActionContext, target: Target): Promise<Blocked | void> {
  const { reader, memory, step } = context;
  const field = fieldOf(context, target.element);
  if (isSecretField(field)) context.progress.secrets.push(...placeholders(step.value));
  const text = expand(step.value ?? '', context.args);
  if (field !== target.element && isDisabled(field)) return new Blocked(() => 'disabled');

  if (matches(field, TOGGLE)) return setToggle(context, target, field as HTMLInputElement, text);
  if (field.localName === 'select') {
    const option = findOption(context, field as HTMLSelectElement, text);
    return option instanceof Blocked ? option : chooseOption(context, target, option);
  }

  const isEditor = field.isContentEditable ? !matches(field, 'input,textarea') : isEditorInput(field);
  const value = isEditor ? text : fitted(field as TextField, text);
  const blocked = await focusField(context, target, field);
  if (blocked) return blocked;
  if (focusedElement(reader) !== field) return new Blocked(() => 'unable to keep the focus');
  // Some fields are read-only until they have the focus, to keep autofill away.
  if (matches(field, '[readonly],[aria-readonly=true]')) return new Blocked(() => 'read-only');

  context.touch(field);
  await (isEditor ? fillEditor(context, field, value) : fillText(context, field as TextField, value));
  // Without the focus, a combobox would close its list and forget the text.
  memory.uncommitted = matches(field, '[role=combobox],[aria-autocomplete=list],[aria-autocomplete=both]')
    ? undefined
    : field;
  if (step.dialog) commitField(memory);
}

export function fill(context: ActionContext): Promise<void> {
  return withTarget(context, (target) => fillTarget(context, target));
}
