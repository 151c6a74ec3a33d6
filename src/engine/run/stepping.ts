/** Pauses a run before each step, once the step's target is found. */
import { isAction } from '../../ir/steps';
import { DEFAULT_TIMEOUT_MS } from '../../ir/vocabulary';
import { isRendered } from '../dom';
import type { Move } from './plan';
import type { Run, RunObserver } from './run';

async function pause(run: Run, { step, args }: Move): Promise<void> {
  const { trace, reader, pace } = run;
  const line = trace.line!;
  const aim = (): unknown => {
    const found = step.query ? reader.find(step.query, args) : [];
    trace.aim?.(found, found.find(isRendered));
    return found.length || !step.query || !isAction(step);
  };
  await pace.within(DEFAULT_TIMEOUT_MS, aim);
  line.outcome = 'paused';
  pace.hold();
  run.navigation.listenForUnload();
  run.setStatus('paused');
  await pace.proceed();
  line.outcome = 'running';
  run.setStatus('running');
}

export const stepping: RunObserver = {
  beforeStep: (run, move) => (run.call.stepThrough ? pause(run, move) : undefined),
};

export function continueRun(run: Run, how: 'step' | 'finish'): void {
  if (how === 'finish') run.call.stepThrough = false;
  if (run.status === 'paused') run.pace.release();
}
