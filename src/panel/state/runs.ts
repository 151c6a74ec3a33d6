import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { onWorkerEvent, worker } from '../../extension/client';
import { holdPort } from '../../extension/hold-port';
import { MAX_RUNS_PER_TAB, type RunRequest } from '../../extension/messages';
import { messageOf } from '../../extension/rpc';
import type { RunRecord } from '../../ir/run';
import type { Envelope } from '../../ir/types';
import { attempt } from './notices';
import { toolKey, type ToolRef } from './tool-ref';
import { tabId } from './tab';

interface RunsState {
  /** Oldest first. */
  runs: RunRecord[];
  trailStart: number;
  /** By tool, the run that this panel has just started, or that is still under way. */
  held: Record<string, string | undefined>;
}

export const useRuns = create<RunsState>(() => ({ runs: [], trailStart: 0, held: {} }));

/** The path taken so far: the runs since the trail was last cleared, less the panel's own "Go to" and "Try". */
export const useTrail = (): RunRecord[] =>
  useRuns(
    useShallow(({ runs, trailStart }) =>
      runs.filter(({ startedAt, layerId }) => startedAt > trailStart && layerId !== ''),
    ),
  );

export const clearTrail = (): void => useRuns.setState({ trailStart: Date.now() });

export const useRun = (id: string | undefined): RunRecord | undefined =>
  useRuns(({ runs }) => runs.findLast((run) => run.id === id));

/** The run that waits for a person, and so keeps this one from beginning. A page's own tool takes no turns. */
export const useRunAhead = ({ status, trace, layerId, startedAt }: RunRecord): RunRecord | undefined =>
  useRuns(({ runs }) =>
    status === 'running' && !trace.length && layerId !== undefined
      ? runs.find((run) => (run.status === 'paused' || run.status === 'dialog') && run.startedAt <= startedAt)
      : undefined,
  );

/** The params of a tool that its runs have shown to be secret. */
export const provenSecrets = (runs: RunRecord[], tool: string): string[] => [
  ...new Set(runs.flatMap((run) => (run.tool === tool ? run.secrets : []))),
];

type Call = Pick<RunRequest, 'tool' | 'layerId' | 'frame' | 'args' | 'secrets' | 'stepThrough'> &
  Partial<Pick<RunRequest, 'via'>>;

/**
 * A port to the page for each run that this panel steps through. The page ends the run if it closes, since
 * a run left paused would hold up every other.
 */
const leashes = new Map<string, chrome.runtime.Port | undefined>();

function holdLeash({ id, status }: RunRecord): void {
  if (status === 'ended') {
    leashes.get(id)?.disconnect();
    leashes.delete(id);
  } else if (leashes.has(id) && !leashes.get(id)) {
    // When the run goes on to another document, it needs a new one.
    leashes.set(
      id,
      holdPort(tabId, `run:${id}`, () => leashes.set(id, undefined)),
    );
  }
}

/** A second press this soon is part of the first, though a quick tool has already answered. */
const SECOND_PRESS_MS = 500;

const endings = new Map<string, () => void>();

/** Whether `runTool` would take another call of this tool for a second press. */
export const useIsHeld = (tool: ToolRef): boolean => useRuns(({ held }) => held[toolKey(tool)] !== undefined);

async function startAndHold(key: string, request: RunRequest): Promise<void> {
  const hold = (runId?: string): void =>
    useRuns.setState(({ held }) => ({ held: { ...held, [key]: runId } }));
  hold(request.runId);
  try {
    await Promise.all([
      new Promise<void>((resolve) => endings.set(request.runId, resolve)),
      new Promise((resolve) => setTimeout(resolve, SECOND_PRESS_MS)),
      worker.startRun(request),
    ]);
  } finally {
    endings.delete(request.runId);
    hold(undefined);
  }
}

/** Starts a run and returns its id. A second press starts none, and gets the id of the first. */
export function runTool({ via = 'webmcp', ...call }: Call): string {
  const key = toolKey({ ...call, name: call.tool });
  const held = useRuns.getState().held[key];
  if (held) return held;
  const runId = crypto.randomUUID();
  if (call.stepThrough) leashes.set(runId, undefined);
  attempt(startAndHold(key, { ...call, via, tabId, runId, caller: 'panel' }));
  return runId;
}

/** Each time that the worker stops, a caller loses it. A long run may outlast many. */
const MOST_REJOINS = 20;

/** Runs a tool once, to its final envelope. */
export async function callTool(runId: string, { via = 'webmcp', ...call }: Call): Promise<Envelope> {
  const request: RunRequest = { ...call, via, tabId, runId, caller: 'panel' };
  if (call.stepThrough) leashes.set(runId, undefined);
  for (let rejoins = 0; ; rejoins++) {
    try {
      return await (rejoins ? worker.rejoinRun(request) : worker.callTool(request));
    } catch (error) {
      if (rejoins === MOST_REJOINS)
        return { ok: false, message: `${messageOf(error)}. Any of its steps may have run.`, acted: true };
    }
  }
}

export const cancelRun = (id: string): void => attempt(worker.cancelRun(tabId, id));

export const continueRun = (id: string, how: 'step' | 'finish'): void =>
  attempt(worker.continueRun(tabId, id, how));

export async function clearRuns(): Promise<void> {
  await worker.clearRuns(tabId);
  useRuns.setState(({ runs }) => ({ runs: runs.filter((run) => run.status !== 'ended') }));
}

function record(run: RunRecord): void {
  holdLeash(run);
  if (run.status === 'ended') endings.get(run.id)?.();
  useRuns.setState(({ runs }) => {
    const at = runs.findLastIndex(({ id }) => id === run.id);
    return { runs: at < 0 ? [...runs, run].slice(-MAX_RUNS_PER_TAB) : runs.with(at, run) };
  });
}

async function loadHistory(): Promise<void> {
  const history = await worker.listRuns(tabId);
  // What was heard while the history was on its way is newer.
  useRuns.setState(({ runs }) => ({
    runs: [...new Map([...history, ...runs].map((run) => [run.id, run])).values()],
  }));
}

export function followRuns(): void {
  onWorkerEvent((event) => event.type === 'runChanged' && event.tabId === tabId && record(event.run));
  attempt(loadHistory());
}
