/** Follows a drag, by HTML's events or by the pointer's, to where it was dropped. */
import { boxOf, closest, contains, isRendered, matches } from '../../engine/dom';
import { featuresOf } from './features';
import type { Lens } from './lens';
import { describeRows, findRow } from './rows';

export interface Point {
  clientX: number;
  clientY: number;
}

/** Less than this is a shaky click. */
const DRAG_PIXELS = 12;

const holds = ({ left, right, top, bottom }: DOMRect, { clientX, clientY }: Point): boolean =>
  left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;

export class Drag {
  /** The rows as they lay at the start. A list that sorts moves them out of the way. */
  #places?: Map<Element, DOMRect>;
  #row?: Element;
  readonly #start: DOMRect;
  /** Whether the page has changed under the moving pointer, as it does for what it lets a person drag. */
  isFollowed = false;

  constructor(
    private readonly source: Element,
    private readonly from: Point,
  ) {
    this.#start = boxOf(source);
  }

  noteChange(): void {
    this.isFollowed = this.hasBegun;
  }

  hasLeft(point: Point): boolean {
    return this.hasBegun && !holds(this.#start, point);
  }

  get hasBegun(): boolean {
    return this.#places !== undefined;
  }

  isFarFromStart({ clientX, clientY }: Point): boolean {
    return Math.hypot(clientX - this.from.clientX, clientY - this.from.clientY) > DRAG_PIXELS;
  }

  begin(lens: Lens): void {
    const row = findRow(lens, this.source);
    this.#row = row?.element;
    this.#places = new Map((row ? describeRows(lens, row).all : []).map((one) => [one, boxOf(one)]));
  }

  /** The row that was at this point, or else the area that is. */
  destination(point: Point): Element | undefined {
    const moved = this.#row ?? this.source;
    const [row] = [...this.#places!].find(([, box]) => holds(box, point)) ?? [];
    if (row) return row !== moved && isRendered(row) ? row : undefined;
    // What follows the pointer may be a copy.
    const isMoved = (one: Element): boolean =>
      one.localName === moved.localName && one.textContent === moved.textContent;
    const under = moved.ownerDocument
      .elementsFromPoint(point.clientX, point.clientY)
      .find((one) => !closest(one, isMoved));
    const area = closest(under ?? null, (one) => featuresOf(one).length);
    return area && !matches(area, 'html,body') && !contains(moved, area) ? area : undefined;
  }
}
