/** Finds the repeated row around an element: of a list, a table or a grid of cards. */
import { closest, contains, isRendered, matches, member, parentOf, ownText } from '../../engine/dom';

import type { ComponentDraft, SelectorChoice } from '../types';
import { wordsOf } from '../words';
import { classesOf, featuresOf, identifiersOf, tagOf, type Feature } from './features';
import { BUTTON, CELL, COMMAND, CONTROL, FIELD, LINK, NAVIGATION, ROW } from './kinds';
import { draft, knownFor, reuse, type Within } from './known';
import type { Lens } from './lens';
import { recordName, rowName } from './names';
import { seenPieces } from './seen';
import { selectorsFor } from './selectors';
import { hasShownHeaders, recordAround, rowSelectors, tableAround, type Table } from './table';

export interface Row {
  element: Element;
  /** The row itself, then some others like it. */
  sample: Element[];
  /** Set for a record of a table. */
  table?: Table;
}

export interface RowSet extends Row, Within {
  choices: SelectorChoice[];
  /** Every match of the component. */
  all: Element[];
}

const HEADER_ROW = 'thead > *,tfoot > *,tr:not(:has(td)),:has(> [role=columnheader])';
const SAMPLE_SIZE = 20;
/** The columns of a table are tested on this many of its rows. */
const TABLE_SAMPLE_SIZE = 50;
const SHAPE_DEPTH = 3;
const MIN_LIKENESS = 0.6;

/** The kinds of element near the top of a subtree. */
function shapeOf(lens: Lens, element: Element, depth = 1, shape = new Set<string>()): Set<string> {
  for (const child of lens.children(element).slice(0, SAMPLE_SIZE)) {
    shape.add(`${depth} ${tagOf(child)} ${classesOf(child)[0]}`);
    if (depth < SHAPE_DEPTH) shapeOf(lens, child, depth + 1, shape);
  }
  return shape;
}

/** The classes and test ids that rows of one kind would share. */
const marksOf = (element: Element): string[] =>
  featuresOf(element)
    .filter(({ basis, selector }) => basis === 'test id' || selector.startsWith('.'))
    .map(({ selector }) => selector);

function sharesMarks(one: Element, other: Element): boolean {
  const [mine, theirs] = [marksOf(one), marksOf(other)];
  return mine.some((mark) => theirs.includes(mark)) || !(mine.length || theirs.length);
}

function areAlike(lens: Lens, one: Element, other: Element): boolean {
  if (tagOf(one) !== tagOf(other)) return false;
  const [mine, theirs] = [shapeOf(lens, one), shapeOf(lens, other)];
  if (!mine.size || !theirs.size) return mine.size === theirs.size && sharesMarks(one, other);
  const likeness = mine.intersection(theirs).size / Math.min(mine.size, theirs.size);
  if (matches(one, ROW)) return likeness >= MIN_LIKENESS || (likeness > 0 && sharesMarks(one, other));
  return likeness >= MIN_LIKENESS && sharesMarks(one, other);
}

function nearSiblings(element: Element): Element[] {
  let one: Element | null = element;
  for (let back = 0; back < SAMPLE_SIZE / 2; back++) one = member(one, 'previousElementSibling') ?? one;
  const siblings: Element[] = [];
  for (; one && siblings.length < SAMPLE_SIZE; one = member(one, 'nextElementSibling')) siblings.push(one);
  return siblings.filter((sibling) => sibling !== element && isRendered(sibling));
}

/** A cart may have a form for each line. Those to sign in and to sign up look alike too, but have other controls. */
function isRepeatedForm(lens: Lens, form: Element, siblings: Element[]): boolean {
  const controlsOf = (one: Element): string =>
    lens
      .select(`${FIELD},${BUTTON}`, one)
      .map((control) =>
        matches(control, BUTTON)
          ? control.textContent.trim() || control.getAttribute('value')
          : control.getAttribute('name'),
      )
      .join()
      .replace(/\d+/g, '');
  const controls = controlsOf(form);
  return siblings.some((other) => matches(other, 'form') && controlsOf(other) === controls);
}

/** Links that lead around the site are repeated too, but they are no data. */
function isSiteNavigation(lens: Lens, element: Element): boolean {
  if (closest(element, (one) => matches(one, NAVIGATION))) return true;
  const [link] = lens.select(`${LINK},${BUTTON}`, element);
  const isOnlyLink = link && lens.read(link) === lens.read(element);
  return Boolean(isOnlyLink && closest(element, (one) => matches(one, 'header,footer,aside')));
}

/** An item of a menu or a toolbar is one command among others, and no record. */
function isCommandItem(lens: Lens, element: Element): boolean {
  const list = parentOf(element);
  const words = [element, list, list && parentOf(list)].flatMap((one) =>
    one ? wordsOf([...classesOf(one), one.role].join(' ')) : [],
  );
  if (!words.some((word) => /^(menu|dropdown|actions|toolbar|popover|space|buttons?)$/.test(word)))
    return false;
  return seenPieces(lens, element).length <= 1 && !seenPieces(lens, element, COMMAND).length;
}

function isRow(lens: Lens, element: Element, alike: Element[], siblings: Element[]): boolean {
  // An item that is alone and says nothing only wraps a control.
  if (matches(element, ROW))
    return !matches(element, HEADER_ROW) && (alike.length > 0 || element.textContent.trim() !== '');
  if (!alike.length) {
    const says = (one: Element | null, pattern: RegExp): boolean =>
      Boolean(one && identifiersOf(one).some((text) => pattern.test(wordsOf(text).at(-1)!)));
    const isItem = element.localName === 'article' || says(element, /^(item|card|row|result|entry)$/);
    return !siblings.length && isItem && says(parentOf(element), /^(list|grid|items|cards|rows|results)$/);
  }
  if (alike.length * 2 < siblings.length) return false;
  const parts = [element, ...lens.select('*', element)];
  const texts = parts.filter((one) => ownText(one));
  // A group of buttons has as many captions as buttons, and nothing else.
  const buttons = new Set(texts.map((text) => closest(text, (one) => matches(one, BUTTON))));
  if (texts.length > 1) return buttons.has(null) || buttons.size < texts.length;
  if (!texts.length || matches(element, `${CONTROL},label`)) return false;
  const controls = parts.filter((one) => matches(one, CONTROL));
  if (controls.length)
    return controls.some(
      (control) => lens.read(control) !== lens.read(element) && !contains(control, texts[0]!),
    );
  const isInText = getComputedStyle(element).display.startsWith('inline') && !matches(element, 'svg *');
  return marksOf(element).length > 0 && !isInText;
}

/** A record of a table, with the first others. */
export function tableRow(table: Table, element: Element): Row {
  const others = table.rows.slice(0, TABLE_SAMPLE_SIZE).filter((row) => row !== element);
  return { element, sample: table.rows.includes(element) ? [element, ...others] : others, table };
}

/** The nearest row that is the element or holds it. What repeats within a cell under a header is no row. */
export function findRow(lens: Lens, start: Element | null): Row | undefined {
  const table = start ? tableAround(lens, start) : undefined;
  const record = table && recordAround(table, start!);
  if (record && hasShownHeaders(table.grid)) return tableRow(table, record);
  for (let element = start; element && element.localName !== 'body'; element = parentOf(element)) {
    if (element === record) return tableRow(table!, record);
    // A line across a table, such as a form that unfolds in it, is no record.
    if (table?.grid.body.has(element)) continue;
    if (matches(element, `${CELL},tbody,thead,fieldset,main`)) continue;
    const siblings = nearSiblings(element);
    if (matches(element, 'form') && !isRepeatedForm(lens, element, siblings)) continue;
    const alike = siblings.filter((sibling) => areAlike(lens, element, sibling));
    if (!isRow(lens, element, alike, siblings) || isSiteNavigation(lens, element)) continue;
    if (isCommandItem(lens, element)) continue;
    let sample = [element, ...alike];
    // A bare wrapper around each card has nothing to select it by.
    const isWrapper = (one: Element): boolean =>
      one.childElementCount === 1 && !ownText(one) && !matches(one, ROW) && !featuresOf(one).length;
    while (sample[0] !== start && sample.every(isWrapper))
      sample = sample.map((one) => one.firstElementChild!);
    return { element: sample[0]!, sample };
  }
  return undefined;
}

/** For an element that is known to be one of several, such as an option, though it looks like no row. */
export function withTwins(element: Element): Row {
  const twins = nearSiblings(element).filter(({ localName }) => localName === element.localName);
  return { element, sample: [element, ...twins] };
}

const isIdentity = ({ basis }: Feature): boolean => /^(test id|id|label)$/.test(basis);

/** Whether two containers are one list, or like groups of it, such as the lines of a grid. */
function areParallel(one: Element | null, other: Element | null): boolean {
  if (one === other) return true;
  if (!one || !other || tagOf(one) !== tagOf(other) || !sharesMarks(one, other)) return false;
  const identity = (element: Element): string | undefined => featuresOf(element).find(isIdentity)?.selector;
  return identity(one) === identity(other) && areParallel(parentOf(one), parentOf(other));
}

function describeRecords(lens: Lens, row: Row, table: Table, within?: Within): RowSet {
  const choices = rowSelectors(lens, table, within?.element);
  const records = new Set(table.rows);
  const isExact = (found: Element[]): boolean =>
    found.length === records.size && found.every((one) => records.has(one));
  const known = knownFor(lens, row.element, isExact, within);
  const component = known ? reuse(known) : draft(recordName(lens, row.element, table.element), choices[0]!);
  return { ...row, component, choices, all: lens.select(component.selector, within?.element) };
}

/** Makes a component of a row, or finds the one that the corpus has. */
export function describeRows(lens: Lens, row: Row, within?: Within): RowSet {
  if (row.table) return describeRecords(lens, row, row.table, within);
  const { element, sample } = row;
  const verdicts = new Map<Element | null, boolean>(sample.map((one) => [parentOf(one), true]));
  const belongs = (one: Element): boolean => {
    const list = parentOf(one);
    if (!verdicts.has(list)) {
      verdicts.set(list, areParallel(list, parentOf(element)) && areAlike(lens, element, one));
    }
    return verdicts.get(list)!;
  };
  const coversSample = (found: Element[]): boolean => sample.every((one) => found.includes(one));
  const shared = featuresOf(element).filter(({ selector }) => sample.every((one) => matches(one, selector)));
  const text = wordsOf(lens.read(element));
  // With one row to go by, a label or an id is likely to be that row's alone.
  const isData = (feature: Feature): boolean =>
    sample.length === 1 &&
    (/^(id|label|attribute)$/.test(feature.basis) ||
      (text.includes(wordsOf(feature.text).at(-1)!) && feature.basis === 'test id'));
  const own = shared.filter((feature) => !isData(feature));
  const hasHeaderRow =
    element.localName === 'tr' && nearSiblings(element).some((one) => !one.querySelector('td'));
  const choices = selectorsFor(lens, element, {
    scope: within?.element,
    repeated: true,
    limit: 4,
    suffix: hasHeaderRow ? ':has(td)' : '',
    allows: (feature, owner) =>
      owner !== element || own.some(({ selector }) => selector === feature.selector),
    accepts: (found) => coversSample(found) && found.every(belongs),
  });
  const isRowComponent = (found: Element[]): boolean =>
    coversSample(found) &&
    found.slice(0, SAMPLE_SIZE * 10).every((one) => belongs(one) || areAlike(lens, element, one));
  const known = knownFor(lens, element, isRowComponent, within);
  const name = rowName(
    lens,
    element,
    own.map(({ text }) => text),
  );
  const component: ComponentDraft = known ? reuse(known) : draft(name, choices[0]!);
  return { ...row, component, choices, all: lens.select(component.selector, within?.element) };
}
