/** Finds what a widget has brought up: what it says that it controls, or else what is new over the page. */
import { boxOf, contains, isRendered, matches, parentOf } from '../../dom';
import { pathOf } from '../../input/hit-test';
import type { Reader } from '../../query/reader';
import { OPTION } from './widget';
import { inside, isWordy } from './wording';

/** Hidden, transparent or shown. A popup may be closed in either of the first two ways. */
const presenceOf = (element: Element): number =>
  element.checkVisibility({ visibilityProperty: true }) && element.clientHeight
    ? 1 + +element.checkVisibility({ opacityProperty: true })
    : 0;

const everything = (reader: Reader, { ownerDocument }: Element): Element[] =>
  inside(reader, ownerDocument.body, '*');

export type IsNew = (element: Element) => boolean;

/** Notes what the page shows now. */
export function newcomers(reader: Reader, control: Element): IsNew {
  const before = new Map(everything(reader, control).map((element) => [element, presenceOf(element)]));
  return (element) => presenceOf(element) > (before.get(element) ?? 0);
}

export const isExpanded = (control: Element): boolean => matches(control, '[aria-expanded=true]');

export const linkedPanels = (control: Element): Element[] =>
  (isExpanded(control) ? ['aria-controls', 'aria-owns'] : [])
    .flatMap((name) => control.getAttribute(name)?.split(' ') ?? [])
    .map((id) => (control.getRootNode() as Document).getElementById(id)!)
    .filter((panel) => panel && isRendered(panel) && !contains(control, panel) && !contains(panel, control));

/** A widget may announce its options in a box of one pixel. */
const isForScreenReaders = (box: Element): boolean => box.clientHeight === 1 && box.clientWidth === 1;

export function newPanels(reader: Reader, control: Element, face: Element, isNew: IsNew): Element[] {
  const { top, bottom } = boxOf(face);
  return everything(reader, control).filter((element) => {
    if (!isNew(element) || isNew(parentOf(element)!) || contains(element, control)) return false;
    const floats = pathOf(element).some(
      (above) => /absolute|fixed/.test(getComputedStyle(above).position) && !contains(above, control),
    );
    const isValue = contains(face, element) && boxOf(element).bottom <= bottom && boxOf(element).top >= top;
    const isAside =
      isValue ||
      pathOf(element).some(isForScreenReaders) ||
      matches(element, '[role=tooltip],[role=alert],[role=status]');
    return inside(reader, element, OPTION).length || (floats && !isAside && isWordy(element.textContent));
  });
}
