import type { Compilation, Diagnostic } from '../../compiler/types';
import type { Layer } from '../../extension/layer';
import type { AbsentTool, TabStatus } from '../../extension/messages';
import { matchesRoute } from '../../ir/route';
import { effectOf } from '../../ir/steps';
import type { Tool } from '../../ir/types';
import { toolKey, type ToolRef } from '../state/tool-ref';

export interface Absence {
  reason: AbsentTool['reason'] | 'compile' | 'disabled' | 'untouchable' | 'lost' | 'withdrawn';
  detail: string;
  diagnostic?: Diagnostic;
}

/** One line of the tool list: a tool of a layer or of the page, offered or not. */
export interface ToolEntry extends ToolRef {
  key: string;
  description?: string;
  schema?: object;
  readOnly?: boolean;
  /** For a layer's tool that compiled. */
  tool?: Tool;
  absence?: Absence;
}

interface Situation {
  status: TabStatus;
  lost?: string;
  layers: Layer[];
  /** The latest compilation of one of the layers, which may be ahead of its stored IR. */
  editing?: { layerId: string; compilation: Compilation };
}

/** What keeps every tool of a layer, or every one of the page's, away. */
function commonAbsence({ status, lost }: Situation, layer?: Layer): Absence | undefined {
  if (lost !== undefined)
    return { reason: 'lost', detail: `The connection to the extension was lost: ${lost}` };
  if (status.connection === 'untouchable' || !status.origin) {
    const detail = `Extensions cannot touch this page. ${status.problem ?? 'Open an http or https page.'}`;
    return { reason: 'untouchable', detail };
  }
  if (layer && !layer.origins.includes(status.origin)) {
    return { reason: 'disabled', detail: `The layer “${layer.name}” is not enabled on ${status.origin}.` };
  }
}

/** The tools that are written in the source but, because of its errors, have never compiled. */
function uncompiled(layer: Layer, compilation: Compilation): ToolEntry[] {
  const errors = compilation.diagnostics.filter(({ severity }) => severity === 'error');
  if (!errors.length) return [];
  const listed = new Set(layer.ir?.tools.map(({ name }) => name));
  return compilation.index().tools.flatMap(({ name, position }, i, tools) => {
    if (listed.has(name)) return [];
    listed.add(name);
    const next = tools[i + 1]?.position;
    const end = next?.file === position.file ? next.line : Infinity;
    const own = errors.find(
      ({ file, line }) => file === position.file && line >= position.line && line < end,
    );
    const diagnostic = own ?? errors[0]!;
    const detail = `${own ? 'It does not compile' : 'An error elsewhere keeps the layer from compiling'}: ${diagnostic.message}`;
    const named = { name, layerId: layer.id };
    return [{ ...named, key: toolKey(named), absence: { reason: 'compile' as const, detail, diagnostic } }];
  });
}

/** The layers' offered tools, then the page's own, then the absent: first those whose route fits. */
export function listTools(situation: Situation): ToolEntry[] {
  const { status, layers, editing } = situation;
  const offered = new Set(status.offered.map(toolKey));
  const absent = new Map(status.absent.map((tool) => [toolKey(tool), tool]));
  const unheard: Absence = { reason: 'lost', detail: 'The page has not connected to the extension.' };

  const ofLayers = layers.flatMap((layer) => {
    const common = commonAbsence(situation, layer);
    const compiled = (layer.ir?.tools ?? []).map((tool): ToolEntry => {
      const { name, description, inputSchema: schema } = tool;
      const key = toolKey({ name, layerId: layer.id });
      const absence = common ?? (offered.has(key) ? undefined : (absent.get(key) ?? unheard));
      return {
        key,
        name,
        description,
        schema,
        readOnly: effectOf(tool) === 'read',
        layerId: layer.id,
        tool,
        absence,
      };
    });
    return editing?.layerId === layer.id
      ? [...compiled, ...uncompiled(layer, editing.compilation)]
      : compiled;
  });
  const ofPage = status.offered
    .filter(({ layerId }) => layerId === undefined)
    .map(({ name, frame, description, inputSchema: schema, annotations }): ToolEntry => {
      const readOnly = annotations?.readOnlyHint;
      return {
        key: toolKey({ name, frame }),
        name,
        frame,
        description,
        schema,
        readOnly,
        absence: commonAbsence(situation),
      };
    });

  const address = URL.parse(status.url);
  const rank = ({ absence, layerId, tool }: ToolEntry): number => {
    if (!absence) return layerId === undefined ? 1 : 0;
    return !tool?.ensureView || (address && matchesRoute(tool.ensureView.route, address)) ? 2 : 3;
  };
  const ranks = Object.groupBy([...ofLayers, ...ofPage], rank);
  return Object.values(ranks).flatMap((entries) => entries ?? []);
}

/** With no layer or frame named, the tool that an agent would get. */
export function findTool(entries: ToolEntry[], wanted: ToolRef): ToolEntry | undefined {
  const { name, layerId, frame } = wanted;
  const exact = entries.find(({ key }) => key === toolKey(wanted));
  return (
    exact ?? (layerId === undefined && !frame ? entries.find((entry) => entry.name === name) : undefined)
  );
}
