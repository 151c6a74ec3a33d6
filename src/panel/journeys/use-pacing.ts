import { useEffect } from 'react';
import type { RunRecord } from '../../ir/run';
import { cancelRun, continueRun, useRuns } from '../state/runs';

export const STEADY_PACE_MS = 900;

/** Takes a step-through's steps by itself, showing each target for `paceMs` before it is touched. */
export function usePacing(run: RunRecord | undefined, paceMs: number): void {
  const id = run?.id;
  const pausedAt = run?.status === 'paused' ? run.trace.length : undefined;
  useEffect(() => {
    if (!id || pausedAt === undefined) return;
    const timer = setTimeout(() => continueRun(id, 'step'), paceMs);
    return () => clearTimeout(timer);
  }, [id, pausedAt, paceMs]);

  // Left paused, a run would hold up every other.
  useEffect(
    () => () => {
      if (useRuns.getState().runs.some((other) => other.id === id && other.status !== 'ended'))
        cancelRun(id!);
    },
    [id],
  );
}
