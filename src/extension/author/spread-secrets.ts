/** A page may spread a secret over several elements, as it does the groups of a code. No one text then shows it. */
import type { Lens } from '../../authoring/page/lens';
import { isElement, member, parentOf, rawTextOf } from '../../engine/dom';
import type { PrivacyRule } from '../../ir/types';

/** In a longer text than this, two neighbours have made up the secret by chance. */
const MAX_LENGTH = 500;

function pathOf(element: Element): string {
  const parent = parentOf(element);
  let place = 1;
  for (let one = element; (one = member(one, 'previousElementSibling')!);) place++;
  return `${parent ? `${pathOf(parent)} > ` : ''}${CSS.escape(member(element, 'localName'))}:nth-child(${place})`;
}

/** Rules that mask the smallest element around each such secret. */
export function spreadSecrets(lens: Lens, mask: (text: string) => string): PrivacyRule[] {
  const tells = (node: Node): boolean => mask(rawTextOf(node)) !== rawTextOf(node);
  function holdersIn(node: Node): Element[] {
    const telling = [...member(node, 'childNodes')].filter(tells);
    if (telling.length) return telling.flatMap(holdersIn);
    return isElement(node) && rawTextOf(node).length <= MAX_LENGTH ? [node] : [];
  }
  const tops = lens.roots().flatMap((root) => [...root.children]);
  return tops
    .filter(tells)
    .flatMap(holdersIn)
    .map((holder) => ({ level: 'mask', locators: [pathOf(holder)] }));
}
