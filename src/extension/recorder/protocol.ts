/** What a panel and the recorder in its tab say to each other. */
import type {
  Aftermath,
  KnownCorpus,
  Picked,
  RecordedAction,
  RepairRequest,
  SelectorChoice,
} from '../../authoring/types';

export const CHANNEL = 'recorder';
export const EVENTS = 'recorder-events';

export interface RecorderCommands {
  /** Starts to record, or goes on. `typed` is what earlier pages of the recording were given. */
  record(corpus: KnownCorpus, typed: string[]): void;
  /** Lets the user click an element. With `repair`, the answer is `repicked`. */
  pick(corpus: KnownCorpus, repair?: RepairRequest): void;
  /** Picks the element that the Elements panel left in the global `sightkickInspected`. */
  pickInspected(corpus: KnownCorpus, repair?: RepairRequest): PickOutcome;
  /** Ends whichever is going on. */
  stop(): void;
}

export type PickOutcome =
  | { type: 'picked'; picked: Picked }
  | { type: 'repicked'; choices: SelectorChoice[] }
  | { type: 'notPicked'; problem?: string };

export type RecorderEvent =
  | PickOutcome
  | { type: 'acted'; action: RecordedAction }
  | { type: 'followed'; aftermath: Aftermath }
  | { type: 'downloaded' }
  | { type: 'closing' }
  /** A panel that is recording this tab answers true. */
  | { type: 'loaded' }
  /** For the worker: no panel is recording this tab any more. */
  | { type: 'abandoned' };

export interface RecorderMessage {
  channel: string;
  event: RecorderEvent;
}
