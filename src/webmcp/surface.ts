import { bridge, wrap } from '../engine/bridge';
import { modelContext, type ModelContext, type ToolInfo } from './model-context';

export type SurfaceKind = 'native' | 'polyfill' | 'page-polyfill';

export interface SurfaceListener {
  execute(name: string, args: unknown, signal?: AbortSignal): Promise<unknown>;
  /** Somebody's tools came or went. */
  changed(): void;
  /** The page is about to register this name, and must find it free. */
  claimed(name: string): void;
  /** The page put in another `modelContext`, which has none of our tools. */
  replaced(): void;
}

/** Our use of `document.modelContext`, in whichever world it lives. */
export interface Surface {
  kind(): SurfaceKind | undefined;
  register(tool: ToolInfo): Promise<void>;
  unregister(name: string): void;
  list(): Promise<ToolInfo[]>;
  call(name: string, args: unknown, signal?: AbortSignal): Promise<unknown>;
}

export const claims = bridge<{ claimed(name: string): void }>();

/** Runs in the page's world. Without it, a page that registers after us would be refused its own name. */
export function announceClaims(context: ModelContext, isOurs: () => boolean): void {
  wrap(context, 'registerTool', (proceed, [tool]) => {
    if (!isOurs()) claims.send('claimed', String((tool as ToolInfo | undefined)?.name));
    return proceed();
  });
}

export function kindOf(context: ModelContext): SurfaceKind {
  if (context.__sightkickPolyfill) return 'polyfill';
  return String(context.getTools).includes('getTools() { [native code] }') ? 'native' : 'page-polyfill';
}

/** The `modelContext` of this world. */
export class DirectSurface implements Surface {
  #context?: ModelContext;
  #kind?: SurfaceKind;
  #isRegistering = false;
  #isReplaced = false;
  #listed?: Promise<ToolInfo[]>;
  readonly #registered = new Map<string, AbortController>();

  constructor(
    private readonly listener: SurfaceListener,
    private readonly signal?: AbortSignal,
    /** Called with each `modelContext` when it is first seen. */
    private readonly adopt?: typeof announceClaims,
  ) {
    const onClaim = (name: string): void => {
      this.#listed = undefined;
      if (!this.#isRegistering) listener.claimed(name);
    };
    claims.on('claimed', onClaim, signal);
    for (const type of ['DOMContentLoaded', 'load']) addEventListener(type, () => this.refresh(), { signal });
    for (const type of ['pageswap', 'pagehide', 'pageshow']) {
      addEventListener(type, ({ isTrusted }) => isTrusted && (this.#isReplaced = type !== 'pageshow'), {
        signal,
      });
    }
  }

  /** The current `modelContext`, which a page's polyfill may have replaced. */
  refresh(): ModelContext | undefined {
    const previous = this.#context;
    const context = modelContext();
    if (!context || context === previous) return context;
    this.#context = context;
    this.#kind = kindOf(context);
    const onChange = (): void => {
      this.#listed = undefined;
      this.listener.changed();
    };
    context.addEventListener?.('toolchange', onChange, { signal: this.signal });
    this.adopt?.(context, () => this.#isRegistering);
    if (previous) {
      for (const name of this.#registered.keys()) this.unregister(name);
      this.listener.replaced();
    }
    return context;
  }

  kind(): SurfaceKind | undefined {
    this.refresh();
    return this.#kind;
  }

  async register(tool: ToolInfo): Promise<void> {
    const context = this.#context ?? this.refresh()!;
    const registration = new AbortController();
    this.#registered.set(tool.name, registration);
    this.#listed = undefined;
    this.#isRegistering = true;
    try {
      return context.registerTool(
        { ...tool, execute: (args, options) => this.listener.execute(tool.name, args, options?.signal) },
        { signal: registration.signal },
      );
    } finally {
      this.#isRegistering = false;
    }
  }

  unregister(name: string): void {
    this.#registered.get(name)?.abort();
    this.#registered.delete(name);
    this.#listed = undefined;
  }

  /**
   * Chromium 156 crashes, whole, if a document that has just been replaced calls `getTools`. So the native
   * list is asked for only after a change, and never once the next document is committing.
   */
  async #entries(): Promise<ToolInfo[]> {
    const context = this.refresh();
    if (this.#kind !== 'native') this.#listed = undefined;
    // It rejects where the site's policy forbids tools.
    if (!this.#isReplaced) this.#listed ??= context?.getTools().catch(() => []);
    const tools: (ToolInfo & { window?: Window })[] = (await this.#listed) ?? [];
    // A frame's tool may share a name with the page's, which goes first.
    return tools.toSorted((a, b) => Number(b.window === window) - Number(a.window === window));
  }

  async list(): Promise<ToolInfo[]> {
    return (await this.#entries()).map(({ name, description, inputSchema, annotations }) => ({
      name,
      description,
      inputSchema: typeof inputSchema === 'string' ? (JSON.parse(inputSchema) as object) : inputSchema,
      annotations,
    }));
  }

  async call(name: string, args: unknown, signal?: AbortSignal): Promise<unknown> {
    const entry = (await this.#entries()).find((tool) => tool.name === name);
    if (!entry) throw new Error(`unknown tool "${name}"`);
    // Published polyfills want the arguments as JSON, and Chromium as an object.
    const input = this.#kind === 'page-polyfill' ? JSON.stringify(args) : args;
    return this.#context!.executeTool(entry, input, { signal });
  }
}
