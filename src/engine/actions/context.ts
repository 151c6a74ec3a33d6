import type { Args, Step, Tool } from '../../ir/types';
import type { Attempt } from '../pace';
import type { Reader } from '../reader';
import type { Watcher } from '../watcher';
import type { RealInput } from './real-input';

/** What one action leaves for the later steps of its run. */
export interface RunMemory {
  /** A field that was filled and has had focus ever since. */
  uncommitted?: HTMLElement;
  /** The fields filled since the last click, key or wait, each with a test of whether the page has undone that. */
  filled?: Map<Element, () => boolean>;
  /** What the synthetic pointer is over. */
  hovered?: Element;
  lastClick?: { element: Element; at: number };
}

/** All that an action is given. It throws a `Failure` for what a retry cannot fix. */
export interface ActionContext {
  step: Step;
  tool: Tool;
  args: Args;
  reader: Reader;
  timeoutMs: number;
  memory: RunMemory;
  /** Set when input goes through the debugger. */
  real?: RealInput;
  /** `hasChanged` and `isFresh` count from the last `touch` of this run. */
  watcher: Pick<Watcher, 'hasChanged' | 'isFresh'>;
  /** Repeats an attempt until it is not `Blocked`, or fails the step with the last reason. */
  until<Result>(attempt: Attempt<Result>): Promise<Result>;
  /** Waits for a condition, and says whether it came to hold. */
  within(ms: number, condition: () => unknown): Promise<boolean>;
  /** Throws if the run was cancelled, and never resolves in a document that is being replaced. */
  proceed(): Promise<void>;
  /** Tells the trace what the query matched. */
  aim(matches: Element[]): void;
  /** Must come just before the first event that the page could act on. From then the step is never repeated. */
  touch(element?: Element): void;
  /** Masks the params of the step's value from now on. */
  markSecret(): void;
  isSecret(): boolean;
  mayVisit(origin: string): Promise<boolean>;
}
