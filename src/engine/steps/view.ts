import { activeView, matchesRoute } from '../../ir/route';
import type { View } from '../../ir/types';
import { Blocked } from '../outcomes';

/** A view is reached when it is the active one: `/items/new` fits the route `/items/:id`, and is another view. */
export function isAt(route: string, views: View[]): true | Blocked {
  const active = activeView([...views, { name: '', route }], location);
  if (active?.route === route) return true;
  const other = active && matchesRoute(route, location) ? ` (the view ${active.name})` : '';
  return new Blocked(() => `the page was at ${location.pathname}${location.hash}${other}, not ${route},`);
}
