/** What a person would call an element. */
import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import { boxOf, clip, closest, collapse, isRendered, matches, parentOf, rawTextOf } from '../../engine/dom';
import { withoutQuery } from '../views';
import { nameWords, pascalCase, singular, wordsOf } from '../words';
import { isGenericWord, namesOf } from './features';
import { COMMAND, CONTROL, DIALOG, FIELD, HEADING, OPENER, TEXT_FIELD } from './kinds';
import type { Lens } from './lens';
import { isOutOfSight } from './seen';

const SELECT_LEVELS = 4;
const GROUP_LEVELS = 8;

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
  const role = getRole(element) ?? (element.localName === 'a' ? 'link' : '');
  return Object.hasOwn(ROLE_NOUNS, role) ? ROLE_NOUNS[role]! : (wordsOf(role)[0] ?? '');
}

/** The text just before a control that has no label of its own. */
function nearbyLabel(lens: Lens, element: Element): string {
  const hasLabel = (one: Element): unknown => one.previousElementSibling || one.nextElementSibling;
  const before = closest(element, hasLabel)?.previousElementSibling;
  const isText = before && !matches(before, CONTROL) && !lens.select(CONTROL, before).length;
  if (isText) return lens.read(before);
  // The label may be that of a hidden field, for which this one stands.
  let level = 0;
  const group = closest(element, (one) => ++level > GROUP_LEVELS || lens.select('label,legend', one).length);
  const labels = group && level <= GROUP_LEVELS ? lens.shown('label,legend', group) : [];
  const isOnly =
    labels.length === 1 && lens.shown(FIELD, group!).every((one) => one === element || isOutOfSight(one));
  return isOnly ? lens.read(labels[0]!) : '';
}

function hiddenLabel(lens: Lens, field: Element): string {
  const label = (field as Partial<HTMLInputElement>).labels?.[0];
  return label ? lens.read(label, 'raw_text') : '';
}

/** The `<select>` that a library has hidden, and drawn this combobox for. */
export function selectBehind(combobox: Element): HTMLSelectElement | undefined {
  let level = 0;
  const box = closest(
    combobox,
    (one) => ++level > SELECT_LEVELS || one.previousElementSibling?.localName === 'select',
  );
  const select = level > SELECT_LEVELS ? null : (box?.previousElementSibling as HTMLSelectElement | null);
  return select && (!isRendered(select) || isOutOfSight(select)) ? select : undefined;
}

/** A combobox that is no field shows its value, which may be all or a part of its accessible name. */
function comboboxLabel(lens: Lens, combobox: Element, name: string): string {
  const select = selectBehind(combobox);
  const own = select?.labels[0] ? lens.read(select.labels[0]) : '';
  const shown = lens.read(combobox, 'inner_text');
  return own || (shown.includes(name) ? '' : name.replace(shown, '').trim()) || nearbyLabel(lens, combobox);
}

export function labelOf(lens: Lens, element: Element): string {
  // The accessible name would take in a private label, or a private part of one.
  const root = element.getRootNode() as Document;
  const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
  const labels = [...ids.flatMap((id) => root.getElementById?.(id) ?? []), ...lens.labelsOf(element)];
  if ([element, ...labels].some((one) => lens.isPrivate(one))) return clip(lens.read(element));
  const label = lens.mask(
    collapse(computeAccessibleName(element, { computedStyleSupportsPseudoElements: false })),
  );
  if (matches(element, FIELD)) {
    return clip(
      label ||
        element.getAttribute('placeholder') ||
        nearbyLabel(lens, element) ||
        hiddenLabel(lens, element),
    );
  }
  if (matches(element, '[role=combobox]')) return clip(comboboxLabel(lens, element, label));
  const isCaptioned = matches(element, `${CONTROL},${COMMAND},label`);
  return clip(label || (isCaptioned ? lens.read(element) : ''));
}

/** A label less the `data` of its row. "Move “Notes” to the Trash" is for a screen reader, where a person reads "Trash". */
export function labelInRow(
  lens: Lens,
  element: Element,
  data: string,
  label = labelOf(lens, element),
): string {
  const caption = data && label.includes(data) ? lens.read(element, 'inner_text') : '';
  return (/\p{L}/u.test(caption) ? caption : label).replace(data, '').trim();
}

/** The words of an element's label, or where that is long or absent, of its id or class. */
export function wordsFor(lens: Lens, element: Element, data = ''): string[] {
  // A control that wraps its row's content has no label that holds for the other rows.
  const wrapsData = data && rawTextOf(element).includes(data);
  const label = wrapsData ? '' : labelInRow(lens, element, data);
  const [identifier] = namesOf(element);
  // "Sort: Cheapest" and a heading both show what is current, which is no name.
  if (matches(element, OPENER)) return nameWords(label.split(':')[0], identifier);
  if (matches(element, HEADING)) return nameWords(identifier);
  if (matches(element, DIALOG) && !element.id) return nameWords(label);
  const steady = label.replace(/\S*\d\S*/g, '');
  // "Username or email address" is too long, but its first choice is not.
  return nameWords(steady, steady.split(' or ')[0], identifier);
}

/** `SearchButton`, `EmailField`. `data` is text of the row around it, which is left out. */
export function componentName(lens: Lens, element: Element, data?: string): string {
  const words = wordsFor(lens, element, data);
  const noun = nounOf(element);
  const wantsNoun = !words.length || matches(element, `${CONTROL},a`) || noun === 'dialog';
  const name = pascalCase(wantsNoun && !words.includes(noun) ? [...words, noun] : words);
  return name || (lens.read(element) ? 'Text' : 'Element');
}

const LIST_WORD = /^(list|lists|items?|rows?|grid|table|body|cards?|group|view|content)$/;
const MAX_HEADING_WORDS = 2;

const subjectOf = (text: string): string[] =>
  wordsOf(text).filter((word) => !LIST_WORD.test(word) && !isGenericWord(word));

const numberedStem = ({ id }: Element): string => /^([a-z]{3,})[-_]\d+$/.exec(id)?.[1] ?? '';

function nameOfOne(sources: string[], otherwise: string): string {
  const words = nameWords(
    sources
      .map(subjectOf)
      .find(({ length }) => length)
      ?.join(' '),
  );
  return words.length ? pascalCase(words.with(-1, singular(words.at(-1)!))) : otherwise;
}

/** `Todo` for the rows of `#todo-list`, `Flight` for those of a list labelled "Flights". */
export function rowName(lens: Lens, row: Element, shared: string[]): string {
  const sources = [
    ...namesOf(row).filter((name) => shared.some((text) => text.endsWith(name))),
    numberedStem(row),
  ];
  let list = parentOf(row);
  for (let level = 0; list && level < 3; level++, list = parentOf(list)) {
    const heading = list.previousElementSibling;
    sources.push(labelOf(lens, list), ...namesOf(list));
    if (heading && matches(heading, HEADING)) sources.push(lens.read(heading));
  }
  return nameOfOne(sources, row.localName === 'tr' ? 'Row' : 'Item');
}

/** "Users", of "Manage all users (42)". */
const bareTitle = (text: string): string =>
  text.replace(/\(.*\)|\b(manage|browse|all|our|list of)\b/gi, '').trim();
const isShort = (text: string): boolean => wordsOf(text).length <= MAX_HEADING_WORDS;
const isPlural = (text: string): boolean => singular(text) !== text;

/** What the address and the window's title say that the page lists. */
function pageSubjects(lens: Lens): string[] {
  const segments = withoutQuery(location.href)
    .split(/[/#!]+/)
    .slice(2)
    .filter(Boolean);
  const last = segments.at(-1) ?? '';
  // A site's own name follows the page's. A file is named for anything, so only a plural counts.
  const [title = ''] = lens.mask(document.title).split(/\s[-–—|·•‹›»]\s|: /);
  const plurals = [last.replace(/\.\w+$/, ''), bareTitle(title)].filter(isShort).filter(isPlural);
  return [/^[a-z-]+$/.test(last) ? last : '', ...plurals];
}

/** A heading of a side bar may come just before a table in the document, but stands beside it. */
function isOver(heading: Element, table: Element): boolean {
  if (!(heading.compareDocumentPosition(table) & Node.DOCUMENT_POSITION_FOLLOWING)) return false;
  const [own, other] = [boxOf(heading), boxOf(table)];
  return own.top <= other.top && own.left < other.right && own.right > other.left;
}

/** A table's classes say how it looks, so its records are named from what a person reads above it. */
export function recordName(lens: Lens, row: Element, table: Element): string {
  const above = lens.shown(HEADING).findLast((one) => !isOutOfSight(one) && isOver(one, table));
  const titles = [labelOf(lens, table), above ? lens.read(above) : ''].map(bareTitle).filter(isShort);
  const id = namesOf(table).includes(table.id) && !/result|data/i.test(table.id) ? table.id : '';
  const sources = [numberedStem(row), ...titles.filter(isPlural), id, ...pageSubjects(lens)];
  return nameOfOne(sources, pascalCase([...nameWords(...titles), 'row']));
}
