import type { Journey, LayerInfo } from '../../compiler/types';
import { literalPath } from '../../ir/route';
import type { IR, Tool } from '../../ir/types';

type Stop = Journey['steps'][number];

export interface Link {
  from: string;
  to: string;
  reason?: string;
}

export interface Graph {
  nodes: { name: string; view?: string }[];
  links: Link[];
}

/** The layer's guidance, or only that along one journey. A tool with no link is left out. */
export function guidanceGraph({ tools }: IR, journey?: Journey): Graph {
  const views = new Map(tools.map(({ name, ensureView }) => [name, ensureView?.view]));
  const all = journey
    ? journey.steps
        .slice(1)
        .map(({ tool, reason }, i) => ({ from: journey.steps[i]!.tool, to: tool, reason }))
    : tools.flatMap(({ name, guidance = [] }) =>
        guidance.map(({ tool, reason }) => ({ from: name, to: tool, reason })),
      );
  const distinct = new Map(all.map((link) => [`${link.from} ${link.to}`, link]));
  const links = [...distinct.values()].filter(({ from, to }) => views.has(from) && views.has(to));
  const names = new Set(links.flatMap(({ from, to }) => [from, to]));
  return { nodes: [...names].map((name) => ({ name, view: views.get(name) })), links };
}

/** How many parts a tool's route has. One with a param comes last, since only another tool leads to it. */
function depthOf({ ensureView }: Tool): number {
  const path = ensureView ? literalPath(ensureView.route) : '';
  return path === undefined ? Number.MAX_SAFE_INTEGER : path.split('/').filter(Boolean).length;
}

/** The tools that nothing leads to and, for each circle that nothing leads into, the one nearest the front page. */
function startsOf(ir: IR): string[] {
  const { links } = guidanceGraph(ir);
  const onward = new Map<string, string[]>();
  for (const { from, to } of links) onward.set(from, [...(onward.get(from) ?? []), to]);
  const led = new Set(links.map(({ to }) => to));
  const candidates = ir.tools
    .filter(({ name }) => onward.has(name))
    .sort((a, b) => Number(led.has(a.name)) - Number(led.has(b.name)) || depthOf(a) - depthOf(b));
  const starts = new Set<string>();
  const reached = new Set<string>();
  for (const { name } of candidates) {
    if (reached.has(name)) continue;
    const found = new Set([name]);
    for (const tool of found) {
      starts.delete(tool);
      reached.add(tool);
      for (const to of onward.get(tool) ?? []) found.add(to);
    }
    starts.add(name);
  }
  return [...starts];
}

/** An IR does not hold its journeys, so they are traced from its guidance. The longest is the main one. */
function traceJourneys(ir: IR): Journey[] {
  const onward = new Map(ir.tools.map(({ name, guidance }) => [name, guidance]));
  const journeys = startsOf(ir).map((start) => {
    const steps = new Map<string, Stop>();
    for (let step: Stop | undefined = { tool: start }; step;) {
      steps.set(step.tool, step);
      step = onward.get(step.tool)?.find(({ tool }) => onward.has(tool) && !steps.has(tool));
    }
    return { name: `from ${start}`, steps: [...steps.values()] };
  });
  return journeys.sort((a, b) => b.steps.length - a.steps.length);
}

export function journeysOf(ir: IR, info: LayerInfo | undefined): Journey[] {
  const written = info?.journeys.filter(({ steps }) => steps.length > 1) ?? [];
  return written.length ? written : traceJourneys(ir);
}
