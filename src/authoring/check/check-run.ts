/** The page check for one run that went wrong, on the page where it ended. */
import type { SourceIndex } from '../../compiler/types';
import type { Tool } from '../../ir/types';
import { checkTargets, type CheckedPage, type Finding } from './check';
import { isProblem, type PastRun } from './judge';
import { targetsOf } from './targets';

const MOST_FINDINGS = 3;

/** Only the step that failed is checked, or else what was read: the others may belong to a page that is gone. */
export async function checkRun(
  page: CheckedPage,
  tool: Tool,
  run: PastRun,
  index?: SourceIndex,
): Promise<Finding[]> {
  const line =
    run.trace.find(({ outcome }) => outcome === 'failed') ?? run.trace.find(({ op }) => op === 'returns');
  if (!line || (line.index === undefined && line.op !== 'returns')) return [];
  const all = targetsOf(
    tool,
    index?.queries.filter((site) => site.tool === tool.name),
  );
  const [refusal] = all.filter(({ reading }) => reading.query === tool.failOn?.query);
  // A page that has said no is not expected to show what comes after a yes.
  const [shown] = refusal && line.outcome === 'failed' ? await page.probe([refusal.reading]) : [];
  if (shown && 'rendered' in shown && shown.rendered) return [];
  const targets = all
    .filter(({ step }) => step === line.index)
    .map((target) => ({ ...target, arrival: target.earlier.length }));
  return (await checkTargets({ ...page, runs: [run] }, targets, index))
    .filter(({ verdict }) => isProblem(verdict))
    .filter(({ broken }, at, found) => !broken || found.findIndex((one) => one.broken === broken) === at)
    .slice(0, MOST_FINDINGS);
}
