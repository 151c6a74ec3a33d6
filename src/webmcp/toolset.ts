import type { Call } from '../engine/call';
import type { Run } from '../engine/run';
import { Runner, type RunnerHost } from '../engine/runner';
import type { Envelope } from '../ir/types';
import { RESULT_TOOL, RESULT_TTL_MS } from '../ir/vocabulary';
import type { ToolInfo } from './model-context';
import { describeTool, offerAt, type LayerTool, type Offer, type Site } from './offer';
import { Registry } from './registry';
import type { Surface, SurfaceListener } from './surface';

const RESULT_TOOL_INFO: ToolInfo = {
  name: RESULT_TOOL,
  description: 'Get the result of the call that answered `pending: true` because it loaded this page.',
  inputSchema: { type: 'object', properties: {} },
  annotations: { readOnlyHint: true, untrustedContentHint: true },
};

export type CallSettings = Partial<
  Pick<Call, 'id' | 'caller' | 'via' | 'offView' | 'timeoutMs' | 'stepThrough'>
>;

export interface ToolsetOptions {
  host: RunnerHost;
  /** Awaited before a call through `modelContext` begins. */
  prepare?(): Promise<unknown>;
  createSurface(listener: SurfaceListener): Surface;
  signal: AbortSignal;
  /** The settings for a call that arrives through `modelContext`, if it is known not to be an agent's. */
  identify?(name: string, args: unknown): CallSettings | undefined;
  /** The tools on the page, ours or its own, may have changed. */
  onChange?(): void;
  onCollected?(): void;
}

// `crypto.randomUUID` is missing on plain http.
const newRunId = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2);

/** Keeps the right tools on `document.modelContext`, and answers their calls. */
export class Toolset {
  readonly surface: Surface;
  readonly registry: Registry;
  readonly runner: Runner;
  #site: Site = { layers: [] };
  #offer: Offer = { offered: new Map(), absent: [] };
  #result?: Promise<Envelope>;

  constructor(private readonly options: ToolsetOptions) {
    const { host, createSurface, signal, onChange } = options;
    this.surface = createSurface({
      execute: (name, args, abort) => this.#execute(name, args, abort),
      claimed: (name) => this.registry.yieldTo(name),
      replaced: () => this.registry.reset(),
      changed: () => {
        void this.registry.retryClashes();
        onChange?.();
      },
    });
    this.registry = new Registry(this.surface);
    this.runner = new Runner(
      host,
      { routeChanged: () => this.refresh(), owes: (answer) => this.offerResult(answer) },
      signal,
    );
    signal.addEventListener('abort', () => this.setSite({ layers: [], paused: true }));
  }

  /** What is offered here and what is not, refusals by the browser or the page included. */
  get offer(): Offer {
    const offered = new Map(this.#offer.offered);
    const absent = [...this.#offer.absent];
    for (const [name, refusal] of this.registry.refused) {
      if (offered.has(name)) absent.push({ ...offered.get(name)!, ...refusal });
      offered.delete(name);
    }
    return { offered, absent };
  }

  setSite(site: Site): void {
    this.#site = site;
    this.refresh();
  }

  refresh(): void {
    const { pathname, search, hash } = location;
    this.#offer = offerAt(this.#site, { pathname, search, hash });
    const wanted = new Map(Array.from(this.#offer.offered, ([name, { tool }]) => [name, describeTool(tool)]));
    if (this.#result && !this.#site.paused) wanted.set(RESULT_TOOL, RESULT_TOOL_INFO);
    this.registry.want(wanted);
    this.options.onChange?.();
  }

  /** Offers a run's result, in place of any other, until it is collected or has waited too long. */
  offerResult(answer: Promise<Envelope> | undefined, ttlMs = RESULT_TTL_MS): void {
    this.#result = answer;
    void answer?.then(() => setTimeout(() => this.#result === answer && this.offerResult(undefined), ttlMs));
    this.refresh();
  }

  start({ layerId, ir, tool }: LayerTool, args: unknown, settings?: CallSettings, signal?: AbortSignal): Run {
    const corpus = { views: ir.views, privacy: ir.privacy };
    const run = this.runner.start({
      id: newRunId(),
      caller: 'agent',
      via: 'webmcp',
      ...settings,
      layerId,
      tool,
      corpus,
      args,
    });
    const cancel = (): void => run.cancel('cancelled by the caller');
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    return run;
  }

  #execute(name: string, args: unknown, signal?: AbortSignal): Promise<Envelope> {
    const answer = (): Promise<Envelope> =>
      name === RESULT_TOOL ? this.collect() : this.#run(name, args, signal);
    return this.surface.kind() === 'page-polyfill' ? this.registry.keepDuring(name, answer) : answer();
  }

  async #run(name: string, args: unknown, signal?: AbortSignal): Promise<Envelope> {
    const settings = this.options.identify?.(name, args);
    try {
      await this.options.prepare?.();
    } catch (error) {
      return { ok: false, message: `Sightkick could not start the call: ${(error as Error).message}` };
    }
    const offered = this.registry.holds(name) ? this.#offer.offered.get(name) : undefined;
    if (!offered) return { ok: false, message: `${String(name)} is not offered on this page` };
    return this.start(offered, args, settings, signal).answer;
  }

  async collect(): Promise<Envelope> {
    const answer = this.#result;
    if (!answer) return { ok: false, message: 'there is no result to collect' };
    const envelope = await answer;
    if (!envelope.pending) this.options.onCollected?.();
    if (this.#result === answer) this.offerResult(undefined);
    return envelope;
  }
}
