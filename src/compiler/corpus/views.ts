import { activeView, decodePath, parseRoute, routeProblem } from '../../ir/route';
import { quote, type Fault, type Report } from '../diagnostics/report';
import type { CorpusFile, ViewEntry } from '../format/corpus';
import { LIMITS } from '../limits';
import { placeOf } from '../source';
import { spanIn, type Text } from '../yaml/nodes';
import type { View } from './model';

/** Routes that are valid, but that match only addresses which no app has. */
const UNLIKELY_ROUTES: [RegExp, string][] = [
  [/[^/\w]:[A-Za-z]/, 'a ":name" is a param only at the start of a segment; use "*" within one'],
  [/\/(?:\{\w+\}|\[[.\w]+\]|<\w+>)(?:\/|$)/, 'a param is written ":name"'],
  [/%[\dA-F]{2}/i, 'addresses are decoded before they are compared, so write the character itself'],
  [/\/\.\.?(?:\/|$)/, 'an address never has a "." or ".." segment'],
];

function checkRoute(route: Text, report: Report): Fault | undefined {
  const { value } = route;
  if (value.length > LIMITS.expressionLength) {
    return report.warn(
      'limit.exceeded',
      route,
      `a route is longer than ${LIMITS.expressionLength} characters`,
    );
  }
  const never = `the route ${quote(value)} can never match`;
  const origin = /^(?:https?:)?\/\/[^/]+/i.exec(value)?.[0];
  if (origin || value !== value.trim()) {
    const cause = origin ? 'a route is a path, with no scheme or host' : 'it starts or ends with a space';
    const suggestion = value.slice(origin?.length).trim() || '/';
    return report.warn('route-never-matches', spanIn(route), `${never}: ${cause}`, { suggestion });
  }
  const problem = routeProblem(value);
  if (problem) return report.warn('route-query-invalid', spanIn(route), `${never}: ${problem}`);
  const unlikely = UNLIKELY_ROUTES.find(([pattern]) => pattern.test(value.split('?')[0]!));
  if (unlikely) {
    report.warn(
      'route-never-matches',
      spanIn(route),
      `the route ${quote(value)} matches only that very text: ${unlikely[1]}`,
    );
  }
  return undefined;
}

export function readView(entry: ViewEntry, file: CorpusFile, report: Report): View {
  const { name, route, url = file.url, faults, node } = entry;
  return {
    name: name ?? { ...node, kind: 'text', value: '', plain: true },
    route: route?.value ?? '',
    url: url?.value,
    components: [],
    fault: route ? checkRoute(route, report) : faults?.get('route'),
  };
}

/** The first view of each name. Repeated names and routes are reported. */
export function indexViews(views: View[], report: Report): Map<string, View> {
  const byName = new Map<string, View>();
  const byRoute = new Map<string, View>();
  for (const view of views.filter(({ name }) => name.value)) {
    const { name, route, fault } = view;
    const [path, conditions = ''] = route.split('?');
    const routeKey = `${path!.replace(/^\/|\/+$/g, '')}?${conditions.split('&').sort().join('&')}`;
    const [sameName, sameRoute] = [byName.get(name.value), byRoute.get(routeKey)];
    if (sameName) {
      const message = `the view ${quote(name.value)} is already declared at ${placeOf(sameName.name)}; tools get that one`;
      report.warn('merge-collision-view', spanIn(name), message);
    } else if (sameRoute && !fault) {
      const message = `${quote(name.value)} has the same route as ${quote(sameRoute.name.value)}, so the tools of both are offered there`;
      report.warn('route-conflict', spanIn(name), message);
    }
    if (!sameName) byName.set(name.value, view);
    if (!sameRoute && !fault) byRoute.set(routeKey, view);
  }
  return byName;
}

/** Finds the view that an absolute or root-relative URL leads to, testing only those that share its start. */
export function viewFinder(views: View[]): (url: string) => View | undefined {
  const byPrefix = new Map<string, { route: string; order: number }[]>();
  views.forEach(({ route, fault }, order) => {
    const [segments] = parseRoute(route)[0]!;
    const firstWildcard = segments.findIndex((segment) => /^:|\*/.test(segment));
    const prefix = segments.slice(0, firstWildcard < 0 ? undefined : firstWildcard).join('/');
    if (!byPrefix.has(prefix)) byPrefix.set(prefix, []);
    if (!fault) byPrefix.get(prefix)!.push({ route, order });
  });
  return (url) => {
    const base = 'http://localhost';
    if (!/^(?:https?:)?\//i.test(url) || !URL.canParse(url, base)) return undefined;
    const address = new URL(url, base);
    const segments = decodePath(address.pathname).split('/').slice(1, LIMITS.nesting);
    const prefixes = new Set(['', ...segments.map((_, i) => segments.slice(0, i + 1).join('/'))]);
    const near = [...prefixes]
      .flatMap((prefix) => byPrefix.get(prefix) ?? [])
      .sort((a, b) => a.order - b.order);
    return views[activeView(near, address)?.order ?? -1];
  };
}
