/** The parts of a URL that a route tests. A `URL` and a `Location` both fit. */
export interface Address {
  pathname: string;
  search: string;
  hash: string;
}

interface Pattern {
  segments: string[];
  conditions: { key: string; value: string; pieces: string[] }[];
}

export interface Route {
  page: Pattern;
  /** What follows a `#`: a second path and query, tested against the fragment. */
  fragment?: Pattern;
  /** Among the views that match, the one with the highest score is active. */
  score: number;
  /** Why the route is invalid and matches nothing. */
  problem?: string;
}

function cut(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)];
}

function segmentsOf(path: string): string[] {
  const segments = path.normalize().replace(/^\//, '').split('/');
  while (segments.at(-1) === '') segments.pop();
  return segments;
}

const formDecode = (text: string): string => decodeURIComponent(text.replaceAll('+', ' '));
const isWildcard = (text: string): boolean => text === '*' || text.startsWith(':');

function parsePattern(text: string): Pattern {
  const [path, query] = cut(text, '?');
  const conditions: Pattern['conditions'] = [];
  for (const pair of query?.split('&') ?? []) {
    const [rawKey, value] = cut(pair, '=');
    if (!rawKey || !value || value === ':') throw new Error(`"${pair}" is not a key=value condition`);
    const key = formDecode(rawKey);
    if (conditions.some((other) => other.key === key)) throw new Error(`the key "${key}" is repeated`);
    conditions.push({ key, value, pieces: isWildcard(value) ? ['', ''] : value.split('*').map(formDecode) });
  }
  return { segments: segmentsOf(path), conditions };
}

function scoreOf({ segments, conditions }: Pattern): number {
  const weigh = (text: string): number => (text === '*' ? 1 : text.startsWith(':') ? 2 : 3);
  const path = segments.reduce((sum, segment) => sum + (segment === '**' ? 0 : weigh(segment)), 0);
  return conditions.reduce((sum, { value }) => sum + weigh(value), segments.length ? path : 1);
}

export function parseRoute(route: string): Route {
  const [pageText, fragmentText] = cut(route, '#');
  try {
    if (fragmentText !== undefined && pageText.includes('?')) throw new Error('its query holds a "#"');
    const page = parsePattern(pageText);
    const fragment = fragmentText === undefined ? undefined : parsePattern(fragmentText);
    return { page, fragment, score: scoreOf(page) + (fragment ? scoreOf(fragment) : 0) };
  } catch (error) {
    const problem = error instanceof URIError ? 'it has a malformed % escape' : (error as Error).message;
    return { page: { segments: [], conditions: [] }, score: 0, problem };
  }
}

/** Whether `text` is the `pieces` in order with anything between them. Never backtracks. */
function fitsPieces(pieces: string[], text: string): boolean {
  if (pieces.length === 1) return text === pieces[0];
  let at = pieces[0]!.length;
  for (const piece of pieces.slice(1, -1)) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(pieces[0]!) && text.slice(at).endsWith(pieces.at(-1)!);
}

function fitsSegments(pattern: string[], path: string[]): boolean {
  // Each entry is a count of path segments that the pattern so far can have used.
  let used = [0];
  for (const segment of pattern) {
    if (!used.length) return false;
    const first = used[0]!;
    const fits = (text: string): boolean =>
      isWildcard(segment) ? text !== '' : fitsPieces(segment.split('*'), text);
    used =
      segment === '**'
        ? Array.from({ length: path.length - first + 1 }, (_, i) => first + i)
        : used.filter((count) => count < path.length && fits(path[count]!)).map((count) => count + 1);
  }
  return used.includes(path.length);
}

/** Percent-decodes a path, leaving a malformed escape as it is. */
export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function fitsPattern({ segments, conditions }: Pattern, path: string, query: string | undefined): boolean {
  return (
    fitsSegments(segments, segmentsOf(decodePath(path))) &&
    conditions.every(({ key, pieces }) => {
      const value = new URLSearchParams(query).get(key);
      return value !== null && fitsPieces(pieces, value);
    })
  );
}

export function matchesRoute(route: string, { pathname, search, hash }: Address): boolean {
  const { page, fragment, problem } = parseRoute(route);
  if (problem || !fitsPattern(page, pathname, search)) return false;
  return !fragment || fitsPattern(fragment, ...cut(hash.slice(1), '?'));
}

/** The matching view with the highest score; the first one on a tie. */
export function activeView<View extends { route: string }>(
  views: readonly View[],
  address: Address,
): View | undefined {
  const score = (view: View): number => parseRoute(view.route).score;
  return views.filter((view) => matchesRoute(view.route, address)).sort((a, b) => score(b) - score(a))[0];
}

/** The one address on an origin that a route names, unless it has wildcards or params. */
export function literalPath(route: string): string | undefined {
  const { page, fragment, problem } = parseRoute(route);
  const texts = [page, fragment].flatMap((pattern) =>
    pattern ? [...pattern.segments, ...pattern.conditions.map(({ value }) => value)] : [],
  );
  if (problem || texts.some((text) => text.includes('*') || text.startsWith(':'))) return undefined;
  // A second leading slash, or a backslash, would name another host.
  return '/' + route.replace(/^[/\\\s]+/, '');
}
