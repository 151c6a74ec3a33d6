/** Filling a checkbox, a switch or a radio button. */
import { isRendered, matches } from '../dom';
import { Blocked, Failure } from '../outcomes';
import type { ActionContext } from '../steps/context';
import { noteFilled } from '../input/focus';
import { reach } from '../input/hit-test';
import { hasLostRow, isStale } from '../steps/identity';
import { press } from '../steps/click';
import { CHANGING, type Target } from '../steps/target';
import { confirm, latest } from './value';

function isChecked(toggle: Element): boolean {
  return toggle.localName === 'input' ? (toggle as HTMLInputElement).checked : toggle.ariaChecked === 'true';
}

const isMixed = (toggle: Element): boolean =>
  matches(toggle, '[type=checkbox]:indeterminate,[aria-checked=mixed]');

/** Whether the text asks for a checkbox, switch or radio button to be on. */
function wantsChecked(toggle: Element, text: string): boolean {
  if (/^(true|on|yes|1|checked)$/i.test(text)) return true;
  const isRadio = matches(toggle, '[type=radio],[role=radio]');
  const isOwnValue = text !== '' && text === toggle.getAttribute('value');
  if (isRadio && isOwnValue) return true;
  if (!/^(false|off|no|0|unchecked|)$/i.test(text)) {
    if (isOwnValue) return true;
    throw new Failure('a checkbox or radio button takes true or false');
  }
  if (isRadio && isChecked(toggle))
    throw new Failure('a radio button is turned off only by choosing another');
  return false;
}

export async function setToggle(
  context: ActionContext,
  target: Target,
  field: HTMLInputElement,
  text: string,
): Promise<Blocked | void> {
  const wanted = wantsChecked(field, text);
  const wasMixed = isMixed(field);
  if (!wasMixed && isChecked(field) === wanted) return;
  // The middle of a row or a wrapper is not its checkbox.
  const point = field !== target.element && isRendered(field) && reach(context.reader, field);
  const matchesNow = (): Element[] => (isStale(target) ? target.matchesNow() : [field]);
  const aim =
    point && !(point instanceof Blocked) ? { ...target, ...point, element: field, matchesNow } : target;
  const blocked = await press(context, aim);
  if (blocked) return blocked;
  if (wasMixed) {
    await confirm(context, field, () => !isMixed(field));
    // A half-ticked box may have gone the other way.
    return CHANGING;
  }
  // A ticked row may leave its list.
  const isTaken = (): boolean => {
    const box = latest(context, field);
    return isChecked(box) === wanted || (box === field && (!field.isConnected || hasLostRow(target)));
  };
  await confirm(context, field, isTaken);
  noteFilled(context.memory, field, () => !isTaken());
}
