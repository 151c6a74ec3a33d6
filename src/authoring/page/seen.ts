/** What a person sees, worked out from the layout. What a tool reads is held against it. */
import { boxOf, collapse, isElement, isRendered, matches } from '../../engine/dom';
import { isSecretField } from '../../engine/query/secret-field';
import { CHECKBOX, FIELD } from './kinds';
import type { Lens } from './lens';

/** Smaller than this, an element is only there for screen readers. */
const MIN_PIXELS = 2;
/** So is one that is this far off the page. */
const FAR_OFF = -4000;

export function isOutOfSight(element: Element): boolean {
  const { width, height } = boxOf(element);
  if (width > 0 && width < MIN_PIXELS && height < MIN_PIXELS) return true;
  const { left, top, position, clip } = getComputedStyle(element);
  if (position === 'absolute' && /^rect\(([01]px(, )?){4}\)$/.test(clip)) return true;
  return position !== 'static' && Math.min(parseFloat(left) || 0, parseFloat(top) || 0) < FAR_OFF;
}

function fieldText(lens: Lens, field: Element): string {
  if (isSecretField(field)) return '';
  if (matches(field, CHECKBOX)) return lens.read(field, 'checked');
  return (field as HTMLSelectElement).selectedOptions?.[0]?.label ?? lens.read(field, 'value');
}

/** The runs of text that an element shows, and what its fields hold, in order. */
export function seenPieces(lens: Lens, element: Element, skip = 'style,script'): string[] {
  if (lens.isPrivate(element)) return [lens.read(element)];
  const isDrawn = element.checkVisibility({ visibilityProperty: true }) || isRendered(element);
  if (!isDrawn || matches(element, skip) || isOutOfSight(element)) return [];
  if (matches(element, `${FIELD},${CHECKBOX}`)) return [fieldText(lens, element)];
  return lens
    .nodesIn(element)
    .flatMap((node) =>
      isElement(node)
        ? seenPieces(lens, node, skip)
        : node.nodeType === 3
          ? lens.mask(collapse(node.nodeValue!))
          : [],
    )
    .filter(Boolean);
}

/** An element that shows only pictures is taken to say what they are called. */
export function seenText(lens: Lens, element: Element): string {
  const pieces = seenPieces(lens, element);
  if (pieces.length || !isRendered(element)) return pieces.join(' ');
  const titled = [element, ...lens.shown('[title],[aria-label]', element)];
  return (
    lens.read(element) || titled.map((one) => lens.read(one) || lens.read(one, 'title')).find(Boolean) || ''
  );
}

/** Spacing comes from the layout, and case may come from a style. */
export const gist = (text: string): string => text.replace(/\s/g, '').toLowerCase();
