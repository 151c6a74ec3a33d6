import type { Args, Step, Tool, View } from '../../ir/types';
import type { Pace } from '../activity/pace';
import type { Device } from '../input/device';
import type { Reader } from '../query/reader';
import type { Journal } from './journal';

/** All that a step is given. It throws a `Failure` for what a retry cannot fix. */
export interface StepContext<Kind extends Step = Step> {
  step: Kind;
  timeoutMs: number;
  /** The steps that will run after this one. */
  later: Step[];
  /** Whether the run ends by reading a list. */
  readsList: boolean;
  /** Absent for a call that only goes to a view. */
  tool?: Tool;
  args: Args;
  views: View[];
  reader: Reader;
  device: Device;
  pace: Pace;
  journal: Journal;
  /** Must come just before the first event that the page could act on. From then the step is never repeated. */
  touch(element?: Element): void;
  /** Notes, for the trace, what the step's query matched. */
  aim(matches: Element[], target?: Element): void;
  /** The params that are known to be secret. A step adds those that it finds to be. */
  secrets: string[];
  /** Whether an argument may lead to this other origin. */
  mayVisit(origin: string): Promise<boolean>;
}
