import { callOf, NEEDS_REAL_INPUT, type CallSettings } from '../../engine/run/call';
import { reachesOutside } from '../../engine/run/outside';
import type { LayerTool } from '../../webmcp/offer';
import { forbidsTools, POLICY_REFUSAL } from '../../webmcp/policy';
import type { Toolset } from '../../webmcp/toolset';
import type { RunRequest } from '../messages';
import { toEnvelope } from './foreign-result';
import { runForeignTool } from './foreign-run';

interface Expected {
  name: string;
  args: string;
  settings: CallSettings;
  arrived(): void;
}

/** Starts the runs that the panel and the command line ask for. */
export class RequestedRuns {
  readonly #expected = new Set<Expected>();
  readonly #foreign = new Map<string, AbortController>();

  /**
   * Recognises our own call when it comes back out of `modelContext`. A page that makes the same call at
   * the same moment gains only a label in the history: real input never takes this way.
   */
  identify(name: string, args: unknown): CallSettings | undefined {
    for (const expected of this.#expected) {
      if (expected.name !== name || expected.args !== canonical(args)) continue;
      expected.arrived();
      return expected.settings;
    }
    return undefined;
  }

  async start(toolset: Toolset, request: RunRequest): Promise<void> {
    const {
      runId: id,
      tool: name,
      layerId,
      args,
      caller,
      via,
      timeoutMs,
      stepThrough,
      secrets,
      draft,
      view,
    } = request;
    if (forbidsTools())
      throw new Error(
        `${name} is not offered on this page. The site does not allow tools: ${POLICY_REFUSAL}`,
      );
    const settings = { id, caller, timeoutMs, stepThrough, secrets };
    if (view)
      return void toolset.runner.start(
        callOf(undefined, undefined, {}, { ...settings, view, offView: 'go' }),
      );
    const { offered, absent } = toolset.offer;
    const isWanted = (entry?: LayerTool): boolean =>
      entry?.tool.name === name && !request.frame && (!layerId || entry.layerId === layerId);
    const here = [offered.get(name)].find(isWanted);
    const elsewhere = absent.find(isWanted);
    const mayBePages = !layerId || (request.orPagesOwn && !elsewhere);
    const drafted = draft && { ...toolset.admit(draft, name), layerId: layerId ?? '' };
    // Without real input, the browser blocks a pop-up, and holds back a site's second download.
    const needsRealInput =
      (drafted ?? here ?? elsewhere)?.tool.input === 'real' || reachesOutside((drafted ?? here)?.tool);
    if (via !== 'real' && needsRealInput) throw new Error(NEEDS_REAL_INPUT);
    if (drafted)
      return void toolset.start(drafted, args, { ...settings, ...(via === 'real' && { input: 'real' }) });

    if (via === 'real') {
      const entry =
        here ?? (elsewhere?.reason === 'route' || elsewhere?.reason === 'clash' ? elsewhere : undefined);
      if (entry) return void toolset.start(entry, args, { ...settings, input: 'real', offView: 'go' });
    } else if (here) {
      return this.#callThroughSurface(toolset, request, settings);
    } else if (mayBePages && (await toolset.surface.list()).some((tool) => tool.name === name)) {
      const abort = new AbortController();
      this.#foreign.set(id, abort);
      return void runForeignTool(toolset.surface, request, abort.signal).finally(() =>
        this.#foreign.delete(id),
      );
    }
    if (elsewhere) throw new Error(`${name} is not offered on this page. ${elsewhere.detail}`);
    throw new Error(
      `unknown tool "${name}" (${via === 'real' ? 'layers offer' : 'offered here'}: ${[...offered.keys()].join(', ') || 'none'})`,
    );
  }

  #callThroughSurface(
    toolset: Toolset,
    { tool: name, args }: RunRequest,
    settings: CallSettings,
  ): Promise<void> {
    return new Promise((resolve, reject) => {
      const expected = {
        name,
        args: canonical(args),
        settings,
        arrived: () => this.#expected.delete(expected) && resolve(),
      };
      this.#expected.add(expected);
      toolset.surface
        .call(name, args)
        .then((result) => {
          if (this.#expected.has(expected))
            throw new Error(toEnvelope(result).message ?? `the page answered for ${name}`);
        })
        .catch(reject)
        .finally(() => this.#expected.delete(expected));
    });
  }

  cancelForeign(runId: string): void {
    this.#foreign.get(runId)?.abort();
  }
}

/** The browser may reorder keys on the way. */
const canonical = (args: unknown): string => JSON.stringify(Object.entries(Object(args) as object).sort());
