/** The messages between the worker and the content script. Nobody else uses them. */
import type { InputCommand } from '../engine/input/commands';
import type { Checkpoint, Handover } from '../engine/run/handover';
import type { RunRecord } from '../ir/run';
import type { Envelope } from '../ir/types';
import type { RunRequest, TabStatus } from './messages';

export interface Collector {
  origin: string;
  ticket: string;
}

export interface RunReport {
  run: RunRecord;
  /** The envelope with its secrets, where someone is waiting for it and the record's is masked. */
  unmasked?: Envelope;
  /** The values of its secret params. */
  given: string[];
  mayAct?: boolean;
  /** What the tool and the page, not the caller, say of the params. */
  secrecy?: { proven: string[]; plain: string[] };
  /** A caller that was told `pending`. */
  owedTo?: Collector;
  checkpoint?: Checkpoint;
}

export interface Inheritance {
  /** All that the document has claimed, now or earlier. */
  handovers: Handover[];
  /** What the callers in earlier documents have yet to collect, oldest first. */
  results: { ticket: string; envelope: Envelope; ttlMs: number }[];
}

/** What a content script may ask of the worker. Each command applies to the sender's own document. */
export interface PageRequests {
  /** Claims the runs that the tab's previous document left. */
  arrive(): Inheritance;
  /** Gives back what `arrive` claimed, since the document went before it heard the answer. */
  disclaim(): void;
  injectEngine(): void;
  reclaim(runId: string): boolean;
  /** Resolves once they would outlive the worker. */
  report(reports: RunReport[]): void;
  collected(ticket: string): void;
  toolsChanged(count: number): void;
  isLoading(): boolean;
  pendingScript(inMarkup: string[]): string | undefined;
  isEnabledOn(layerId: string, origin: string): boolean;
  input(runId: string, command: InputCommand): { bringsBar: boolean };
}

export const TOO_LARGE_TO_KEEP = 'The result was too large to keep in the history.';

/** A port on which the worker says that it is running. */
export const PRESENCE_PORT = 'presence';

/** The refusal of a `start` that the next document should be asked for. */
export const PAGE_IS_LEAVING = 'the page is being left';

/** What the worker may ask of a content script. */
export interface PageCommands {
  ping(): void;
  /** Has the document call `arrive` again, for a run that comes from another tab. */
  inherit(): void;
  /** Reads the site's layers again, and resolves once their tools are registered. */
  reload(): void;
  status(): Pick<TabStatus, 'url' | 'surface' | 'offered' | 'absent'>;
  /** Throws if the run cannot begin. */
  start(request: RunRequest): void;
  cancel(runId: string): void;
  continue(runId: string, how: 'step' | 'finish'): void;
}
