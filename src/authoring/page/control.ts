/** Names one control. A command is known by what it says or does, so that another is never pressed for it. */
import { closest, isRendered, matches, parentOf } from '../../engine/dom';
import { MASK } from '../../ir/secrets';
import { PLACEHOLDER } from '../../ir/template';
import type { ComponentDraft, Reading, TargetPart } from '../types';
import { pascalCase, steadyPart } from '../words';
import { byDeed } from './deed';
import { searchInRow, type Field } from './field';
import { fieldsOf, labelStem } from './fields';
import { CELL, COMMAND, OPENER, REAL_LINK } from './kinds';
import { draft, knownFor, ownField, reuse } from './known';
import type { Lens } from './lens';
import { componentName, nounOf, selectBehind } from './names';
import type { RowSet } from './rows';
import { selectorsFor } from './selectors';

/** A link with more text than this is a card. */
const MAX_CAPTION = 40;
/** No button has this many states, so one that says something else in so many rows shows their data. */
const MIN_DATA_KINDS = 6;

/** The element as one component, inside its row if it has one. `data` is what that row is known by. */
export function componentFor(lens: Lens, element: Element, rows?: RowSet, data = ''): ComponentDraft {
  const known = knownFor(lens, element, (found) => found.length === 1, rows);
  if (known) return reuse(known);
  const name = componentName(lens, element, data);
  const search = rows && searchInRow(lens, rows, [data]);
  // The library's markup is the same for each select, and only the one that it hides has a name.
  const select = matches(element, '[role=combobox]:not(input)') && selectBehind(element);
  const [named] = select ? selectorsFor(lens, select, search) : [];
  if (named && !named.unstable) return { name, selector: `${named.selector} + * [role="combobox"]` };
  const [best] = selectorsFor(lens, element, search);
  const stem = labelStem(element, data);
  const isStemBetter = stem && best!.basis !== 'test id' && lens.select(stem, rows?.element).length === 1;
  return isStemBetter ? { name, selector: stem } : draft(name, best!);
}

interface Caption {
  reading: Reading;
  value: string;
  /** It has a count or an amount in it, so only this part is always there. */
  partial: boolean;
}

function captionOf(lens: Lens, element: Element, data: string): Caption | undefined {
  const readings: Reading[] = matches(element, 'input')
    ? ['text', 'value_attribute']
    : ['text', 'inner_text'];
  for (const reading of readings) {
    const text = lens.read(element, reading);
    if (!text || text.length > MAX_CAPTION || text.search(PLACEHOLDER) >= 0 || text.includes(MASK)) continue;
    const partial = /\d/.test(text) && /\p{L}/u.test(text);
    const value = partial ? steadyPart(text) : text;
    if (value && !(data && text.includes(data))) return { reading, value, partial };
  }
  return undefined;
}

/** The "Delete" of "Delete Buy milk". */
function verbBefore(lens: Lens, element: Element, data: string): Caption | undefined {
  const text = lens.read(element);
  const value = data ? steadyPart(text.slice(0, Math.max(text.indexOf(data), 0))) : '';
  return value ? { reading: 'text', value, partial: true } : undefined;
}

/** What the same selector finds in the other rows says. */
const captionsIn = (lens: Lens, { sample }: RowSet, selector: string, { reading }: Caption): string[] =>
  sample.flatMap((row) => lens.shown(selector, row).map((one) => lens.read(one, reading)));

/** A link such as a customer's name, or a button that shows what was chosen in it, says something else in each row. */
function showsData(
  lens: Lens,
  element: Element,
  { selector, unstable }: ComponentDraft,
  caption: Caption,
  rows?: RowSet,
): boolean {
  if (!rows) return matches(element, `${OPENER},[aria-expanded]`) && !unstable;
  if (caption.partial && !matches(element, REAL_LINK)) return false;
  const captions = captionsIn(lens, rows, selector, caption);
  const kinds = new Set(captions).size;
  if (matches(element, OPENER)) return kinds > 1;
  if (kinds >= MIN_DATA_KINDS && kinds === captions.length) return true;
  // A command may be a link too, but then no field of the list reads it, or few rows differ.
  const cell = closest(element, (one) => one === rows.element || matches(one, CELL))!;
  const isAlone =
    cell === rows.element ? !element.nextElementSibling : lens.shown(COMMAND, cell).length === 1;
  const isRead = ({ extractor }: Field): boolean =>
    lens.read(rows.element, extractor).includes(caption.value);
  const varies = kinds > 2 || (kinds === 2 && captions.length === 2);
  return varies && isAlone && matches(element, REAL_LINK) && fieldsOf(lens, rows).some(isRead);
}

/** Whether a selector also finds commands that say something else: in other rows, or as a bare tag on a later screen. */
const matchesOthers = (lens: Lens, { selector }: ComponentDraft, caption: Caption, rows?: RowSet): boolean =>
  rows ? new Set(captionsIn(lens, rows, selector, caption)).size > 1 : /^(body )?(button|a)$/.test(selector);

/** `Button[label="Save"]`. `alone` is the component that would match only this element. */
function byCaption(
  lens: Lens,
  element: Element,
  alone: ComponentDraft,
  caption: Caption,
  rows?: RowSet,
): TargetPart {
  const { reading, value, partial } = caption;
  const saysSo = (one: Element): boolean =>
    partial ? lens.read(one, reading).includes(value) : lens.read(one, reading) === value;
  const accepts = (found: Element[]): boolean =>
    found.every((one) => one === element || !saysSo(one) || !isRendered(one));
  const noun = pascalCase([nounOf(element) || 'control']);
  let component = alone;
  if (alone.unstable) {
    const known = knownFor(lens, element, accepts, rows);
    const [best] = selectorsFor(lens, element, { ...(rows && searchInRow(lens, rows, [])), accepts });
    if (known || !best!.unstable) component = known ? reuse(known) : draft(noun, best!);
  } else if (!alone.known && matchesOthers(lens, alone, caption, rows)) {
    component = { ...alone, name: noun };
  }
  const field = ownField(lens, component, 'label', reading);
  return { component, key: { kind: 'label', field, value, partial } };
}

/** An element that only a style marks as clickable is a command too. */
function isCommand(element: Element): boolean {
  const isPointing = (one: Element | null): boolean =>
    one !== null && getComputedStyle(one).cursor === 'pointer';
  if (matches(element, 'input,select,textarea,[role=combobox],[role=checkbox],[role=switch]'))
    return matches(element, COMMAND);
  return matches(element, `${COMMAND},label`) || (isPointing(element) && !isPointing(parentOf(element)));
}

/** The last part of a query for an element: within its row, if it has one. `data` is what that row is known by. */
export function controlPart(lens: Lens, element: Element, rows?: RowSet, data = ''): TargetPart {
  const component = componentFor(lens, element, rows, data);
  if (!isCommand(element) || /\[aria-label\^?=[^\]]*\]$/.test(component.selector)) return { component };
  const caption = captionOf(lens, element, data) ?? (component.unstable && verbBefore(lens, element, data));
  if (caption) {
    return showsData(lens, element, component, caption, rows)
      ? { component }
      : byCaption(lens, element, component, caption, rows);
  }
  // The icon of what unfolds a row changes as it does so.
  const mayDiffer = rows && !lens.read(element, 'inner_text') && !matches(element, '[aria-expanded]');
  return ((component.unstable || mayDiffer) && byDeed(lens, element, rows, data)) || { component };
}

/** Whether nothing but its place tells a command from the others in its row, which may have other commands there. */
export function isOnlyByPosition(lens: Lens, element: Element, parts: TargetPart[]): boolean {
  const { component, key } = parts.at(-1)!;
  const isBare = parts.length > 1 && component.unstable && !key;
  return Boolean(isBare && isCommand(element) && !lens.read(element, 'inner_text'));
}
