/** From addresses to views. */
import { activeView, decodePath, matchesRoute } from '../ir/route';
import { MASK } from '../ir/secrets';
import type { View } from '../ir/types';
import { freeName, nameWords, pascalCase, singular, wordsOf } from './words';

const MAX_LOOKALIKES = 3;

/** The path of a hash router, such as `/orders/7` in `#/orders/7?tab=2`. A plain anchor has none. */
const hashPath = (url: URL): string => /^#(!?\/[^?]+)/.exec(url.hash)?.[1] ?? '';

/** An address without its query, which may hold what was typed. */
export function withoutQuery(href: string): string {
  const url = new URL(href);
  return url.origin + url.pathname + (hashPath(url) && `#${hashPath(url)}`);
}

function isIdLike(segment: string): boolean {
  const stem = segment.replace(/\.[a-z]{2,5}$/, '');
  if (/\d/.test(stem)) return !/^[a-z]+([-_][a-z]+)*\d$/.test(stem);
  const caseChanges = stem.match(/[a-z][A-Z]/g)?.length ?? 0;
  return /^[A-Z]{5,}$|^[a-f]{8,}$|.@./.test(stem) || caseChanges * 4 > stem.length;
}

function toPattern(path: string, values: string[], params: Set<string>): string {
  const slugs = new Set(values.map((value) => wordsOf(value).join('-')).filter(Boolean));
  const segments = decodePath(path).split('/');
  const toSegment = (segment: string, at: number): string => {
    // A route has no escapes, so a segment with its syntax in it can only be matched as a param.
    const varies = isIdLike(segment) || segment.includes(MASK) || /^:|[*?#]/.test(segment);
    if (!varies && !(at > 1 && slugs.has(wordsOf(segment).join('-')))) return segment;
    const before = segments[at - 1] ?? '';
    const owner = isIdLike(before) ? undefined : wordsOf(before).at(-1);
    const name = freeName(owner ? `${singular(owner)}_id` : 'id', (name) => params.has(name), '_');
    params.add(name);
    return `:${name}`;
  };
  return segments
    .map(toSegment)
    .join('/')
    .replace(/(?<=.)\/+$/, '');
}

/** A route for an address. Id-like segments become params, and so do those that spell one of `values`. */
export function routeFor(href: string, values: string[] = []): string {
  const url = new URL(href);
  const params = new Set<string>();
  const page = toPattern(url.pathname, values, params);
  return hashPath(url) ? `${page}#${toPattern(hashPath(url), values, params)}` : page;
}

/** Of the links, those that fit the route of an address only because a param takes any word. */
export function lookalikesOf(href: string, links: Iterable<string>): string[] {
  const route = routeFor(href);
  const isLookalike = (link: URL): boolean =>
    link.origin === new URL(href).origin && matchesRoute(route, link) && !routeFor(link.href).includes('/:');
  if (!route.includes('/:')) return [];
  const found = [...links].flatMap((link) => URL.parse(link) ?? []).filter(isLookalike);
  const distinct = [...new Set(found.map((link) => withoutQuery(link.href)))];
  // Many such words are the ids of other records.
  return distinct.length > MAX_LOOKALIKES ? [] : distinct;
}

/** A last segment that says what is done to the one before it. */
export const PAGE_VERB = /^(new|add|create|edit|change|delete)$/;

export function viewNameFor(route: string): string {
  const segments = route.split(/[/#!]/).filter((segment) => segment && !/^index\.\w+$/.test(segment));
  const [words = [], before] = segments
    .filter((segment) => !segment.startsWith(':'))
    .map((segment) => nameWords(segment.replace(/\.\w+$/, '')))
    .reverse();
  if (!words.length) return segments.length ? 'Page' : 'Home';
  const one = (words: string[]): string[] => words.with(-1, singular(words.at(-1)!));
  if (PAGE_VERB.test(segments.at(-1)!) && before?.length) return pascalCase([...words, ...one(before)]);
  return pascalCase(segments.at(-1)!.startsWith(':') ? one(words) : words);
}

/** The view that an address belongs to. One that ignores the hash does not cover a hash router's screens. */
export function viewAt<Known extends View>(views: Known[], href: string): Known | undefined {
  const url = new URL(href);
  const view = activeView(views, url);
  return hashPath(url) && !view?.route.includes('#') ? undefined : view;
}
