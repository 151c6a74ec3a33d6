/** Notices what a script shows because the pointer is over something. A step does the same for a `:hover` rule. */
import { boxOf, closest, contains, isRendered, matches, member } from '../../engine/dom';
import type { Before } from './before';
import { controlAt } from './hit';
import { DIALOG, ROW } from './kinds';

/** A menu opens within this time of the pointer's arrival, and this near to what opens it. */
const OPENING_MS = 700;
const NEAR_PIXELS = 24;

function areNear(one: Element, other: Element): boolean {
  const [a, b] = [boxOf(one), boxOf(other)];
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) < NEAR_PIXELS;
}

export class HoverTracker {
  #over?: { element: Element; at: number };
  /** By each element that changed soon after the pointer had arrived somewhere, where that was. */
  readonly #causes = new Map<Node, Element>();

  enter(element: Element): void {
    this.#over = { element, at: performance.now() };
  }

  noteChanges(records: MutationRecord[]): void {
    if (!this.#over || performance.now() - this.#over.at > OPENING_MS) return;
    for (const { type, target, addedNodes } of records) {
      for (const node of type === 'attributes' ? [target] : addedNodes) {
        if (!this.#causes.has(node)) this.#causes.set(node, this.#over.element);
      }
    }
  }

  /** What follows an action is its answer, until the pointer moves on. */
  reset(): void {
    this.#over = undefined;
    this.#causes.clear();
  }

  /** What the pointer had to be over for this element to show. */
  triggerOf(element: Element, before: Before, acted?: Element): Element | undefined {
    if (before.showed(element) || closest(element, (one) => matches(one, DIALOG) && !before.showed(one)))
      return undefined;
    let shown = element;
    for (let one: Element | null = element; one && !before.showed(one); one = member(one, 'parentElement')) {
      if (isRendered(one)) shown = one;
    }
    const [, cause] =
      [...this.#causes].find(
        ([changed, over]) =>
          contains(changed as Element, element) &&
          before.showed(over) &&
          isRendered(over) &&
          (!before.showed(changed as Element) || contains(changed as Element, over)),
      ) ?? [];
    if (!cause || (acted && (contains(acted, cause) || areNear(acted, shown)))) return undefined;
    const row = closest(element, (one) => matches(one, ROW) && before.showed(one));
    if (row && contains(row, cause)) return controlAt(cause) ?? row;
    const trigger = controlAt(cause);
    return trigger && before.popupAround(element) && areNear(trigger, shown) ? trigger : undefined;
  }
}
