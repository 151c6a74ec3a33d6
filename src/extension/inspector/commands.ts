import type { Args, Extractor, IR, Query } from '../../ir/types';

export const CHANNEL = 'inspector';

/** A predicate whose param is not in `args` is left out, so that its candidates are what matches. */
export interface Lookup {
  query: Query;
  args?: Args;
  /** Keep partial matches beside exact ones, as a list does. */
  every?: boolean;
}

/** What decides which reads are withheld. An IR fits. */
export type PrivacySource = Pick<IR, 'views' | 'privacy'>;

/** A lookup whose matches are read. `text` is the query as written, for explaining a miss. */
export interface Reading extends Lookup {
  text: string;
  fields: Record<string, Extractor>;
}

export interface Count {
  matches: number;
  rendered: number;
}

export interface Evaluation extends Count {
  /** The first `MAX_ROWS` matches. */
  rows: { element: string; isRendered: boolean; values: Record<string, string> }[];
  /** Why nothing matches. */
  miss?: string;
}

export const MAX_ROWS = 10_000;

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

export interface ShowOptions {
  /** Bring the first match into view. */
  scroll?: boolean;
  /** Single out this match. */
  index?: number;
}

/** One element of a captured page. */
export interface SnapshotNode {
  element: { tag: string; id?: string; classes?: string[]; attrs?: Record<string, string> };
  name?: string;
  text?: string;
  rawText?: string;
  value?: string;
  state?: Record<string, string>;
  isVisible?: false;
  frameUrl?: string;
  children?: SnapshotNode[];
}

export interface InspectorCommands {
  /** Returns how many elements match. */
  highlight(lookup: Lookup, label: string, privacy: PrivacySource, options: ShowOptions): number;
  /** Returns false if the element is no longer in the page. */
  highlightRunTarget(runId: string, line: number, label: string, options: ShowOptions): boolean;
  clearHighlight(): void;
  /** These two leave an element in the global `sightkickSelected`, if there is one. */
  selectMatch(lookup: Lookup, index: number, privacy: PrivacySource): boolean;
  selectRunTarget(runId: string, line: number): boolean;
  count(lookups: Lookup[], privacy: PrivacySource): (Count | Refusal)[];
  evaluate(reading: Reading, privacy: PrivacySource): Evaluation;
  probe(readings: Reading[], privacy: PrivacySource): (Probe | Refusal)[];
  capture(ir: IR): { url: string; tree: SnapshotNode };
}
