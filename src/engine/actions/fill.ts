import { expand } from '../../ir/template';
import { describe, matches } from '../dom';
import { Failure } from '../outcomes';
import { isSecretField } from '../secret-field';
import { microtasks } from '../timing';
import type { ActionContext } from './context';
import { focusedElement, moveFocus } from './focus';
import { readyTarget } from './target';

export async function fill(context: ActionContext): Promise<void> {
  const { element } = await readyTarget(context);
  if (isSecretField(element)) context.markSecret();
  if (!matches(element, 'input,textarea,select')) throw new Failure(`${describe(element)} is not editable`);
  const field = element as HTMLInputElement;
  const text = expand(context.step.value ?? '', context.args);
  context.touch(field);
  moveFocus(focusedElement(context.reader), field);
  if (context.real) {
    field.select();
    await context.real({ type: 'text', text });
  } else {
    // React notes a value that is set on the element itself, and then sees no change in the event.
    Reflect.set(Object.getPrototypeOf(field) as object, 'value', text, field);
    field.dispatchEvent(
      new InputEvent('input', { bubbles: true, composed: true, inputType: 'insertText', data: text }),
    );
  }
  await microtasks();
  if (text && !field.value) throw new Failure('the field refused the value');
  if (!context.real) field.dispatchEvent(new Event('change', { bubbles: true }));
  context.memory.uncommitted = field;
}
