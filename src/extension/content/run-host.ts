import type { Host } from '../../engine/call';
import type { RunFactory, RunnerHost } from '../../engine/runner';
import { now } from '../../engine/timing';
import type { Reporter } from './reporter';
import { worker } from './worker-link';

/** The worker keeps the debugger attached for longer than this after any input. */
const STILL_ATTACHED_MS = 1000;

const isStillLeaving = (): Promise<boolean> => worker.isLoading().catch(() => true);

function createHost(reporter: Reporter): Omit<Host, 'shadows'> {
  let inputSentAt = -Infinity;
  return {
    saveCheckpoint: (checkpoint, run) => reporter.handOver(run, checkpoint),
    isStillLeaving,
    reclaim: (runId) => worker.reclaim(runId).catch(() => false),
    isEnabledOn: (layerId, origin) => worker.isEnabledOn(layerId, origin),
    realInput: (runId) => async (command) => {
      if (command.type === 'prepare' && now() - inputSentAt < STILL_ATTACHED_MS) return;
      await worker.input(runId, command);
      inputSentAt = now();
    },
    onChange: (run, urgent) => reporter.note(run, urgent),
  };
}

export interface RunHost extends RunnerHost {
  /** Must have resolved before `createRun` is called. */
  loadEngine(): Promise<void>;
}

export function createRunHost(reporter: Reporter): RunHost {
  let createRun: RunFactory;
  let loading: Promise<void> | undefined;
  const load = async (): Promise<void> => {
    try {
      await worker.injectEngine();
      createRun = globalThis.sightkickEngine!(createHost(reporter));
    } catch (error) {
      loading = undefined;
      throw error;
    }
  };
  return {
    isStillLeaving,
    createRun: (...given) => createRun(...given),
    loadEngine: () => (loading ??= load()),
  };
}
