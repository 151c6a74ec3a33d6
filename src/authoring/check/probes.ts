/** What is asked of a page about a query, and what it answers. */
import type { Args, Extractor, Query } from '../../ir/types';

/** A predicate whose param is not in `args` is left out, so that its candidates are what matches. */
export interface Lookup {
  query: Query;
  args?: Args;
  /** Keep partial matches beside exact ones, as a list does. */
  every?: boolean;
}

/** A lookup whose matches are read. `text` is the query as written, for explaining a miss. */
export interface Reading extends Lookup {
  text: string;
  fields: Record<string, Extractor>;
}

export interface Count {
  matches: number;
  rendered: number;
}

export interface Probe extends Count {
  miss?: string;
  /** The fields that read empty on every match. */
  emptyFields: string[];
  /** The properties that a predicate compares with a param, and that read empty on every candidate. */
  emptyPredicates: string[];
  /** What the query finds when its params are given the values of its first match. */
  sample?: Count & { args: Args };
}

/** What the browser said of a selector that it cannot parse. */
export interface Refusal {
  invalid: string;
}
