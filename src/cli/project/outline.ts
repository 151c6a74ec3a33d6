/** What `outline` and `explain` say about a layer. */
import type { Journey, LayerInfo } from '../../compiler/types';
import { singleOf } from '../../ir/params';
import { returnsSomething } from '../../ir/steps';
import type { Envelope, IR, Param, Return, Tool } from '../../ir/types';
import { firstSentence } from './sentence';

interface ToolSummary {
  name: string;
  summary: string;
  view?: string;
  route?: string;
}

interface ParamDetail extends Pick<Param, 'default' | 'description'> {
  name: string;
  type: string;
  list?: boolean;
  required: boolean;
  values?: string[];
}

export interface ToolDetail extends ToolSummary, Pick<Tool, 'description' | 'mode' | 'effect' | 'input'> {
  params: ParamDetail[];
  returns?: { kind: Return['kind']; key: keyof Envelope; fields?: string[]; description?: string };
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

const RESULT_KEYS = { value: 'value', list: 'items', object: 'data', download: 'data' } as const;

function paramDetail(tool: Tool, name: string, param: Param): ParamDetail {
  const { type, enum: values } = singleOf(param);
  const named = type === 'object' ? 'file' : tool.paths?.includes(name) ? 'path' : type;
  return {
    name,
    type: values ? 'enum' : named,
    list: param.items && true,
    required: tool.inputSchema.required?.includes(name) ?? false,
    default: param.default,
    description: param.description,
    values,
  };
}

const resultDetail = ({ kind, fields, description }: Return): ToolDetail['returns'] => ({
  kind,
  key: RESULT_KEYS[kind],
  fields: fields && Object.keys(fields).sort(),
  description,
});

function detail(tool: Tool): ToolDetail {
  const { description, mode, effect, input, inputSchema, returns } = tool;
  return {
    ...summarise(tool),
    ...{ description, mode, effect, input },
    params: Object.entries(inputSchema.properties).map(([name, param]) => paramDetail(tool, name, param)),
    returns: returnsSomething(tool) ? resultDetail(returns!) : undefined,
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

export function pick<Item extends { name: string }>(kind: string, items: Item[], names: string[]): Item[] {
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
