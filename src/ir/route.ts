/** The parts of a URL that a route tests. A `URL` and a `Location` both fit. */
export interface Address {
  pathname: string;
  search: string;
  hash: string;
}

type Condition = [key: string, value?: string];
type Pattern = [segments: string[], conditions: Condition[]];

function cut(text: string, separator: string): [string, string?] {
  const at = text.indexOf(separator);
  return at < 0 ? [text] : [text.slice(0, at), text.slice(at + 1)];
}

function segmentsOf(path: string): string[] {
  const segments = path.normalize().replace(/^\//, '').split('/');
  while (segments.at(-1) === '') segments.pop();
  return segments;
}

/** A route's path and query, then, if it has a `#`, a second path and query for the fragment. */
export function parseRoute(route: string): Pattern[] {
  return cut(route, '#').map((text) => {
    const [path, query] = cut(text!, '?');
    return [segmentsOf(path), query?.split('&').map((pair) => cut(pair, '=')) ?? []];
  });
}

const formDecode = (text: string): string => decodeURIComponent(text.replaceAll('+', ' '));
const isWildcard = (text: string): boolean => text === '*' || text[0] === ':';

/** Why a route is invalid, and so matches nothing. */
export function routeProblem(route: string): string | undefined {
  const patterns = parseRoute(route);
  if (patterns[1] && patterns[0]![1].length) return 'its query holds a "#"';
  const keys = new Set<string>();
  for (const condition of patterns.at(-1)![1]) {
    const [rawKey, value] = condition;
    if (!rawKey || !value || value === ':') return `"${condition.join('=')}" is not a key=value condition`;
    try {
      const key = formDecode(rawKey);
      if (keys.has(key)) return `the key "${key}" is repeated`;
      keys.add(key);
      if (!isWildcard(value)) value.split('*').forEach(formDecode);
    } catch {
      return 'it has a malformed % escape';
    }
  }
  return undefined;
}

/** Whether `text` is the `pieces` in order with anything between them. Never backtracks. */
function fitsPieces([first, ...pieces]: string[], text: string): boolean {
  const last = pieces.pop();
  let at = first!.length;
  for (const piece of pieces) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return last === undefined ? text === first : text.startsWith(first!) && text.slice(at).endsWith(last);
}

function fitsSegments(pattern: string[], path: string[]): boolean {
  // By each count of the path's segments: whether the pattern so far can have used that many.
  let used = [true, ...path.map(() => false)];
  for (const segment of pattern) {
    const least = used.indexOf(true);
    if (least < 0) return false;
    const fits = (text: string): boolean =>
      isWildcard(segment) ? text !== '' : fitsPieces(segment.split('*'), text);
    used = used.map((_, count) =>
      segment === '**' ? count >= least : used[count - 1]! && fits(path[count - 1]!),
    );
  }
  return used.at(-1)!;
}

function fitsConditions(conditions: Condition[], query?: string): boolean {
  const params = new URLSearchParams(query);
  return conditions.every(([rawKey, value]) => {
    const key = formDecode(rawKey);
    const given = params.get(key);
    // A key that is repeated finds nothing the second time.
    params.delete(key);
    if (!key || !value || value === ':' || given === null) return false;
    return isWildcard(value) || fitsPieces(value.split('*').map(formDecode), given);
  });
}

/** Percent-decodes a path, leaving a malformed escape as it is. */
export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function matchesRoute(route: string, { pathname, search, hash }: Address): boolean {
  try {
    return parseRoute(route).every(([segments, conditions], at, patterns) => {
      const [path, query] = at ? cut(hash.slice(1), '?') : [pathname, search];
      return (
        fitsSegments(segments, segmentsOf(decodePath(path))) &&
        (!conditions.length || (!patterns[at + 1] && fitsConditions(conditions, query)))
      );
    });
  } catch {
    // The route has a malformed escape.
    return false;
  }
}

/** Whether a view's tools belong at an address. `/items/new` is no `/items/:id` if it has a view of its own. */
export function coversAddress(route: string, views: readonly { route: string }[], address: Address): boolean {
  const own = segmentsOf(route);
  const spellsOut = (other: string[]): boolean =>
    other.length === own.length &&
    other.every((segment, at) => segment === own[at] || own[at]![0] === ':') &&
    other.some((segment, at) => segment !== own[at] && !/^:|\*/.test(segment));
  return (
    matchesRoute(route, address) &&
    !views.some((view) => spellsOut(segmentsOf(view.route)) && matchesRoute(view.route, address))
  );
}

const wordsOf = ([segments, conditions]: Pattern): string[] => [
  ...segments,
  ...conditions.map(([, value = '']) => value),
];

function scoreOf(route: string): number {
  let score = 0;
  for (const pattern of parseRoute(route)) {
    const { length } = pattern[0];
    if (!length) score++;
    wordsOf(pattern).forEach((word, at) => {
      score += word === '**' && at < length ? 0 : word === '*' ? 1 : word[0] === ':' ? 2 : 3;
    });
  }
  return score;
}

/** The matching view with the highest score; the first one on a tie. */
export function activeView<View extends { route: string }>(
  views: readonly View[],
  address: Address,
): View | undefined {
  return views
    .filter(({ route }) => matchesRoute(route, address))
    .sort((a, b) => scoreOf(b.route) - scoreOf(a.route))[0];
}

/** The one address on an origin that a route names, unless it has wildcards or params. */
export function literalPath(route: string): string | undefined {
  const isLiteral = !parseRoute(route)
    .flatMap(wordsOf)
    .some((word) => /^:|\*/.test(word));
  // A second leading slash, or a backslash, would name another host.
  return isLiteral ? '/' + route.replace(/^[/\\\s]+/, '') : undefined;
}
