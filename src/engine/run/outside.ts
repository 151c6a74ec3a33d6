/** What a run needs that no page can see: the tabs that it opens, and the files that it downloads. */
import { allSteps } from '../../ir/steps';
import type { Envelope, Tool } from '../../ir/types';
import type { Checkpoint } from './handover';
import type { Move } from './plan';

export const downloads = (tool: Tool | undefined): boolean => tool?.returns?.kind === 'download';

export const reachesOutside = (tool: Tool | undefined): boolean =>
  Boolean(tool && (downloads(tool) || allSteps(tool).some(({ opens }) => opens)));

/** What a script asks of it. */
export interface Outside {
  /** Comes first in each document. Throws if the browser will not tell what the run needs to know. */
  watch(): Promise<void>;
  /** Comes just before each action's first event. */
  touch(): void;
  /** Takes the run to the tab that the step has opened. Resolves, with the progress made there, if it comes back. */
  enterTab(move: Move): Promise<void>;
  /** Closes this tab, and takes the run back to its opener. Never resolves. */
  closeTab(): Promise<void>;
  download(): Promise<Partial<Envelope>>;
}

/** An address that a page asked for, or made for a blob. */
export interface Ask {
  url: string;
  /** Whether the run's actions led to it. Absent if that is not known. */
  isOwn?: boolean;
  /** What the site would call the file. */
  name?: string;
}

export type DownloadState =
  /** `request` is still open, and may turn out to be the file. `remark` is what happened instead. */
  | { stage: 'none'; request?: string; remark?: string }
  | { stage: 'saving'; bytes: number }
  | { stage: 'failed'; cause: string }
  /** `count` files were saved, and this is the last. `isEarly` if it began before the last action. */
  | { stage: 'saved'; name: string; bytes: number; count: number; isEarly: boolean };

export interface OpenedTab {
  tabId: number;
  url: string;
}

/** What the worker does for one run. Times are epoch milliseconds. */
export interface OutsideRequests {
  watch(runId: string, wantsDownload: boolean): void;
  /** The first tab that this one has opened since then. With `mayBeOld`, also an earlier one that it has used again. */
  openedTab(runId: string, since: number, mayBeOld: boolean): OpenedTab | undefined;
  enterTab(runId: string, tabId: number, checkpoint: Checkpoint): void;
  closeTab(runId: string, checkpoint: Checkpoint): void;
  /** These three are for a document whose run is in another tab. */
  outcome(runId: string): Envelope;
  cancel(runId: string): void;
  owe(runId: string, ticket: string): void;
  asked(runId: string, ask: Ask): void;
  /** A person has used the page, so not all that the tab does from now is the run's doing. */
  shared(runId: string): void;
  download(runId: string, actedAt: number): DownloadState;
}

export type OutsideLink = {
  [Name in keyof OutsideRequests]: (
    ...args: Parameters<OutsideRequests[Name]>
  ) => Promise<ReturnType<OutsideRequests[Name]>>;
};
