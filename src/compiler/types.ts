import type { IR, Query, Extractor } from '../ir/types';
import type { Plans } from './plan/model';

/** Path to text. Paths use `/` and are relative to the app folder: `.sightkick/tools.yaml`. */
export type SourceFiles = Record<string, string>;

/** A place in a file. Lines and columns count from 1; offsets index the file's text. */
export interface Position {
  file: string;
  line: number;
  column: number;
  offset: number;
  length: number;
}

export interface Diagnostic extends Position {
  severity: 'error' | 'warning';
  code: string;
  message: string;
  /** The text of the line, for showing the spot. */
  sourceLine: string;
  /** What was probably meant, fit to replace the marked text. */
  suggestion?: string;
  candidates?: string[];
}

export interface Journey {
  name: string;
  description?: string;
  steps: { tool: string; reason?: string }[];
}

/** What a layer knows beside its IR. Plain data, so that it can be stored. */
export interface LayerInfo {
  views: { name: string; route: string; url?: string; file?: string }[];
  /** Where the corpus says that the app runs, without wildcards. */
  origins: string[];
  journeys: Journey[];
  /** The folder that the corpus is read from, relative to the app folder unless it is absolute. */
  corpusFolder?: string;
}

export interface PropertyEntry {
  name: string;
  /** Absent if the property does not compile. */
  extractor?: Extractor;
  position: Position;
}

/** One component of the flattened corpus. */
export interface ComponentEntry {
  name: string;
  /** The names of its ancestors, outermost first. */
  ancestors: string[];
  /** Absent for a global. */
  view?: string;
  /** Its selectors, composed with those of its ancestors. */
  locators: string[];
  properties: PropertyEntry[];
  position: Position;
}

/** One query as it is written in a tool. */
export interface QuerySite {
  tool: string;
  role: 'guard' | 'step' | 'to' | 'if' | 'more' | 'returns' | 'paging' | 'fail_on';
  /** For `returns`, and for the `paging` beside its rows: the keys that lead there from the result. */
  path?: string[];
  /** For a step, and for its `to`, `if` and `more`: its position in `allSteps`. */
  step?: number;
  text: string;
  /** Absent if the query does not compile. */
  query?: Query;
  /** The component that each part names, up to the first that is unknown. */
  components: ComponentEntry[];
  position: Position;
}

/** Where everything is defined, for editors. It covers whatever could be read, errors or not. */
export interface SourceIndex {
  /** `steps` follows `allSteps`, so a step with `then` stands in it twice. */
  tools: {
    name: string;
    view?: string;
    params: { name: string; position: Position }[];
    /** What its loops call their items. */
    items: { name: string; position: Position }[];
    position: Position;
    steps: Position[];
  }[];
  views: { name: string; route: string; position: Position }[];
  signals: { name: string; position: Position }[];
  components: ComponentEntry[];
  queries: QuerySite[];
}

export interface Compilation {
  /** Absent if any diagnostic is an error. */
  ir?: IR;
  info: LayerInfo;
  diagnostics: Diagnostic[];
  /** Checked on first use. They have diagnostics of their own, since a broken test must not stop the tools. */
  plans(): Plans;
  /** Built on first use, so a plain build does not pay for it. */
  index(): SourceIndex;
  /** Compiles one query as a tool with this `ensure_view` would. Positions are within `text`. */
  query(
    text: string,
    view?: string,
  ): { query?: Query; components: ComponentEntry[]; diagnostics: Diagnostic[] };
}

/** A folder on any file system. Paths are relative to the app folder. */
export interface FolderReader {
  /** Resolves to undefined if there is no such folder. */
  list(path: string): Promise<{ name: string; isFolder: boolean }[] | undefined>;
  /** A `File` or a `Blob`, so that its size is known before it is read. */
  open(path: string): Promise<Blob>;
}
