/** What `outline` and `explain` say about a layer. */
import type { Journey, LayerInfo } from '../../compiler/types';
import type { IR, Tool } from '../../ir/types';
import { firstSentence } from './sentence';

interface ToolSummary {
  name: string;
  summary: string;
  view?: string;
  route?: string;
}

export interface ToolDetail extends ToolSummary {
  description?: string;
  mode: Tool['mode'];
  params: { name: string; type: string; required: boolean; description?: string; values?: string[] }[];
  returns?: { kind: 'value' | 'list'; key: 'value' | 'items'; fields?: string[]; description?: string };
}

export interface Outline<Entry = ToolSummary> {
  name: string;
  totals: { tools: number; journeys: number; views: number };
  journeys: { name: string; description?: string; steps: string[] }[];
  views: { name: string; route: string; tools: number }[];
  tools: Entry[];
}

export interface Selection {
  journeys: string[];
  views: string[];
  tools: string[];
}

const summarise = ({ name, description, ensureView }: Tool): ToolSummary => ({
  name,
  summary: firstSentence(description),
  ...ensureView,
});

function detail(tool: Tool): ToolDetail {
  const { description, mode, inputSchema, returns } = tool;
  const params = Object.entries(inputSchema.properties).map(([name, param]) => ({
    name,
    type: param.enum ? 'enum' : param.type,
    required: inputSchema.required?.includes(name) ?? false,
    description: param.description,
    values: param.enum,
  }));
  return {
    ...summarise(tool),
    description,
    mode,
    params,
    returns: returns?.query && {
      kind: returns.kind,
      key: returns.kind === 'list' ? 'items' : 'value',
      fields: returns.fields && Object.keys(returns.fields).sort(),
      description: returns.description,
    },
  };
}

function assemble<Entry extends ToolSummary>(
  name: string,
  journeys: Journey[],
  views: IR['views'],
  tools: Entry[],
): Outline<Entry> {
  const counts = new Map<string | undefined, number>();
  for (const { view } of tools) counts.set(view, (counts.get(view) ?? 0) + 1);
  return {
    name,
    totals: { tools: tools.length, journeys: journeys.length, views: views.length },
    journeys: journeys.map((journey) => ({ ...journey, steps: journey.steps.map(({ tool }) => tool) })),
    views: views.map((view) => ({ name: view.name, route: view.route, tools: counts.get(view.name) ?? 0 })),
    tools,
  };
}

export function outlineOf(ir: IR, info: LayerInfo): Outline {
  return assemble(ir.name, info.journeys, ir.views, ir.tools.map(summarise));
}

function pick<Item extends { name: string }>(kind: string, items: Item[], names: string[]): Item[] {
  return [...new Set(names)].map((name) => {
    const item = items.find((candidate) => candidate.name === name);
    if (item) return item;
    const available = items.map((candidate) => candidate.name).join(', ') || '(none)';
    throw new Error(`unknown ${kind} "${name}". Available: ${available}`);
  });
}

/** The tools of the journeys, then those of the views, then the named ones. */
export function explanationOf(ir: IR, info: LayerInfo, selection: Selection): Outline<ToolDetail> {
  const journeys = pick('journey', info.journeys, selection.journeys);
  const toolsOn = (view: string): string[] =>
    ir.tools.filter(({ ensureView }) => ensureView?.view === view).map(({ name }) => name);
  const tools = pick('tool', ir.tools, [
    ...journeys.flatMap(({ steps }) => steps.map(({ tool }) => tool)),
    ...pick('view', ir.views, selection.views).flatMap(({ name }) => toolsOn(name)),
    ...selection.tools,
  ]);
  if (!tools.length) throw new Error('no tool is selected');
  const used = new Set(tools.map(({ ensureView }) => ensureView?.view));
  const views = ir.views.filter(({ name }) => used.has(name));
  return assemble(ir.name, journeys, views, tools.map(detail));
}
