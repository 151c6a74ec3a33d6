/** What the worker notes, beside a run's record, of the tabs that it opens and the files that it downloads. */
import type { Ask, OpenedTab } from '../../engine/run/outside';

export interface TabOpening extends OpenedTab {
  /** The tab that opened it. */
  from: number;
  at: number;
  /** It was open already, and has loaded a page. A link or a script may have sent it there by its name. */
  isOld?: boolean;
}

/** Times are epoch milliseconds. */
export interface Watch {
  since: number;
  /** Every tab that the run's own have opened since. */
  openings: TabOpening[];
  downloads?: DownloadWatch;
}

/** A download does not say which tab it came from, so its address is compared with what the run's tabs asked for. */
export interface DownloadWatch {
  asks: (Ask & { at: number })[];
  /** When a person first used one of those tabs. */
  sharedAt?: number;
  /** By id, the downloads whose address another request had, too. */
  contested: Record<number, Exclude<Owner, 'run'>>;
  /** Where the run's file is, once it has been saved. It never goes to a page. */
  path?: string;
}

export type Owner = 'run' | 'other' | 'unknown';
