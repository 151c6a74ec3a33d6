import type { Place } from '../types';
import { lookalikesOf, withoutQuery } from '../views';
import type { Lens } from './lens';

/** Most addresses can have no lookalikes, and then the page's links are not read. */
function* linksIn(lens: Lens): Generator<string> {
  for (const link of lens.select('a[href]')) yield (link as HTMLAnchorElement).href;
}

export function placeOf(lens: Lens): Place {
  const lookalikes = lookalikesOf(location.href, linksIn(lens)).filter((link) => lens.mask(link) === link);
  return { url: withoutQuery(location.href), lookalikes };
}
