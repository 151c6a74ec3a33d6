/** Kinds of element, as selectors. */
import { EDITABLE } from '../../engine/dom';

const roles = (names: string): string => names.replace(/\w+/g, '[role=$&]').replaceAll(' ', ',');

const NOT_TYPED = ['button', 'submit', 'reset', 'image', 'checkbox', 'radio', 'file', 'hidden'];
export const TEXT_FIELD = `input:not(${NOT_TYPED.map((type) => `[type=${type}]`).join()}),textarea,${EDITABLE}`;
export const PASSWORD = 'input[type=password]';
export const FIELD = `${TEXT_FIELD},select`;
export const CHECKBOX = `input[type=checkbox],${roles('checkbox switch')}`;

/** One of several that a person chooses among. */
export const CHOICE = `input[type=radio],${roles('option radio menuitem menuitemradio menuitemcheckbox')}`;
export const CHOICE_GROUP = `fieldset,${roles('listbox menu menubar radiogroup')}`;

/** What opens a list of choices, and usually shows the current one. */
export const OPENER = '[aria-haspopup]:not([aria-haspopup=false]),[role=combobox]';
export const BUTTON = `button,summary,input[type=button],input[type=submit],input[type=reset],input[type=image],${roles('button tab')}`;
export const LINK = 'a[href],[role=link]';
export const REAL_LINK = 'a[href]:not([href="#"],[href^="javascript:"])';
/** What is pressed to have something done. */
export const COMMAND = `${BUTTON},${LINK},a,[onclick]`;
export const CONTROL = [FIELD, CHECKBOX, CHOICE, OPENER, BUTTON, LINK, 'input[type=file]'].join();

export const HEADING = 'h1,h2,h3,h4,h5,h6,[role=heading]';
export const ROW = `li,tr,${roles('row listitem treeitem')}`;
export const CELL = `td,th,${roles('cell gridcell rowheader columnheader')}`;
export const NAVIGATION = `nav,${roles('navigation menubar tablist toolbar')}`;
export const DIALOG = `dialog,${roles('dialog alertdialog')}`;
export const POPUP = roles('listbox menu');
export const MESSAGE = `output,[aria-live]:not([aria-live=off]),${roles('status alert')}`;
