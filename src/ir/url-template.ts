/** What becomes of a `goto` URL when some of its arguments are omitted. */
import { placeholders } from './template';
import type { Args } from './types';

/** The query of the URL, or of its fragment. */
const QUERY = /\?([^#]*)/g;

/** Leaves out each `key=value` pair whose arguments are all omitted. */
export function withoutOmitted(template: string, args: Args): string {
  const isKept = (pair: string): boolean => {
    const names = placeholders(pair);
    return !names.length || names.some((name) => Object.hasOwn(args, name));
  };
  return template.replace(QUERY, (query, pairs: string) => {
    const kept = pairs.split('&').filter(isKept);
    return kept.length ? `?${kept.join('&')}` : query === template ? '?' : '';
  });
}

/** An omitted argument that cannot be left out: it is in the path, or shares its pair with one that was given. */
export const indispensable = (template: string, args: Args): string | undefined =>
  placeholders(withoutOmitted(template, args)).find((name) => !Object.hasOwn(args, name));
