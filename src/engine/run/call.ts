/** What a run starts from, and what it carries to the next document. Both are plain data. */
import type { Caller, StepTrace } from '../../ir/run';
import { acts, effectOf } from '../../ir/steps';
import type { Args, Envelope, IR, Step, Tool, View } from '../../ir/types';
import { DEFAULT_TIMEOUT_MS } from '../../ir/vocabulary';
import type { Gathered, Paging } from './gathered';

export interface Call {
  id: string;
  /** Absent for a call that only goes to its `view`. */
  tool?: Tool;
  /** Where the run must begin. */
  view?: View;
  /** What to do anywhere else. The default is to fail. */
  offView?: 'go' | 'run';
  layer: Pick<IR, 'views' | 'privacy' | 'ignoreRequests'>;
  /** Empty unless the tool is a stored layer's. */
  layerId: string;
  args: unknown;
  /** Params that the caller knows to be secret. */
  secrets?: string[];
  input: 'synthetic' | 'real';
  caller: Caller;
  /** Where the call was made. */
  origin: string;
  /** The limit for steps that do not set one of their own. */
  timeoutMs?: number;
  stepThrough?: boolean;
}

export type CallSettings = Partial<Omit<Call, 'tool' | 'layer' | 'args' | 'origin'>>;

export function callOf(
  ir: IR | undefined,
  tool: Tool | undefined,
  args: unknown,
  settings?: CallSettings,
): Call {
  const { views = [], privacy, ignoreRequests } = ir ?? {};
  const { ensureView } = tool ?? {};
  return {
    // `crypto.randomUUID` is missing on plain http.
    id: Date.now().toString(36) + Math.random().toString(36).slice(2),
    view: ensureView && { name: ensureView.view, route: ensureView.route },
    layerId: '',
    input: 'synthetic',
    caller: 'agent',
    ...settings,
    tool,
    layer: { views, privacy, ignoreRequests },
    args,
    origin: location.origin,
  };
}

export function timeoutOf(call: Call, step?: Step): number {
  // The compiler writes the default into every wait, as the reference does.
  const isDefault = step?.op === 'waitFor' && step.timeoutMs === DEFAULT_TIMEOUT_MS && !step.ownTimeout;
  return (!isDefault && step?.timeoutMs) || call.timeoutMs || DEFAULT_TIMEOUT_MS;
}

export const NEEDS_REAL_INPUT = 'this tool needs real input: call it from the panel, the command line or MCP';

/** Whether a call can change the page, by its own steps or by going to its view. */
export const mayAct = ({ tool, offView }: Call): boolean => offView === 'go' || Boolean(tool && acts(tool));

/** Whether a site that is limited to read-only tools must stop it. */
export const mayWrite = ({ tool }: Call): boolean => Boolean(tool && effectOf(tool) !== 'read');

/** How far a run has come. */
export interface Progress {
  /** Epoch milliseconds. */
  startedAt: number;
  /** The call's arguments, once they have been checked. */
  args?: Args;
  /** In the run's `Plan`, the first move that has not touched the page; absent until the guard has been tested. */
  next?: number;
  /** The move that is under way. */
  at?: number;
  /** Set while `on_fail` runs: the failure, masked, that the run ends with whatever happens next. */
  failure?: Envelope;
  /** Whether anything has been sent to the page. */
  acted?: boolean;
  /** The moves that filled a field since the last click or key. A page that loads again may lose it. */
  unsent?: number[];
  /** Set once the guard has held, since the read may yet cross a page load. */
  isSkipped?: boolean;
  /** The result so far, and the list that a read or a step is paging through. */
  gathered?: Gathered;
  paging?: Paging;
  /** A route that a navigation must turn out to have reached. */
  awaitedRoute?: string;
  /** When the last action began, in epoch milliseconds, until the tab that it opens has been found. */
  opening?: number;
  /** For each tab that the run has gone into and not left, the `index` of the step that opened it. */
  tabs?: number[];
  /** For the next document's `Journal`. */
  headedFor?: string;
  wasShownBefore?: boolean;
  /** The path of a form that the last action sent, if no later step would notice that it came back. */
  sentFrom?: string;
  /** Digests of what looked like an error before it was sent. */
  oldAlarms?: number[];
  trace: StepTrace[];
  /** The params that are known to be secret, perhaps repeated. */
  secrets: string[];
  /** Set once the caller has been told `pending`. It collects with this ticket, which is empty if it is alone. */
  ticket?: string;
}
