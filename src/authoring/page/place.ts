import type { Place } from '../types';
import { lookalikesOf, withoutQuery } from '../views';
import type { Lens } from './lens';

export function placeOf(lens: Lens): Place {
  const links = (lens.select('a[href]') as HTMLAnchorElement[]).map(({ href }) => href);
  const lookalikes = lookalikesOf(location.href, links).filter((link) => lens.mask(link) === link);
  return { url: withoutQuery(location.href), lookalikes };
}
