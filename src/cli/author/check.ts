/** The page check for the command line, with a guess at each broken component's new selector. */
import { checkLayer, type Finding } from '../../authoring/check/check';
import { checkRun } from '../../authoring/check/check-run';
import { isProblem, type PastRun, type Verdict } from '../../authoring/check/judge';
import { repairRequest } from '../../authoring/layer';
import type { Lost } from '../../authoring/page/likeliest';
import type { SelectorChoice } from '../../authoring/types';
import type { Compilation, Position } from '../../compiler/types';
import { allSteps } from '../../ir/steps';
import type { IR } from '../../ir/types';
import { pick } from '../project/outline';
import type { Workbench } from './workbench';

export interface PageFinding {
  tool: string;
  /** "step 2, click". */
  place: string;
  /** For a step, its position in `allSteps`. */
  step?: number;
  query: string;
  verdict: Verdict;
  isProblem: boolean;
  detail: string;
  position?: Position;
  /** The component that matches nothing. Both selectors are relative to its parent. */
  broken?: { name: string; selector: string; position: Position; suggestion?: SelectorChoice };
}

export interface PageReport {
  url: string;
  toolCount: number;
  findings: PageFinding[];
}

function lostIn(finding: Finding, compilation: Compilation, { tools }: IR): Lost {
  const { broken, components, tool, step, use } = finding;
  const request = repairRequest(compilation, broken!);
  const [parent] = request.parentLocators;
  const own = broken!.locators.filter((one) => !parent || one.startsWith(`${parent} `));
  const isTarget = use === 'action' && components?.at(-1) === broken;
  return {
    ...request,
    name: broken!.name,
    selector: own.map((one) => one.slice(parent?.length).trim()).join(', '),
    op: isTarget ? allSteps(tools.find(({ name }) => name === tool)!)[step!]?.op : undefined,
  };
}

async function withRepairs({ page, source, ir }: Workbench, findings: Finding[]): Promise<PageFinding[]> {
  const firsts = findings.filter(
    ({ broken }, at) => broken && findings.findIndex((one) => one.broken === broken) === at,
  );
  const lost = firsts.map((finding) => lostIn(finding, source!.compilation, ir));
  const suggestions = lost.length ? await page.likeliest(lost) : [];
  const repairs = new Map(
    firsts.map(({ broken }, at) => {
      const { name, selector } = lost[at]!;
      return [
        broken,
        { name, selector, position: broken!.position, suggestion: suggestions[at] ?? undefined },
      ];
    }),
  );
  return findings.map(({ tool, place, step, reading, verdict, detail, position, broken }) => ({
    ...{ tool, place, step, query: reading.text, verdict, isProblem: isProblem(verdict), detail, position },
    broken: repairs.get(broken),
  }));
}

export async function checkPage(bench: Workbench, tool?: string): Promise<PageReport> {
  const { page, source, session, isAttached } = bench;
  const ir = tool === undefined ? bench.ir : { ...bench.ir, tools: pick('tool', bench.ir.tools, [tool]) };
  const url = await page.settle();
  const runs = isAttached ? [] : await session.pastRuns!();
  const checked = { address: new URL(url), runs, probe: page.probe, count: page.count };
  const { toolCount, findings } = await checkLayer(checked, ir, source?.compilation.index());

  return { url, toolCount, findings: await withRepairs(bench, findings) };
}

/** Why a run that has just ended may have gone wrong. */
export async function checkEndedRun(bench: Workbench, run: PastRun): Promise<PageFinding[]> {
  const { page, source, ir } = bench;
  const checked = { runs: [], probe: page.probe, count: page.count };
  const [tool] = pick('tool', ir.tools, [run.tool]);
  return withRepairs(bench, await checkRun(checked, tool!, run, source?.compilation.index()));
}
