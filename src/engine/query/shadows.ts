import { openShadowOf } from '../dom';
import { hooks } from '../page-hooks';
import type { ShadowAccess } from './tree';

/**
 * Looking for shadow roots means visiting every element. So the page is searched once, and after that
 * only for the modes that it has been seen to use.
 */
export function watchedShadows(
  openAny: (element: Element) => ShadowRoot | null = openShadowOf,
): ShadowAccess {
  let modes: Set<ShadowRootMode> | undefined;
  return {
    open: (element) =>
      modes?.has('closed') === false && element.ownerDocument === document
        ? openShadowOf(element)
        : openAny(element),
    modes: () => modes,
    learn(found) {
      if (modes || document.readyState === 'loading' || !hooks.send('watchShadows', null)) return;
      modes = found;
      hooks.on('shadowMade', (mode) => void found.add(mode));
    },
  };
}
