/** The parts of a widget that are there while it is closed, and what they show it to hold. */
import { boxOf, closest, contains, describe, isRendered, matches, parentOf } from '../../dom';
import { pathOf } from '../../input/hit-test';
import { Failure } from '../../outcomes';
import type { Reader } from '../../query/reader';
import { inside, isWordy, phrasesOf, TEXT_BOX, type Phrase } from './wording';

export const BUTTON = 'a,button,[role=button]';
export const OPTION =
  '[role=option],[role^=menuitem],[role=treeitem],[role=radio],[role=checkbox],[role=switch],[role=tab],[type=radio],[type=checkbox]';
const COMBOBOX = '[role=combobox],[aria-autocomplete=list]';
const POPS_UP = `${COMBOBOX},[aria-haspopup]:not([aria-haspopup=false]),[popovertarget]`;
export const NATIVE = 'select:not([role]),input:is([list],[type=date])';

export function outermost(elements: Element[]): Element[] {
  const all = new Set(elements);
  return elements.filter((element) => !closest(parentOf(element), (above) => all.has(above)));
}

/** Whether it is there for a person, and not only for a form or a screen reader. */
export function isUsable(element: Element): boolean {
  const { width, height } = boxOf(element);
  const isClipped = ({ clip, clipPath }: CSSStyleDeclaration): boolean =>
    /^rect\([01]px|inset\(50/.test(clip) || /inset\(50/.test(clipPath);
  return (
    isRendered(element) &&
    !matches(element, '[hidden]') &&
    Math.min(width, height) > 2 &&
    !closest(element, (above) => isClipped(getComputedStyle(above)))
  );
}

/** A widget that holds a value may draw that over its input, or move the input off the page. */
function isBehindValue(input: Element): boolean {
  const { x, y, width, height, right } = boxOf(input);
  const top = input.ownerDocument.elementFromPoint(x + width / 2, y + height / 2);
  return right < 0 || (top !== input && contains(faceAround(input), top));
}

/** What stands for a `<select>` that a library has hidden, or for an input that cannot be pointed at. */
export function standInFor(reader: Reader, element: Element): Element {
  if (matches(element, `input:is(${COMBOBOX})`) && isUsable(element) && isBehindValue(element))
    return faceAround(element);
  if (!matches(element, `select,input:is(${COMBOBOX})`) || isUsable(element)) return element;
  if (element.localName === 'input')
    return (element.checkVisibility() && closest(element, isUsable)) || element;
  const next = element.nextElementSibling;
  if (next && inside(reader, next, `${POPS_UP},${TEXT_BOX}`).some(isRendered)) return next;
  return (
    pathOf(element)
      .slice(1, 3)
      .find((above) => matches(above, POPS_UP)) ?? element
  );
}

/** The box that is drawn around a control, in which a widget shows its value. */
function faceAround(control: Element): Element {
  const seen = closest(control, isUsable) ?? control;
  const isFramed = (box: Element): boolean => {
    const { borderBottomWidth, boxShadow } = getComputedStyle(box);
    return (
      (borderBottomWidth !== '0px' || boxShadow !== 'none') && boxOf(box).bottom < boxOf(seen).bottom + 24
    );
  };
  if (matches(control, `${BUTTON},[role=menu]`)) return control;
  return pathOf(seen).slice(0, 5).find(isFramed) ?? (matches(seen, TEXT_BOX) ? parentOf(seen)! : seen);
}

export interface Widget {
  root: Element;
  /** What opens it. Absent if its options are in plain sight. */
  control?: Element;
  face: Element;
  /** The hidden `<select>` in which it keeps its value. */
  backing?: HTMLSelectElement;
}

export function widgetAt(reader: Reader, target: Element): Widget {
  const root = (target.localName === 'label' && (target as HTMLLabelElement).control) || target;
  const shown = (selector: string): Element[] =>
    inside(reader, root, selector).filter((element) =>
      matches(element, NATIVE)
        ? isUsable(element)
        : element.checkVisibility({ visibilityProperty: true }) && !matches(element, '[aria-hidden=true]'),
    );
  const fields = outermost(shown(`${NATIVE},${COMBOBOX}`));
  const controls = fields.length ? fields : outermost(shown(POPS_UP));
  const [option] = shown(OPTION);
  // An option may have a menu of its own.
  if (
    option &&
    controls.every((control) => closest(control, (above) => matches(above, OPTION)) && control !== root)
  )
    return { root, face: root };
  if (controls.length > 1)
    throw new Failure(`${describe(root)} holds ${controls.length} widgets; aim at one of them`);
  const control =
    controls[0] ??
    shown('[aria-expanded]')[0] ??
    shown(TEXT_BOX)[0] ??
    // Several plain buttons are themselves the options.
    (shown(BUTTON)[1] ? undefined : (shown(BUTTON)[0] ?? root));
  if (!control) return { root, face: root };
  const backing = [
    ...inside(reader, root, 'select'),
    ...pathOf(control)
      .slice(0, 4)
      .map((box) => box.previousElementSibling),
  ].find((near) => near?.localName === 'select' && !isUsable(near));
  return { root, control, face: faceAround(control), backing: backing as HTMLSelectElement };
}

/** What the widget shows as its value: not its label, nor its list. */
export const valuesShown = (reader: Reader, box: Element, skips?: (element: Element) => unknown): Phrase[] =>
  phrasesOf(
    reader,
    box,
    (element) => matches(element, `label,legend,[role=listbox],${OPTION}`) || skips?.(element),
  ).filter(({ text }) => isWordy(text));

/** The small cross beside one value of a multiple choice. */
export function removerOf(
  reader: Reader,
  { control, face }: Widget,
  { element }: Phrase,
): Element | undefined {
  // The icon in a button is its arrow.
  const crosses = control!.localName === 'button' ? BUTTON : `${BUTTON},svg,i`;
  for (const chip of pathOf(element).slice(0, 3)) {
    if (
      // What fills the whole face is its caption, with the icon that opens it.
      boxOf(chip).width >= boxOf(face).width ||
      contains(chip, control!) ||
      phrasesOf(reader, chip).filter(({ text }) => isWordy(text)).length > 1
    )
      return;
    const parts = inside(reader, chip, crosses).filter(
      (part) => !contains(part, element) && isRendered(part),
    );
    const remover =
      parts.findLast((part) => matches(part, BUTTON)) ?? parts.findLast((part) => !isWordy(part.textContent));
    if (remover) return remover;
  }
}
