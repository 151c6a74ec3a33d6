import { EDITABLE } from '../dom';
import type { Control } from './control';
import { editor } from './editor';
import { select } from './select';
import { text } from './text';
import { TOGGLE, toggle } from './toggle';

export const FIELD = `input:not([type=hidden],[type=button],[type=submit],[type=reset],[type=image]),textarea,select,${EDITABLE},${TOGGLE}`;

/** The first that recognises a field has it. */
const CONTROLS: Control<never>[] = [toggle, select, editor, text];

export const controlOf = (field: HTMLElement): Control =>
  CONTROLS.find((control) => control.recognises(field)) as Control;
