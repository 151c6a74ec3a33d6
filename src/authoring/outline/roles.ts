/** What the outline calls each kind of element. A page chooses among these words, and can add none. */
import { matches, member } from '../../engine/dom';

const words = (text: string): Map<string, string> =>
  new Map(text.split(' ').map((pair) => [pair.split(':')[0]!, pair.split(':').at(-1)!]));

const CONTROL_ROLES = words(
  'button link checkbox radio switch tab option combobox slider treeitem textbox searchbox:textbox ' +
    'spinbutton:number menuitem menuitemcheckbox:menuitem menuitemradio:menuitem',
);
const OTHER_ROLES = words(
  'navigation:nav main form search:form dialog alertdialog:dialog alert status table grid:table treegrid:table ' +
    'row menu menubar:menu listbox tablist tree toolbar radiogroup heading img progressbar',
);
const TAGS = words(
  'button summary:button select textarea:textbox nav main form dialog output:status table tr:row img canvas ' +
    'video audio progress:progressbar iframe:frame frame h1:heading h2:heading h3:heading h4:heading h5:heading h6:heading',
);
const INPUT_TYPES = words(
  'button submit:button reset:button image:button checkbox radio file password number range:slider color ' +
    'date time month week datetime-local:datetime',
);

/** These hold a value. */
export const FIELDS = new Set(
  'textbox select combobox password number slider color date time month week datetime'.split(' '),
);
export const CONTROLS = new Set([...CONTROL_ROLES.values(), ...INPUT_TYPES.values(), ...FIELDS, 'clickable']);
/** Links in these lead around the site, and are no records. */
export const MENUS = new Set(['nav', 'menu', 'tablist', 'toolbar']);

/** Nothing, for an element that only holds others. */
export function roleOf(element: Element): string | undefined {
  const localName = member(element, 'localName');
  const given = element.getAttribute('role')?.trim().split(' ')[0] ?? '';
  if (localName === 'select') return 'select';
  // A table that lets a person select its records may call them options.
  const own = localName === 'tr' ? undefined : CONTROL_ROLES.get(given);
  if (own) return own;
  // Some libraries give the role to what opens the menu.
  if (given === 'menu' && matches(element, '[aria-expanded][aria-haspopup]')) return 'button';
  if (localName === 'input') return INPUT_TYPES.get((element as HTMLInputElement).type) ?? 'textbox';
  if (localName === 'a' && element.hasAttribute('href')) return 'link';
  if ((element as HTMLElement).isContentEditable === true && !element.parentElement?.isContentEditable)
    return 'textbox';
  const byTag = TAGS.get(localName);
  if (/^(none|presentation)$/.test(given) && !CONTROLS.has(byTag!) && byTag !== 'frame') return undefined;
  return CONTROLS.has(byTag!) ? byTag : (OTHER_ROLES.get(given) ?? byTag);
}

const STATES: [state: string, selector: string][] = [
  ['checked', 'input:checked,[aria-checked=true]'],
  ['mixed', '[type=checkbox]:indeterminate,[aria-checked=mixed]'],
  ['pressed', '[aria-pressed=true]'],
  ['selected', '[aria-selected=true]'],
  ['current', '[aria-current]:not([aria-current=false])'],
  ['expanded', '[aria-expanded=true],details[open] > summary'],
  ['collapsed', '[aria-expanded=false],details:not([open]) > summary'],
  ['disabled', ':disabled,[aria-disabled=true]'],
  ['readonly', '[readonly],[aria-readonly=true]'],
  ['required', ':required,[aria-required=true]'],
  ['invalid', '[aria-invalid=true]'],
  ['multiple', '[multiple]'],
];

export const statesOf = (element: Element): string[] =>
  STATES.flatMap(([state, selector]) => (matches(element, selector) ? state : []));
