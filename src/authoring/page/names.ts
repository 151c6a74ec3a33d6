/** What a person would call an element. */
import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import { clip, closest, collapse, matches, parentOf } from '../../engine/dom';
import { nameWords, pascalCase, singular, wordsOf } from '../words';
import { identifiersOf, isGenericWord } from './features';
import { CONTROL, DIALOG, FIELD, HEADING, OPENER, TEXT_FIELD } from './kinds';
import type { Lens } from './lens';

const ROLE_NOUNS: Record<string, string> = {
  textbox: 'field',
  searchbox: 'field',
  spinbutton: 'field',
  combobox: 'select',
  img: 'image',
  alertdialog: 'dialog',
  contentinfo: 'footer',
  banner: 'header',
  menuitem: 'item',
  menuitemradio: 'option',
  menuitemcheckbox: 'option',
  listitem: 'item',
  radio: 'option',
};

export function nounOf(element: Element): string {
  if (matches(element, TEXT_FIELD)) return 'field';
  const role = getRole(element) ?? '';
  return Object.hasOwn(ROLE_NOUNS, role) ? ROLE_NOUNS[role]! : (wordsOf(role)[0] ?? '');
}

/** The text just before a control that has no label of its own. */
function nearbyLabel(lens: Lens, element: Element): string {
  const hasLabel = (one: Element): unknown => one.previousElementSibling || one.nextElementSibling;
  const before = closest(element, hasLabel)?.previousElementSibling;
  const isText = before && !matches(before, CONTROL) && !lens.select(CONTROL, before).length;
  return isText ? lens.read(before) : '';
}

export function labelOf(lens: Lens, element: Element): string {
  if (lens.isPrivate(element)) return clip(lens.read(element));
  const label = lens.mask(
    collapse(computeAccessibleName(element, { computedStyleSupportsPseudoElements: false })),
  );
  if (matches(element, FIELD)) {
    return clip(label || element.getAttribute('placeholder') || nearbyLabel(lens, element));
  }
  // What a combobox shows is its value.
  const isCaptioned = matches(element, `${CONTROL},label`) && !matches(element, '[role=combobox]');
  return clip(label || (isCaptioned ? lens.read(element) : ''));
}

/** The words of an element's label, or where that is long or absent, of its id or class. */
export function wordsFor(lens: Lens, element: Element, data = ''): string[] {
  // A control that wraps its row's content has no label that holds for the other rows.
  const wrapsData = data && element.textContent.includes(data);
  const label = wrapsData ? '' : labelOf(lens, element).replace(data, '');
  const [identifier] = identifiersOf(element);
  // "Sort: Cheapest" and a heading both show what is current, which is no name.
  if (matches(element, OPENER)) return nameWords(label.split(':')[0], identifier);
  if (matches(element, HEADING)) return nameWords(identifier);
  if (matches(element, DIALOG) && !element.id) return nameWords(label);
  return nameWords(label.replace(/\S*\d\S*/g, ''), identifier);
}

/** `SearchButton`, `EmailField`. `data` is text of the row around it, which is left out. */
export function componentName(lens: Lens, element: Element, data?: string): string {
  const words = wordsFor(lens, element, data);
  const noun = nounOf(element);
  const wantsNoun = !words.length || matches(element, CONTROL) || noun === 'dialog';
  const name = pascalCase(wantsNoun && !words.includes(noun) ? [...words, noun] : words);
  return name || (lens.read(element) ? 'Text' : 'Element');
}

const LIST_WORD = /^(list|lists|items?|rows?|grid|table|body|cards?|group|view|content)$/;

/** `Todo` for the rows of `#todo-list`, `Flight` for those of a list labelled "Flights". */
export function rowName(lens: Lens, row: Element, shared: string[]): string {
  const sources = shared.filter((text) => identifiersOf(row).includes(text));
  sources.push(/^([a-z]{3,})[-_]\d+$/.exec(row.id)?.[1] ?? '');
  let list = parentOf(row);
  for (let level = 0; list && level < 3; level++, list = parentOf(list)) {
    const heading = list.previousElementSibling;
    sources.push(labelOf(lens, list), ...identifiersOf(list));
    if (heading && matches(heading, HEADING)) sources.push(lens.read(heading));
  }
  const subjects = sources.map((text) =>
    wordsOf(text).filter((word) => !LIST_WORD.test(word) && !isGenericWord(word)),
  );
  const words = nameWords(subjects.find((subject) => subject.length)?.join(' '));
  if (!words.length) return row.localName === 'tr' ? 'Row' : 'Item';
  return pascalCase(words.with(-1, singular(words.at(-1)!)));
}
