/** Reads give an editor's whole text or fail: a part, once written back, would destroy the document. */
import type { Extractor } from '../../ir/types';
import { contains, matches } from '../dom';
import type { DeepDom } from '../input/device';
import { Failure } from '../outcomes';
import { boxOf, editorText, isPartlyDrawn, isUnseenInput } from './editor-text';
import { bare } from './value';

const EDITOR_INPUT = '[contenteditable]:not([contenteditable=false]),[role=textbox],textarea';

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
  const box = boxOf(field);
  return contains(element, field) || (contains(box, element) && element.offsetHeight >= box.offsetHeight);
}

/** What is drawn of a code editor could pass for its text. */
export function throwIfPartOfEditor(
  reader: DeepDom,
  rows: Element[],
  reads: { extractor?: Extractor }[],
): void {
  for (const field of reader.selectAll(EDITOR_INPUT).filter(isPartlyDrawn) as HTMLElement[]) {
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
