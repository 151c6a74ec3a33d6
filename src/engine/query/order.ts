/** A grid that sorts or recycles its rows moves them on screen, and leaves the document's order as it was. */
import { boxOf, closest, contains, isRendered, matches, parentOf } from '../dom';

export const isPlaced = (element: Element): boolean =>
  matches(element, '[aria-rowindex],[style*=translate]') || getComputedStyle(element).position === 'absolute';

/** Whether a widget gives these elements, or the rows that hold them, their places one by one. */
export function arePlaced(elements: Element[]): boolean {
  // A document that is rebuilt from a snapshot has no layout.
  const row = elements[1]?.checkVisibility && closest(elements[1], isPlaced);
  return Boolean(row) && !(contains(row!, elements[0]!) && contains(row!, elements.at(-1)!));
}

/** The index is right at once, while a row may still be sliding to its place. Spare rows go last. */
const rankOf = (row: Element): number =>
  isRendered(row) ? Number(row.ariaRowIndex ?? boxOf(row).top) : Infinity;

/** Only rows with one parent trade places, so that two lists or two columns are never shuffled together. */
export function inShownOrder(elements: Element[]): Element[] {
  if (!arePlaced(elements)) return elements;
  const ranked = elements.map((element) => {
    const row = closest(element, isPlaced);
    return { element, list: row ? parentOf(row) : element, rank: rankOf(row ?? element) };
  });
  return [...Map.groupBy(ranked, ({ list }) => list).values()]
    .flatMap((rows) => rows.sort((a, b) => a.rank - b.rank))
    .map(({ element }) => element);
}
