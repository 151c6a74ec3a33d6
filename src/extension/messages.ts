/** Every message between the extension's contexts, grouped by who answers it. */
import type { Caller, RunRecord, Via } from '../ir/run';
import type { Envelope, IR, View } from '../ir/types';
import type { LookRequest } from './author/protocol';
import type { SnapshotNode } from './inspector/commands';
import type { Layer, LayerChange, Library, SaveOutcome } from './layer';

export const MAX_RUNS_PER_TAB = 500;

/** A tool that is on `document.modelContext` now. */
export interface OfferedTool {
  name: string;
  description: string;
  inputSchema?: object;
  outputSchema?: object;
  annotations?: { readOnlyHint?: boolean; untrustedContentHint?: boolean; consequentialHint?: boolean };
  /** Absent for a tool of the page's own, and for `sightkick_result`. */
  layerId?: string;
  /** Tells apart the frames that have tools. Absent for the top page's. */
  frame?: number;
  /** The params that the form behind a page's own tool takes in secret fields. */
  secrets?: string[];
}

/** A tool of an enabled layer that is not offered. */
export interface AbsentTool {
  name: string;
  layerId: string;
  reason: 'route' | 'clash' | 'policy' | 'read-only' | 'paused';
  /** One sentence for a person. */
  detail: string;
}

export interface TabStatus {
  url: string;
  /** Absent on a page that is not http(s). */
  origin?: string;
  /** `no-script`: nothing of ours is in the page. `untouchable`: extensions cannot script it. */
  connection: 'connected' | 'no-script' | 'untouchable';
  /** The browser's words, for an untouchable page. */
  problem?: string;
  surface?: 'native' | 'polyfill' | 'page-polyfill';
  offered: OfferedTool[];
  absent: AbsentTool[];
}

export interface RunRequest {
  tabId: number;
  /** Chosen by the caller, so that it can follow or cancel the run. */
  runId: string;
  tool: string;
  /** Only this layer's tool may answer. */
  layerId?: string;
  /** Where that layer has no such tool, the page's own may answer instead. */
  orPagesOwn?: boolean;
  /** Picks a frame's tool over the top page's of that name. */
  frame?: number;
  /** A layer that is not stored, from which to run the tool. It crosses a page load only where `layerId` is enabled. */
  draft?: IR;
  /** Goes to this view by the rule for `navigate`, and runs no tool. `tool` is only the run's name. */
  view?: View;
  args: Record<string, unknown>;
  caller: Exclude<Caller, 'agent'>;
  /** Real input also runs a tool that is not offered here, going to its view first if it must. */
  via: Via;
  /** The limit for steps that do not set one of their own. */
  timeoutMs?: number;
  /** Names, at any depth, to mask besides those that look secret. */
  secrets?: string[];
  /** Pause before each step, once its target is found, until `continueRun`. */
  stepThrough?: boolean;
}

/** What the panel, the popup and the command line may ask of the worker. */
export interface WorkerCommands {
  readLibrary(): Library;
  readLayer(id: string): Layer;
  /** These five resolve once every open tab has the change. */
  saveLayer(change: LayerChange): SaveOutcome;
  removeLayer(id: string): void;
  setEnabled(id: string, origin: string, enabled: boolean): void;
  setReadOnly(origin: string, readOnly: boolean): void;
  setPaused(paused: boolean): void;
  /** With `attach`, which only an open panel may pass, the scripts are put into a tab that lacks them. */
  tabStatus(tabId: number, options?: { attach?: boolean }): TabStatus;
  /** Resolves once the run has begun; `runChanged` events tell the rest. */
  startRun(request: RunRequest): void;
  /** Runs a tool to its final envelope, across page loads. A call that cannot start gets an envelope too. */
  callTool(request: RunRequest): Envelope;
  /** For a caller whose `callTool` was cut off when the worker stopped. It never starts the run. */
  rejoinRun(request: RunRequest): Envelope;
  cancelRun(tabId: number, runId: string): void;
  /** Lets a paused run take its next step, or all the rest. */
  continueRun(tabId: number, runId: string, how: 'step' | 'finish'): void;
  /** Oldest first. */
  listRuns(tabId: number): RunRecord[];
  clearRuns(tabId: number): void;
  /** The page as a snapshot, under the layer's privacy rules. */
  capturePage(tabId: number, layerId: string): { url: string; tree: SnapshotNode };
  /** One of `Looks`. It rejects on a site with no layer, and while Sightkick is paused. */
  look(tabId: number, request: LookRequest): unknown;
}

/** What the worker tells every open panel and popup, and the command line. */
export type WorkerEvent =
  | { type: 'libraryChanged'; layerId?: string }
  /** The tab's URL or tools changed; `tabStatus` has the news. */
  | { type: 'tabChanged'; tabId: number }
  | { type: 'runChanged'; tabId: number; run: RunRecord };

/** The worker's global `sightkick`, which the command line reaches over the browser's debugging pipe. */
export interface WorkerHandle {
  commands: Remote<WorkerCommands>;
  /** Returns the function that unsubscribes. */
  subscribe(listener: (event: WorkerEvent) => void): () => void;
}

/** A set of commands as its callers see it. */
export type Remote<Commands> = {
  [Name in keyof Commands]: Commands[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/**
 * The isolated world's global `sightkickTargets`: by run id, the element of each line of the trace.
 * It holds the recent runs of this document only.
 */
export type RunTargets = Map<string, (WeakRef<Element> | undefined)[]>;
