import type { Count, Lookup, Probe, Reading, Refusal } from '../../authoring/check/probes';
import type { IR } from '../../ir/types';

export type { Count, Lookup, Probe, Reading, Refusal };

export const CHANNEL = 'inspector';

/** What decides which reads are withheld. An IR fits. */
export type PrivacySource = Pick<IR, 'views' | 'privacy'>;

export interface Evaluation extends Count {
  /** The first `MAX_ROWS` matches. */
  rows: { element: string; isRendered: boolean; values: Record<string, string> }[];
  /** Why nothing matches. */
  miss?: string;
}

export const MAX_ROWS = 10_000;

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
