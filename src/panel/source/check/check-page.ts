import { checkLayer, type CheckedPage, type Report } from '../../../authoring/check/check';
import type { SourceIndex } from '../../../compiler/types';
import type { Layer } from '../../../extension/layer';
import { inspector } from '../../state/highlight';
import { useRuns } from '../../state/runs';
import { pageAddress, privacy } from '../page';

export type { Finding, Report } from '../../../authoring/check/check';

/** The page check, on the inspected page. */
export function checkPage({ id, ir, savedAt }: Layer, index?: SourceIndex): Promise<Report> {
  const page: CheckedPage = {
    address: pageAddress(),
    runs: useRuns.getState().runs.filter((run) => run.layerId === id && run.startedAt >= savedAt),
    probe: (readings) => inspector.remote.probe(readings, privacy()),
    count: (lookups) => inspector.remote.count(lookups, privacy()),
  };
  return checkLayer(page, ir, index);
}
