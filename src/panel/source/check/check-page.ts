import { checkLayer, type CheckedPage, type Finding, type Report } from '../../../authoring/check/check';
import { checkRun } from '../../../authoring/check/check-run';
import type { SourceIndex } from '../../../compiler/types';
import type { Layer } from '../../../extension/layer';
import type { RunRecord } from '../../../ir/run';
import type { Tool } from '../../../ir/types';
import { inspector } from '../../state/highlight';
import { useRuns } from '../../state/runs';
import { pageAddress, privacy } from '../page';

export type { Finding, Report } from '../../../authoring/check/check';

const inspected = (runs: RunRecord[]): CheckedPage => ({
  address: pageAddress(),
  runs,
  probe: (readings) => inspector.remote.probe(readings, privacy()),
  count: (lookups) => inspector.remote.count(lookups, privacy()),
});

/** The page check, on the inspected page. */
export function checkPage({ id, ir, savedAt }: Layer, index?: SourceIndex): Promise<Report> {
  const runs = useRuns.getState().runs.filter((run) => run.layerId === id && run.startedAt >= savedAt);
  return checkLayer(inspected(runs), ir, index);
}

/** Why a run that has just ended may have gone wrong. */
export const checkEndedRun = (tool: Tool, run: RunRecord, index: SourceIndex): Promise<Finding[]> =>
  checkRun(inspected([]), tool, run, index);
