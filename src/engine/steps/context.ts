import type { Step } from '../../ir/types';
import type { Stage } from '../stage';

/** All that an action is given. It throws a `Failure` for what a retry cannot fix. */
export interface ActionContext extends Stage {
  step: Step;
  timeoutMs: number;
  /**
   * Must come just before the first event that the page could act on. From then the step is never
   * repeated, and the watcher counts changes.
   */
  touch(element?: Element): void;
}
