import { now, sleep } from '../../engine/activity/clock';
import { TIMINGS } from '../../engine/activity/timings';
import type { RunFactory, RunnerHost } from '../../engine/run/runner';
import { outsideLink } from '../outside/link';
import type { Services } from './engine';
import { pendingImports } from './imports';
import type { Reporter } from './reporter';
import { worker } from './worker-link';

/** The worker keeps the debugger attached for longer than this after any input. */
const STILL_ATTACHED_MS = 1000;
const BAR_ARRIVES_MS = 600;
const BAR_SLIDES_MS = 100;

const isStillLeaving = async (): Promise<boolean> => window.closed || worker.isLoading().catch(() => true);

/** The bar that announces the debugger resizes the page a moment later, which closes many menus. */
async function untilBarHasSettled(): Promise<void> {
  let deadline = now() + BAR_ARRIVES_MS;
  for (let height = innerHeight; now() < deadline; await sleep(BAR_SLIDES_MS / 4)) {
    if (innerHeight !== height) deadline = now() + BAR_SLIDES_MS;
    height = innerHeight;
  }
}

function createServices(reporter: Reporter): Services {
  let inputSentAt = -Infinity;
  return {
    async handOver(checkpoint, run) {
      reporter.handOver(run, checkpoint);
      do await sleep(TIMINGS.stayCheck);
      while (run.status === 'navigating' && (await isStillLeaving()));
      return run.status === 'navigating' && worker.reclaim(run.call.id).catch(() => false);
    },
    mayVisit: async ({ caller, layerId }, origin) =>
      caller !== 'agent' && worker.isEnabledOn(layerId, origin),
    realInput: (call) => async (command) => {
      if (command.type === 'prepare' && now() - inputSentAt < STILL_ATTACHED_MS) return;
      const { bringsBar } = await worker.input(call.id, command);
      if (bringsBar) await untilBarHasSettled();
      inputSentAt = now();
    },
    outsideLink,
    unseenWork: pendingImports(),
    observers: [
      {
        changed: (run, isUrgent) => reporter.note(run, isUrgent),
        beforeStep: (run) => reporter.note(run, false),
      },
    ],
  };
}

export interface RunHost extends Pick<RunnerHost, 'createRun' | 'isStillLeaving'> {
  /** Must have resolved before `createRun` is called. */
  loadEngine(): Promise<void>;
}

export function createRunHost(reporter: Reporter): RunHost {
  let createRun: RunFactory;
  let loading: Promise<void> | undefined;
  const load = async (): Promise<void> => {
    try {
      await worker.injectEngine();
      createRun = globalThis.sightkickEngine!.runsWith(createServices(reporter));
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
