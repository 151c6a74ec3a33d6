import { callOf, type CallSettings } from '../engine/run/call';
import { failure } from '../engine/run/envelope';
import type { Run } from '../engine/run/run';
import { createRunner, type Runner, type RunnerHost } from '../engine/run/runner';
import { maskUrlSecrets } from '../ir/secrets';
import { effectOf } from '../ir/steps';
import type { Envelope, IR } from '../ir/types';
import { RESULT_TOOL } from '../ir/vocabulary';
import { describeTool, type ToolInfo } from './model-context';
import { offerAt, type Absence, type LayerTool, type Offer, type Site } from './offer';
import { delayAgentsUntil } from './readiness';
import { createRegistry, type Registry } from './registry';
import { createResultTool, ticketOf } from './result-tool';
import type { Surface, SurfaceListener } from './surface';

const PAGE_OWNS: Absence = { reason: 'clash', detail: 'The page has a tool of its own with this name.' };

export interface ToolsetOptions {
  host: Pick<RunnerHost, 'createRun' | 'isStillLeaving'>;
  /** Awaited before a call through `modelContext` begins. */
  prepare(): Promise<unknown>;
  createSurface(listener: SurfaceListener): Surface;
  signal: AbortSignal;
  /** The settings for a call that arrives through `modelContext`, if it is known not to be an agent's. */
  identify(name: string, args: unknown): CallSettings | undefined;
  /** Asks the user about an agent's call of a destructive tool. Resolves to the refusal, if there is one. */
  approve(entry: LayerTool, args: unknown, signal?: AbortSignal): Promise<string | undefined>;
  /** The tools on the page, ours or its own, may have changed. */
  onChange(): void;
  onCollected(ticket: string): void;
}

/** Keeps the tools of a site's layers on `document.modelContext`, beside the page's own, and answers their calls. */
export class Toolset {
  readonly surface: Surface;
  readonly registry: Registry = createRegistry((tool, signal) => this.#register(tool, signal));
  readonly result = createResultTool(() => this.#refresh());
  readonly runner: Runner;
  /** The names that the browser or the page keeps from us. */
  readonly #refused = new Map<string, Absence>();
  #onSiteSet?: (registered: Promise<unknown>) => void;
  #site: Site = { layers: [] };
  #offer: Offer = { offered: new Map(), absent: [] };

  constructor(private readonly options: ToolsetOptions) {
    const { host, createSurface, signal, onChange } = options;
    const surface = createSurface({
      execute: (name, args, abort) => this.#execute(name, args, abort),
      claimed: (name) => this.#offer.offered.has(name) && this.#giveUp(name, PAGE_OWNS),
      replaced: () => {
        this.#refused.clear();
        this.registry.reset();
        this.#want();
      },
      changed: () => {
        void this.#retryClashes();
        onChange();
      },
    });
    this.surface = {
      kind: () => surface.kind(),
      register: (...args) => surface.register(...args),
      call: (...args) => surface.call(...args),
      list: async () => this.#corrected(await surface.list()),
    };
    this.runner = createRunner(
      { ...host, routeChanged: () => this.#refresh(), owes: this.result.offer },
      signal,
    );
    delayAgentsUntil(new Promise((resolve) => (this.#onSiteSet = resolve)));
    signal.addEventListener('abort', () => {
      for (const run of this.runner.runs()) run.cancel('cancelled, because Sightkick was reloaded');
      this.setSite({ layers: [], paused: true });
    });
  }

  /** What is offered here and what is not, refusals by the browser or the page included. */
  get offer(): Offer {
    const offered = new Map(this.#offer.offered);
    const absent = [...this.#offer.absent];
    for (const [name, refusal] of this.#refused) {
      if (offered.has(name)) absent.push({ ...offered.get(name)!, ...refusal });
      offered.delete(name);
    }
    return { offered, absent };
  }

  /** A browser drops the parts of our tools that it does not know, and lists those that are on their way out. */
  #corrected(listed: ToolInfo[]): ToolInfo[] {
    const { offered } = this.offer;
    return listed.flatMap((entry) => {
      if (entry.frame) return [entry];
      const ours = offered.get(entry.name);
      return ours ? [describeTool(ours.tool)] : this.registry.lingers(entry.name) ? [] : [entry];
    });
  }

  setSite(site: Site): void {
    this.#site = site;
    this.#refresh();
    this.#onSiteSet?.(this.registry.settled());
  }

  #refresh(): void {
    const { pathname, search, hash } = location;
    this.#offer = offerAt(this.#site, { pathname, search, hash });
    for (const name of this.#refused.keys()) if (!this.#offer.offered.has(name)) this.#refused.delete(name);
    // Asking is what notices a `modelContext` that has been replaced.
    this.surface.kind();
    this.#want();
    this.options.onChange();
  }

  #want(): void {
    const tools = Array.from(this.#offer.offered.values(), ({ tool }) => describeTool(tool));
    if (!this.#site.paused) tools.push(...this.result.toRegister());
    this.registry.want(tools.filter(({ name }) => !this.#refused.has(name)));
  }

  #register(tool: ToolInfo, signal: AbortSignal): Promise<void> {
    return this.surface.register(tool, signal).catch(({ name, message }: Error) => {
      if (signal.aborted) return;
      const isClash = name === 'InvalidStateError' || /already|duplicate/i.test(message);
      const refusal: Absence = { reason: 'policy', detail: `The site does not allow tools: ${message}` };
      this.#giveUp(tool.name, isClash ? PAGE_OWNS : refusal);
    });
  }

  #giveUp(name: string, why: Absence): void {
    this.#refused.set(name, why);
    this.registry.drop(name);
    this.#want();
  }

  /** Takes back the names that the page has let go of. */
  async #retryClashes(): Promise<void> {
    const clashes = [...this.#refused.keys()].filter((name) => this.#refused.get(name) === PAGE_OWNS);
    if (!clashes.length) return;
    const taken = new Set((await this.surface.list().catch(() => [])).map(({ name }) => name));
    for (const name of clashes) if (!taken.has(name)) this.#refused.delete(name);
    this.#want();
  }

  /** A tool of a layer that is not stored. Throws if it would not be offered here if it were. */
  admit(ir: IR, name: string): LayerTool {
    const { offered, absent } = offerAt({ ...this.#site, layers: [{ id: '', ir }] }, location);
    const entry = offered.get(name);
    if (entry) return entry;
    throw new Error(
      `${name} is not offered on this page. ${absent.find(({ tool }) => tool.name === name)?.detail ?? ''}`,
    );
  }

  start({ layerId, ir, tool }: LayerTool, args: unknown, settings?: CallSettings, signal?: AbortSignal): Run {
    return this.runner.start(callOf(ir, tool, args, { ...settings, layerId }), signal);
  }

  #execute(name: string, args: unknown, signal?: AbortSignal): Promise<Envelope> {
    const answer = (): Promise<Envelope> =>
      name === RESULT_TOOL ? this.#collect(ticketOf(args)) : this.#run(name, args, signal);
    return this.surface.kind() === 'polyfill' ? answer() : this.registry.keepDuring(name, answer);
  }

  async #run(name: string, args: unknown, signal?: AbortSignal): Promise<Envelope> {
    const settings = this.options.identify(name, args);
    try {
      await this.options.prepare();
    } catch (error) {
      return failure(
        `Sightkick could not start the call: ${(error as Error).message}`,
        maskUrlSecrets(location.href),
      );
    }
    const current = (): LayerTool | undefined =>
      this.#refused.has(name) ? undefined : this.#offer.offered.get(name);
    const offered = current();
    const mustAsk = offered && !settings && effectOf(offered.tool) === 'destructive';
    const refusal = mustAsk ? await this.options.approve(offered, args, signal) : undefined;
    // The tool may have been turned off while the user was being asked.
    if (refusal || !offered || current()?.layerId !== offered.layerId)
      return failure(refusal ?? `${String(name)} is not offered on this page`, maskUrlSecrets(location.href));
    return this.start(offered, args, settings, signal).answer;
  }

  async #collect(ticket: string): Promise<Envelope> {
    const hasResult = this.result.toRegister().length > 0;
    const envelope = await this.result.collect(ticket);
    if (hasResult && !envelope.pending) this.options.onCollected(ticket);
    return envelope;
  }
}
