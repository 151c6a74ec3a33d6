/** Which of a tool's queries belong to the page that is being checked. A tool may pass through several. */
import { type Address, matchesRoute } from '../../ir/route';
import { STEP_TRAITS } from '../../ir/steps';
import type { Step, Tool, View } from '../../ir/types';
import type { CheckedQuery } from './targets';

export const leaves = ({ op, route, opens }: Step): boolean =>
  STEP_TRAITS[op].leaves || (route ?? opens) !== undefined;

/** Whether a `goto` can end at an address. A placeholder stands for one part of the path, or for any value. */
function goesTo(url: string, address: URL): boolean {
  const target = URL.parse(url.replace(/{{.*?}}/g, '*'), address);
  if (target?.origin !== address.origin) return false;
  const route = target.pathname.replace(/[^/]*\*[^/]*/g, '*');
  return (
    matchesRoute(route, address) &&
    [...target.searchParams].every(([key, value]) =>
      value.includes('*') ? address.searchParams.has(key) : address.searchParams.getAll(key).includes(value),
    )
  );
}

const isAt = (route: string | undefined, address: Address): boolean =>
  route !== undefined && matchesRoute(route, address);

/** All of them if the tool starts here, and otherwise those that it meets here later. Those get an `arrival`. */
export function targetsAt(
  address: URL,
  { ensureView }: Tool,
  targets: CheckedQuery[],
  views: View[],
): CheckedQuery[] {
  const isOwnView = isAt(ensureView?.route, address);
  const startsHere = !ensureView || isOwnView;
  const isOfThisView = ({ components = [] }: CheckedQuery): boolean =>
    components.some(({ view }) => isAt(views.find(({ name }) => name === view)?.route, address));

  function arrivalOf(target: CheckedQuery): number | undefined {
    const at = target.earlier.findLastIndex(leaves);
    const departure = target.earlier[at];
    if (departure?.op === 'goto' && goesTo(departure.url, address)) return at + 1;
    // A tool that waits for the view that it is on has not been anywhere.
    if (isAt(departure?.route, address) && !isOwnView) return at + 1;
    // A click may lead here without saying so.
    return !startsHere && isOfThisView(target)
      ? targets.find(isOfThisView)!.earlier.length || undefined
      : undefined;
  }

  return targets
    .map((target) => ({ ...target, arrival: arrivalOf(target) }))
    .filter(({ arrival }) => startsHere || arrival !== undefined);
}
