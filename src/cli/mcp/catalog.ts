/** The tools that the server lists: those of the layers, wherever the page is, and the page's own. */
import type { Tool as McpTool } from '@modelcontextprotocol/server';
import type { OfferedTool } from '../../extension/messages';
import { outputSchemaOf } from '../../ir/output-schema';
import { effectOf } from '../../ir/steps';
import { Names } from '../../ir/strict-names';
import { paramsOf, type Bindings, type Params } from '../../ir/strict-params';
import type { Suggestion, Tool } from '../../ir/types';
import { RESULT_TOOL } from '../../ir/vocabulary';
import type { PageState, ServedLayer } from '../session/protocol';
import { NO_FILES, withFilesDescribed, type OfferedFiles } from './files';

export const OPEN_TOOL = 'sightkick_open';

/** With none of either, every tool is listed. */
export interface Narrowing {
  journey?: string[];
  view?: string[];
}

export interface LayerEntry {
  /** As the client knows it. */
  name: string;
  layer: ServedLayer;
  tool: Tool;
}

export interface PageEntry {
  name: string;
  layer?: undefined;
  tool: OfferedTool;
}

export type Entry = LayerEntry | PageEntry;

export interface Listing {
  layers: ServedLayer[];
  entries: Entry[];
  layersDigest?: string;
}

function chosenTools({ ir, info }: ServedLayer, { journey = [], view = [] }: Narrowing): Tool[] {
  if (!journey.length && !view.length) return ir.tools;
  const steps = (info?.journeys ?? []).flatMap(({ name, steps }) => (journey.includes(name) ? steps : []));
  // A tool that needs no view works on each of them.
  const isOnView = ({ ensureView }: Tool): boolean =>
    ensureView ? view.includes(ensureView.view) : ir.views.some(({ name }) => view.includes(name));
  return ir.tools.filter((tool) => isOnView(tool) || steps.some((step) => step.tool === tool.name));
}

/** MCP takes a write for destructive unless it is told otherwise, which only the author can do. */
function hintsOf({ layer, tool }: Entry): McpTool['annotations'] {
  if (!layer) {
    const { readOnlyHint, consequentialHint } = tool.annotations ?? {};
    return { readOnlyHint: Boolean(readOnlyHint), ...(consequentialHint && { destructiveHint: true }) };
  }
  if (effectOf(tool) === 'read') return { readOnlyHint: true };
  return { readOnlyHint: false, ...(tool.effect && { destructiveHint: tool.effect === 'destructive' }) };
}

export class Catalog {
  readonly #names: Names;
  #last?: Listing & { digest: string };

  constructor(
    private readonly narrowing: Narrowing,
    private readonly bindings: Bindings,
    readonly files: OfferedFiles = NO_FILES,
    /** The server's other tools. */
    reserved: string[] = [],
  ) {
    this.#names = new Names([OPEN_TOOL, ...reserved]);
  }

  entries(layers: ServedLayer[], offered: OfferedTool[]): Entry[] {
    // A call is followed to its end, so there is never a result to collect. A frame may repeat a name.
    const own = offered.filter(
      ({ name, layerId }, index) =>
        !layerId && name !== RESULT_TOOL && offered.findIndex((tool) => tool.name === name) === index,
    );
    const entries: Omit<Entry, 'name'>[] = [
      ...layers.flatMap((layer) => chosenTools(layer, this.narrowing).map((tool) => ({ layer, tool }))),
      ...own.map((tool) => ({ tool })),
    ];
    const names = this.#names.give(
      entries.map(({ layer, tool: { name } }) => ({
        key: JSON.stringify([layer?.id, name]),
        name,
        owner: layer?.ir.name ?? 'page',
      })),
    );
    return entries.map((entry, index) => ({ ...entry, name: names[index] }) as Entry);
  }

  get last(): Listing | undefined {
    return this.#last;
  }

  /** The layers are large, so they are fetched again only when the page says that something has changed. */
  async at(
    { toolsDigest: digest, layersDigest, offered }: PageState,
    fetch: () => Promise<ServedLayer[]>,
  ): Promise<Listing> {
    if (this.#last && this.#last.digest === digest) return this.#last;
    const layers = await fetch();
    this.#last = { digest, layersDigest, layers, entries: this.entries(layers, offered) };
    return this.#last;
  }

  /** Nothing is bound in a page's own tool: any page could ask for a secret by naming a param after it. */
  paramsOf({ layer, tool }: Entry): Params {
    return layer ? paramsOf(withFilesDescribed(tool, this.files), this.bindings) : paramsOf(tool.inputSchema);
  }

  /** A page's own result comes back inside an envelope, so its `outputSchema` would not hold. */
  definitionOf(entry: Entry): McpTool {
    const { name, layer, tool } = entry;
    const view = layer && tool.ensureView?.view;
    return {
      name,
      description: [tool.description, view && `Needs view ${view}.`].filter(Boolean).join(' ') || name,
      inputSchema: this.paramsOf(entry).inputSchema as McpTool['inputSchema'],
      outputSchema: layer && (outputSchemaOf(tool) as McpTool['outputSchema']),
      annotations: hintsOf(entry),
    };
  }
}

/** A tool's guidance in the client's names, without the tools that it was not given. */
export function guidanceFor(from: Entry, guidance: Suggestion[], entries: Entry[]): Suggestion[] {
  return guidance.flatMap((suggestion) => {
    const named = entries.filter(({ tool }) => tool.name === suggestion.tool);
    const entry = named.find(({ layer }) => layer === from.layer) ?? (from.layer ? undefined : named[0]);
    return entry ? [{ ...suggestion, tool: entry.name }] : [];
  });
}
