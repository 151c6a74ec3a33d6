/** Shows a trace line's element in the page: the line under the pointer, else the one that a run is paused at. */
import { useEffect } from 'react';
import { create } from 'zustand';
import { Inspector } from '../../extension/inspector/client';
import type { RunRecord } from '../../ir/run';
import { opName } from '../../ir/steps';
import { useRuns } from './runs';
import { serial } from './serial';
import { tabId } from './tab';

interface TraceLine {
  run: RunRecord;
  line: number;
}

export const inspector = new Inspector(tabId);

const usePointed = create<{ pointed?: TraceLine }>(() => ({}));

/** Points while both are given. Hidden views come and go too, so each takes back only its own line. */
export function usePointAt(run: RunRecord | undefined, line: number | undefined): void {
  useEffect(() => {
    if (!run || line === undefined) return;
    const own = { run, line };
    usePointed.setState({ pointed: own });
    return () => usePointed.setState(({ pointed }) => ({ pointed: pointed === own ? undefined : pointed }));
  }, [run, line]);
}

function pausedLine(): TraceLine | undefined {
  const run = useRuns.getState().runs.findLast(({ status }) => status === 'paused');
  return run && { run, line: run.trace.length - 1 };
}

let shown: string | undefined;

const update = serial(async () => {
  const wanted = usePointed.getState().pointed ?? pausedLine();
  const step = wanted?.run.trace[wanted.line];
  // A line may find another element before it ends.
  const key = step && `${wanted.run.id} ${wanted.line} ${step.outcome}`;
  if (key === shown) return;
  shown = key;
  if (!step) return inspector.clearHighlight();
  const label = `${opName(step.op)} ${step.target}`;
  await inspector.highlightRunTarget(wanted.run.id, wanted.line, label, {
    scroll: step.outcome === 'paused',
  });
});

export function followHighlight(): void {
  usePointed.subscribe(update);
  useRuns.subscribe(update);
}
