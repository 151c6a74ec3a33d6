import type { Args, Step } from '../ir/types';
import { DEFAULT_TIMEOUT_MS } from '../ir/vocabulary';
import type { RealDevice } from './input/real';
import type { Call, Host, Progress } from './run/call';
import type { ErrorWatch } from './run/fail-on';
import type { NavigationWatch } from './activity/navigation';
import type { OldMatches } from './old-matches';
import type { Pace } from './activity/pace';
import type { Reader } from './query/reader';
import type { Trace } from './run/trace';

/** What one step leaves for the later ones of its run. */
export interface RunMemory {
  lastAction?: Step;
  /** When the last action opened a native dialog. */
  dialogAt?: number;
  /** What the page has had no chance to answer: the last action, unless a wait has seen a change since. */
  isUnanswered?: boolean;
  /** For the wait that comes next. */
  oldMatches?: OldMatches;
  /** A field that was filled and has had focus ever since. */
  uncommitted?: HTMLElement;
  /** The fields filled since the last click, key or wait, each with a test of whether the page has undone that. */
  filled?: Map<Element, () => boolean>;
  /** What the synthetic pointer is over. */
  hovered?: Element;
  lastClick?: { element: Element; at: number };
}

/** What the extension adds to a run. */
export interface Extras {
  /** Set when input goes through the debugger. */
  real?: RealDevice;
  /** Resolves when the step may run. */
  beforeStep?(step: Step): Promise<void> | void;
  onTouch?(): void;
}

/** All that the steps of one run share. */
export interface Stage extends Call, Pace, Extras {
  args: Args;
  progress: Progress;
  host: Host;
  navigation: NavigationWatch;
  reader: Reader;
  trace: Trace;
  memory: RunMemory;
  errorWatch?: ErrorWatch;
}

export function timeoutOf(stage: Stage, { timeoutMs }: Step): number {
  // The compiler writes the default into every wait, so there it does not count as the author's choice.
  return (timeoutMs !== DEFAULT_TIMEOUT_MS && timeoutMs) || stage.timeoutMs || DEFAULT_TIMEOUT_MS;
}
