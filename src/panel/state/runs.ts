import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { onWorkerEvent, worker } from '../../extension/client';
import { holdPort } from '../../extension/hold-port';
import { MAX_RUNS_PER_TAB, type RunRequest } from '../../extension/messages';
import type { RunRecord } from '../../ir/run';
import { attempt } from './notices';
import { tabId } from './tab';

interface RunsState {
  /** Oldest first. */
  runs: RunRecord[];
  trailStart: number;
}

export const useRuns = create<RunsState>(() => ({ runs: [], trailStart: 0 }));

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

type Call = Pick<RunRequest, 'tool' | 'layerId' | 'args' | 'secrets' | 'stepThrough'> &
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

/** Starts a run and returns its id. */
export function runTool({ via = 'webmcp', ...call }: Call): string {
  const runId = crypto.randomUUID();
  if (call.stepThrough) leashes.set(runId, undefined);
  attempt(worker.startRun({ ...call, via, tabId, runId, caller: 'panel' }));
  return runId;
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
