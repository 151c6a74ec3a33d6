/** A checkbox, a switch or a radio button. */
import { matches } from '../dom';
import { Blocked, Failure } from '../outcomes';
import type { Control } from './control';

export const TOGGLE = '[type=checkbox],[type=radio],[role=checkbox],[role=radio],[role=switch]';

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

export const toggle: Control = {
  isTyped: false,
  recognises: (field) => matches(field, TOGGLE),
  shows: (field, text) => isChecked(field) === wantsChecked(field, text),

  async set(hand, field, text) {
    const wanted = wantsChecked(field, text);
    // A ticked row may leave its list.
    const holds = (): boolean => {
      const box = hand.latest(field);
      return isChecked(box) === wanted || (box === field && (!field.isConnected || hand.hasLostRow()));
    };
    const wasMixed = isMixed(field);
    if (!wasMixed && isChecked(field) === wanted) return holds;
    const blocked = await hand.click(field);
    if (blocked) return blocked;
    await hand.confirm(field, wasMixed ? () => !isMixed(field) : holds);
    // A half-ticked box may have gone the other way.
    return wasMixed && !holds() ? new Blocked(() => 'half-ticked') : holds;
  },
};
