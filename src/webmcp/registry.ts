import type { ToolInfo } from './model-context';
import type { Surface } from './surface';

export interface Refusal {
  reason: 'clash' | 'policy';
  detail: string;
}

const PAGE_OWNS: Refusal = { reason: 'clash', detail: 'The page has a tool of its own with this name.' };

const isSame = (a: ToolInfo, b: ToolInfo): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Keeps a set of tools registered, touching only those that change. */
export class Registry {
  readonly refused = new Map<string, Refusal>();
  readonly #held = new Map<string, { tool: ToolInfo }>();
  readonly #registering = new Set<Promise<void>>();
  readonly #running = new Map<string, number>();
  #wanted = new Map<string, ToolInfo>();

  constructor(private readonly surface: Surface) {}

  holds(name: string): boolean {
    return this.#held.has(name);
  }

  /** Resolves once every registration under way has been accepted or refused. */
  async settled(): Promise<void> {
    while (this.#registering.size) await Promise.all(this.#registering);
  }

  want(tools: Map<string, ToolInfo>): void {
    this.#wanted = tools;
    // Asking is what notices a `modelContext` that has been replaced.
    this.surface.kind();
    this.#sync();
  }

  #sync(): void {
    for (const [name, held] of this.#held) {
      const wanted = this.#wanted.get(name);
      if (wanted && isSame(held.tool, wanted)) held.tool = wanted;
      else if (!this.#running.has(name)) this.#drop(name);
    }
    for (const name of this.refused.keys()) if (!this.#wanted.has(name)) this.refused.delete(name);
    for (const [name, tool] of this.#wanted)
      if (!this.#held.has(name) && !this.refused.has(name)) this.#add(tool);
  }

  #drop(name: string): void {
    this.#held.delete(name);
    this.surface.unregister(name);
  }

  #add(tool: ToolInfo): void {
    const entry = { tool };
    this.#held.set(tool.name, entry);
    const registering = this.surface
      .register(tool)
      .catch(({ name, message }: Error) => {
        if (this.#held.get(tool.name) !== entry) return;
        this.#held.delete(tool.name);
        const isClash = name === 'InvalidStateError' || /already|duplicate/i.test(message);
        this.refused.set(
          tool.name,
          isClash ? PAGE_OWNS : { reason: 'policy', detail: `The site does not allow tools: ${message}` },
        );
      })
      .finally(() => this.#registering.delete(registering));
    this.#registering.add(registering);
  }

  /** Keeps a tool registered until its call has settled, for polyfills that fail the call otherwise. */
  keepDuring<Result>(name: string, call: () => Promise<Result>): Promise<Result> {
    this.#running.set(name, (this.#running.get(name) ?? 0) + 1);
    const release = (): void => {
      const count = this.#running.get(name)! - 1;
      if (count) this.#running.set(name, count);
      else this.#running.delete(name);
      this.#sync();
    };
    return call().finally(() => setTimeout(release));
  }

  yieldTo(name: string): void {
    if (!this.#held.has(name)) return;
    this.#drop(name);
    this.refused.set(name, PAGE_OWNS);
  }

  /** Takes back the names that the page has let go of. */
  async retryClashes(): Promise<void> {
    const clashes = [...this.refused.keys()].filter((name) => this.refused.get(name) === PAGE_OWNS);
    if (!clashes.length) return;
    const taken = new Set((await this.surface.list().catch(() => [])).map(({ name }) => name));
    for (const name of clashes) if (!taken.has(name)) this.refused.delete(name);
    this.#sync();
  }

  /** Starts again on a surface that has none of our tools. */
  reset(): void {
    this.#held.clear();
    this.refused.clear();
    this.#sync();
  }
}
