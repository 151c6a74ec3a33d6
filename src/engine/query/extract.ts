import type { Extractor } from '../../ir/types';
import { collapse, isRendered, matches, ownText } from '../dom';
import type { Learnt } from './columns';
import { drawnText } from './drawn-text';
import { cellOf, withoutUnseen } from './grid';
import { refine } from './refine';
import { selectAll, selectFirst } from './select';
import { composedText, isPlain, keepsSpaces, nameOf, shownText, type Page } from './text';

export interface ReadablePage extends Page {
  /** Stands in for the DOM where it lacks a fact, as one rebuilt from a snapshot does. */
  readOwn?: (element: Element, extractor: Extractor) => string | undefined;
  /** An editor's whole text. Only a run asks for it, since asking may move the focus for a moment. */
  editorValue?: (element: HTMLElement) => string | undefined;
  learnt?: Learnt;
  /** What predicates have been unable to see, in this look at the page. */
  unseen?: { columns: Map<Extractor, Element[]>; hasEditor?: boolean };
  wholeTextsIn?: (dom: { selectAll(selector: string): Element[] }) => WholeText | undefined;
}

/** For predicates, reads an element with the lines that a code editor in it has not drawn: null if it cannot. */
export type WholeText = (element: Element) => string | null | undefined;

const FIELD = 'input,textarea,select';
const CAN_DISABLE = `${FIELD},button,fieldset,optgroup,option`;
const NAME_IS_CONTENT =
  '[role],[type=button],[type=submit],[type=reset],[type=image],[type=file],[type=hidden]';
const STATE_ATTRIBUTE = /^(checked|selected|disabled|expanded)$/i;

/** A "show password" button changes the type, but not `autocomplete`. */
const PASSWORD = 'input[type=password i],input[autocomplete$=-password i]';

function stateOf(element: Element, state: Extractor['state']): string {
  const control = element as HTMLInputElement & HTMLOptionElement & HTMLDetailsElement;
  if (state === 'value') {
    if (matches(element, PASSWORD)) return '';
    if (control.isContentEditable) return drawnText(control);
    if (matches(element, 'select[multiple]'))
      return [...(element as HTMLSelectElement).selectedOptions].map(({ value }) => value).join(', ');
    return element.localName === 'li' || typeof control.value === 'object' ? '' : String(control.value ?? '');
  }
  if (state === 'checked' && matches(element, 'input[type=checkbox],input[type=radio]')) {
    return control.indeterminate ? 'mixed' : String(control.checked);
  }
  if (state === 'selected' && element.localName === 'option') return String(control.selected);
  if (state === 'expanded' && element.localName === 'details') return String(control.open);
  if (state === 'disabled' && matches(element, ':disabled')) return 'true';
  const aria = element.getAttribute(`aria-${state}`)?.toLowerCase();
  if (aria === 'true' || aria === 'false' || (aria === 'mixed' && state === 'checked')) return aria;
  return state === 'disabled' && matches(element, CAN_DISABLE) ? 'false' : '';
}

/** All that a masked element gives away: its states, and a field's label if that does not hold its value. */
function readMasked(page: Page, element: Element, { kind, attr, state }: Extractor): string {
  if (kind === 'state' && state !== 'value') return stateOf(element, state);
  if (kind === 'attr' && STATE_ATTRIBUTE.test(attr!)) return element.getAttribute(attr!) ?? '';
  if (kind !== 'text' || !matches(element, FIELD) || matches(element, NAME_IS_CONTENT)) return '';
  const name = nameOf(page, element);
  const { value } = element as HTMLInputElement;
  return value && name.includes(value) ? '' : name;
}

function tidy(element: Element, text: string): string {
  const collapsed = collapse(text);
  return collapsed !== text && keepsSpaces(element) ? text : collapsed;
}

/** What the images in an element say, as the tick in a table's cell does. */
function picturedText(page: Page, element: Element): string {
  return selectAll(page.tree, element, 'img,[role=img]')
    .filter((image) => isPlain(page, image) && isRendered(image))
    .map((image) => nameOf(page, image))
    .join(' ')
    .trim();
}

function readElement(page: ReadablePage, element: Element, extractor: Extractor): string {
  const level = page.privacy?.levelOf(element);
  if (level === 'block') return '';
  if (level === 'mask') return readMasked(page, element, extractor);
  const known = page.readOwn?.(element, extractor);
  if (known !== undefined) return known;
  switch (extractor.kind) {
    case 'attr':
      // Frameworks copy what is typed into the attribute.
      if (extractor.attr!.toLowerCase() === 'value' && matches(element, PASSWORD)) return '';
      return element.getAttribute(extractor.attr!) ?? '';
    case 'raw_text':
      return ownText(element);
    case 'state':
      if (extractor.state !== 'value') return stateOf(element, extractor.state);
      return isPlain(page, element)
        ? (page.editorValue?.(element as HTMLElement) ?? stateOf(element, 'value'))
        : '';
    case 'inner_text':
      return tidy(element, shownText(page, element));
    case 'inner_html':
      return page.privacy?.holdsPrivate(element) || element.querySelector(PASSWORD)
        ? ''
        : tidy(element, element.innerHTML);
    case 'text_only':
      return collapse(composedText(page, element, 'style,script,img,svg,[alt]'));
    default:
      return nameOf(page, element) || shownText(page, element) || picturedText(page, element);
  }
}

function readUnrefined(page: ReadablePage, element: Element, extractor: Extractor): string {
  const { kind, within, each, join } = extractor;
  if (kind === 'exists') {
    const found = selectFirst(page.tree, element, within ?? '*');
    return String(found !== undefined && page.privacy?.levelOf(found) !== 'block');
  }
  if (kind === 'nested' && join !== undefined) {
    const values = selectAll(page.tree, element, within ?? '*').map((one) => extract(page, one, each!));
    return values.filter(Boolean).join(join);
  }
  const subject = within ? selectFirst(page.tree, element, within) : element;
  if (!subject) return '';
  if (kind === 'cell') {
    const cell = cellOf(page.tree, subject, extractor.column!);
    return cell ? withoutUnseen(cell, readElement(page, cell, { kind: 'text' })) : '';
  }
  return kind === 'nested' ? extract(page, subject, each!) : readElement(page, subject, extractor);
}

/** A property's value. One that is missing or withheld reads as the empty string. */
export function extract(page: ReadablePage, element: Element, extractor: Extractor): string {
  const learnt = page.learnt?.recall?.(element, extractor);
  if (learnt !== undefined) return learnt;
  const value = readUnrefined(page, element, extractor);
  return extractor.refine && value ? extractor.refine.reduce(refine, value) : value;
}
