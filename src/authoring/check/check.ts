/** The page check: tests every query that the tools start with or meet on a page, without acting. */
import type { ComponentEntry, SourceIndex } from '../../compiler/types';
import type { IR } from '../../ir/types';
import { count } from '../count';
import { isProblem, judge, type Judgement, type PastRun } from './judge';
import { targetsAt } from './pages';
import type { Count, Lookup, Probe, Reading, Refusal } from './probes';
import { Family, type CheckedQuery, targetsOf } from './targets';

export type Finding = CheckedQuery & Judgement;

export interface Report {
  toolCount: number;
  findings: Finding[];
}

export interface CheckedPage {
  address?: URL;
  /** Of the layer as it is now, oldest first. */
  runs: PastRun[];
  probe(readings: Reading[]): Promise<(Probe | Refusal)[]>;
  count(lookups: Lookup[]): Promise<(Count | Refusal)[]>;
}

export async function checkLayer(page: CheckedPage, ir?: IR, index?: SourceIndex): Promise<Report> {
  const { address } = page;
  const targets = (ir?.tools ?? []).flatMap((tool) => {
    const sites = index?.queries.filter((site) => site.tool === tool.name);
    return address ? targetsAt(address, tool, targetsOf(tool, sites), ir!.views) : [];
  });
  const findings = await checkTargets(page, targets, index);
  return { toolCount: new Set(targets.map(({ tool }) => tool)).size, findings };
}

export async function checkTargets(
  page: CheckedPage,
  targets: CheckedQuery[],
  index?: SourceIndex,
): Promise<Finding[]> {
  const probes = await page.probe(targets.map(({ reading }) => reading));

  const family = new Family(index?.components ?? []);
  const suspects = targets.map(({ components = [], reading }, i): ComponentEntry[] => {
    const probe = probes[i]!;
    if ('invalid' in probe || !probe.matches) return components.flatMap((one) => family.lineage(one));
    const read = probe.emptyFields.map((name) => reading.fields[name]!);
    return components.flatMap((owner) => {
      const compared = owner.properties.filter(({ name }) => probe.emptyPredicates.includes(name));
      const extractors = [
        ...compared.map(({ extractor }) => extractor),
        ...(owner === components.at(-1) ? read : []),
      ];
      return extractors.flatMap((extractor) => (extractor && family.readFrom(owner, extractor)) ?? []);
    });
  });
  const components = [...new Set(suspects.flat())];
  const lookups = components.map(({ locators }): Lookup => ({ query: { parts: [{ locators }] } }));
  const counts = await page.count(lookups);
  const absent = new Set(components.filter((_, i) => 'invalid' in counts[i]! || !counts[i]!.matches));

  const lastRuns = new Map(page.runs.map((run) => [run.tool, run]));
  return targets.map((target, i) => ({
    ...target,
    ...judge(target, {
      probe: probes[i]!,
      absent: suspects[i]!.find((component) => absent.has(component)),
      lastRun: lastRuns.get(target.tool),
    }),
  }));
}

export function summarize({
  toolCount,
  findings,
}: {
  toolCount: number;
  findings: Pick<Finding, 'verdict'>[];
}): string {
  if (!toolCount) return 'No tool of this layer looks for anything on this page.';
  const problems = findings.filter(({ verdict }) => isProblem(verdict));
  const scope = `${count(findings.length, 'query', 'queries')} of ${count(toolCount, 'tool')}`;
  return `${problems.length ? count(problems.length, 'problem') : 'No problems'} in ${scope}.`;
}
