/** What the engine is given: a call to run, and a host that does what differs between its homes. */
import type { Caller, RunRecord, StepTrace, Via } from '../ir/run';
import { acts } from '../ir/tool';
import type { Envelope, IR, Tool } from '../ir/types';
import type { RealInput } from './actions/real-input';
import type { ShadowAccess } from './tree';

/** Plain data that is complete in itself, so that another document can carry on with it. */
export interface Call {
  id: string;
  layerId: string;
  tool: Tool;
  corpus: Pick<IR, 'views' | 'privacy'>;
  args: unknown;
  caller: Caller;
  via: Via;
  /** What to do off the tool's view. The default is to fail. */
  offView?: 'go' | 'run';
  /** The limit for steps that do not set one of their own. */
  timeoutMs?: number;
  stepThrough?: boolean;
}

/** Whether a call can change the page, by its own steps or by going to its view. */
export const mayAct = ({ tool, offView }: Call): boolean => acts(tool) || offView === 'go';

/** How far a run has come. */
export interface Progress {
  /** Epoch milliseconds. */
  startedAt: number;
  /** The first step that has not touched the page; absent until the guard has been tested. */
  next?: number;
  /** A route that a navigation must turn out to have reached. */
  awaitedRoute?: string;
  trace: StepTrace[];
  /** The params that are known to be secret. */
  secrets: string[];
  /** The origin of a caller that was told `pending`, and has a result to collect. */
  owedTo?: string;
}

/** A run between two documents. It holds unmasked arguments. */
export interface Checkpoint {
  call: Call;
  progress: Progress;
  /** The outcome, if no step or read is left. */
  envelope?: Envelope;
}

/** A run as its host sees it. */
export interface RunView {
  readonly call: Call;
  /** The final envelope, once there is one. */
  readonly envelope?: Envelope;
  readonly progress: Progress;
  /** The element of each line of the trace. */
  readonly targets: (WeakRef<Element> | undefined)[];
  record(): RunRecord;
}

export interface Host {
  shadows: ShadowAccess;
  /** Keeps a run's progress where the next document can claim it. */
  saveCheckpoint(checkpoint: Checkpoint, run: RunView): void;
  /** Whether a navigation that has begun may still replace this document. */
  isStillLeaving(): Promise<boolean>;
  /** Takes a checkpoint back. False if another document has it. */
  reclaim(runId: string): Promise<boolean>;
  isEnabledOn(layerId: string, origin: string): Promise<boolean>;
  realInput?(runId: string): RealInput;
  /** `urgent` news must go out before this returns: the page is about to block or unload. */
  onChange?(run: RunView, urgent: boolean): void;
}
