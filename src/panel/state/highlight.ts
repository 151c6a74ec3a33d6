/** Shows a trace line's element in the page: the line under the pointer, else the one that a run is paused at. */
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

export const pointAt = (pointed: TraceLine | undefined): void => usePointed.setState({ pointed });

function pausedLine(): TraceLine | undefined {
  const run = useRuns.getState().runs.findLast(({ status }) => status === 'paused');
  return run && { run, line: run.trace.length - 1 };
}

let shown: string | undefined;

const update = serial(async () => {
  const wanted = usePointed.getState().pointed ?? pausedLine();
  const key = wanted && `${wanted.run.id} ${wanted.line}`;
  if (key === shown) return;
  shown = key;
  const step = wanted?.run.trace[wanted.line];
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
