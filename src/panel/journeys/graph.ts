import type { Journey, LayerInfo } from '../../compiler/types';
import type { IR } from '../../ir/types';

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

/** An IR does not hold its journeys, so they are traced from each tool that nothing leads to. */
function traceJourneys(ir: IR): Journey[] {
  const { links } = guidanceGraph(ir);
  const onward = new Map(ir.tools.map(({ name, guidance }) => [name, guidance]));
  const leading = [...new Set(links.map(({ from }) => from))];
  const led = new Set(links.map(({ to }) => to));
  const starts = leading.filter((name) => !led.has(name));
  return (starts.length ? starts : leading.slice(0, 1)).map((start) => {
    const steps = new Map<string, Stop>();
    for (let step: Stop | undefined = { tool: start }; step;) {
      steps.set(step.tool, step);
      step = onward.get(step.tool)?.find(({ tool }) => onward.has(tool) && !steps.has(tool));
    }
    return { name: `from ${start}`, steps: [...steps.values()] };
  });
}

export function journeysOf(ir: IR, info: LayerInfo | undefined): Journey[] {
  const written = info?.journeys.filter(({ steps }) => steps.length > 1) ?? [];
  return written.length ? written : traceJourneys(ir);
}
