/** Reads give an editor's whole text or fail: a part, once written back, would destroy the document. */
import type { Extractor } from '../../ir/types';
import { contains, EDITABLE, matches } from '../dom';
import type { DeepDom } from '../input/device';
import { Failure } from '../outcomes';
import type { WholeText } from '../query/extract';
import { surfaceOf, editorText, isPartlyDrawn, isUnseenInput } from './editor-text';
import { bare } from './value';

const EDITOR_INPUT = `${EDITABLE},[role=textbox],textarea`;

/** An editor's own borders and padding. Anything taller has more in it, such as a toolbar. */
const FRAME_PX = 16;

/** The editor that an element is, or those that it wraps. */
const editorsIn = (element: Element): HTMLElement[] =>
  ([element, ...element.querySelectorAll(EDITOR_INPUT)] as HTMLElement[]).filter(
    (field) => isUnseenInput(field) || (matches(field, EDITOR_INPUT) && matches(field, '[contenteditable]')),
  );

/** Undefined if the element is no editor. */
export function editorValue(element: HTMLElement): string | undefined {
  const [field, ...others] = element.isContentEditable ? [element] : editorsIn(element);
  if (!field || (field !== element && 'value' in element)) return undefined;
  const text = others.every((other) => contains(field, other)) ? editorText(field) : undefined;
  if (text === undefined) throw new Failure("the editor's whole text cannot be read");
  return text;
}

/** Whether an element has an editor's lines in it, and not only a line or a menu of the editor's. */
function hasLinesOf(element: HTMLElement, field: Element): boolean {
  const box = surfaceOf(field);
  return contains(element, field) || (contains(box, element) && element.offsetHeight >= box.offsetHeight);
}

export const partlyDrawnEditors = (dom: Pick<DeepDom, 'selectAll'>): HTMLElement[] =>
  dom.selectAll(EDITOR_INPUT).filter(isPartlyDrawn) as HTMLElement[];

/** For predicates: gives an element's text with the lines that its editor has not drawn. Nothing, on a page with none. */
export function wholeTextsIn(dom: Pick<DeepDom, 'selectAll'>): WholeText | undefined {
  // A terminal listens on an unseen text area too, and would take the keys that ask.
  const editors = partlyDrawnEditors(dom).filter(
    (field) => !matches(field, 'textarea:not([wrap])') && field.checkVisibility(),
  );
  if (!editors.length) return undefined;
  return (element) => {
    const own = editors.filter((field) => hasLinesOf(element as HTMLElement, field));
    if (!own.length) return undefined;
    const texts = own.map(editorText);
    if (texts.includes(undefined)) return null;
    const { innerText, offsetHeight } = element as HTMLElement;
    const isOnlyEditor = own.length === 1 && offsetHeight < surfaceOf(own[0]!).offsetHeight + FRAME_PX;
    return isOnlyEditor ? texts[0] : [innerText, ...texts].join('\n');
  };
}

/** What is drawn of a code editor could pass for its text. */
export function throwIfPartOfEditor(
  editors: HTMLElement[],
  rows: Element[],
  reads: { extractor?: Extractor }[],
): void {
  for (const field of editors) {
    for (const { extractor: { kind = 'text', within, each } = {} } of reads) {
      const isPart = (row: Element): unknown => {
        const element = (within ? row.querySelector(`:scope ${within}`) : row) as HTMLElement | null;
        if (!element || !/text|html/.test(each?.kind ?? kind) || !hasLinesOf(element, field)) return false;
        const whole = editorText(field);
        return whole === undefined || !bare(element.innerText).includes(bare(whole));
      };
      if (rows.some(isPart)) throw new Failure('the editor draws only part of its text; read its value');
    }
  }
}
