/** How the matches of a query compare with those from before an action. */
import { rawTextOf } from '../dom';

/** `new`: there was no match, or there are more. `redrawn`: other nodes that say the same. */
export type Evidence = 'new' | 'changed' | 'redrawn' | 'old';

/** The matches at one moment, each with its text and the node that holds it. */
export type Sighting = Map<Element, [text: string, content: Node | null]>;

export const sight = (matches: Element[]): Sighting =>
  new Map(matches.map((element) => [element, [rawTextOf(element), element.firstChild]]));

/** A match that has only lost its neighbours, as one old toast outlives another, is still old. */
export function compare(before: Sighting | undefined, matches: Element[]): Evidence {
  if (!before?.size || matches.length > before.size) return 'new';
  const texts = new Set(Array.from(before.values(), ([text]) => text));
  if (matches.some((element) => !texts.has(rawTextOf(element)))) return 'changed';
  return matches.some((element) => before.get(element)?.[1] !== element.firstChild) ? 'redrawn' : 'old';
}
