/** What the engine is given: a call to run, and a host that does what differs between its homes. */
import type { Caller, StepTrace, Via } from '../../ir/run';
import { acts } from '../../ir/tool';
import type { Args, Envelope, IR, Tool } from '../../ir/types';
import type { ShadowAccess } from '../query/tree';

/** Plain data that is complete in itself, so that another document can carry on with it. */
export interface Call {
  tool: Tool;
  corpus: Pick<IR, 'views' | 'privacy'>;
  args: unknown;
  caller: Caller;
  /** What to do off the tool's view. The default is to fail. */
  offView?: 'go' | 'run';
  /** The limit for steps that do not set one of their own. */
  timeoutMs?: number;
}

/** A call in the extension, which keeps a history. */
export interface RecordedCall extends Call {
  id: string;
  layerId: string;
  via: Via;
  stepThrough?: boolean;
}

/** Whether a call can change the page, by its own steps or by going to its view. */
export const mayAct = ({ tool, offView }: Call): boolean => acts(tool) || offView === 'go';

/** How far a run has come. */
export interface Progress {
  /** Epoch milliseconds, in a run that is recorded. */
  startedAt?: number;
  /** The call's arguments, once they have been checked. */
  args?: Args;
  /** The first step that has not touched the page; absent until the guard has been tested. */
  next?: number;
  /** A route that a navigation must turn out to have reached. */
  awaitedRoute?: string;
  trace: StepTrace[];
  /** The params that are known to be secret, perhaps repeated. */
  secrets: string[];
  /** The origin of a caller that was told `pending`, and has a result to collect. */
  owedTo?: string;
}

/** A run between two documents. It holds unmasked arguments. */
export interface Checkpoint {
  call: RecordedCall;
  progress: Progress;
  /** The outcome, if no step or read is left. */
  envelope?: Envelope;
}

/** Does for one run what differs between the extension and the standalone runtime. */
export interface Host {
  shadows: ShadowAccess;
  /**
   * Keeps a run's progress where the next document can claim it. Resolves to true if this document stays
   * after all and has taken the progress back.
   */
  handOver(progress: Progress, envelope?: Envelope): Promise<boolean>;
  /** Whether an argument may lead to this other origin. */
  mayVisit?(origin: string): Promise<boolean>;
}
