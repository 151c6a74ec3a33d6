import type { Envelope, Step } from './types';

export type Caller = 'agent' | 'panel' | 'cli';

/** How input reaches the page: as synthetic events under a WebMCP call, or through the debugger. */
export type Via = 'webmcp' | 'real';

/** One line of a run's trace. */
export interface StepTrace {
  op: Step['op'] | 'guard' | 'returns';
  /** Position in the tool's `steps`; absent for the guard and the read. */
  index?: number;
  /** The query, view, URL or key, with arguments filled in and secrets masked. */
  target: string;
  outcome: 'running' | 'paused' | 'done' | 'skipped' | 'failed';
  /** Since the run began. */
  startMs: number;
  durationMs: number;
  /** The part of the duration that was spent waiting for the page. */
  waitMs: number;
  /** What the page was doing in that time, longest first: `GET /api/items, 840 ms`. */
  waitedFor?: string[];
  matches?: number;
  note?: string;
}

/** One call of one tool, as the history keeps it: every secret in it is masked. */
export interface RunRecord {
  id: string;
  tool: string;
  /** Absent for a tool of the page's own. */
  layerId?: string;
  /** For a tool of one of the page's frames. */
  frame?: number;
  caller: Caller;
  via: Via;
  args: Record<string, unknown>;
  /** `args` is empty, because no page has had the call and said which of them are secret. */
  argsWithheld?: true;
  /** The arguments whose values were replaced by `MASK`. */
  secrets: string[];
  /** Epoch milliseconds. */
  startedAt: number;
  durationMs: number;
  /** `paused` is before a step of a step-through; `dialog` waits for a person to answer one. */
  status: 'running' | 'paused' | 'dialog' | 'navigating' | 'ended';
  trace: StepTrace[];
  /** Set once the run has ended. */
  envelope?: Envelope;
}
