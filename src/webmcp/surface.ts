import { bridge } from '../engine/bridge';
import { wrap } from '../engine/wrap';
import { kindOf, modelContext, type ModelContext, type SurfaceKind, type ToolInfo } from './model-context';
import { forbidsTools } from './policy';
import { PolyfilledContext } from './polyfill';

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
  /** Aborting the signal unregisters the tool. */
  register(tool: ToolInfo, signal: AbortSignal): Promise<void>;
  list(): Promise<ToolInfo[]>;
  /** With no `frame`, the top page's tool of that name goes first. */
  call(name: string, args: unknown, signal?: AbortSignal, frame?: number): Promise<unknown>;
}

export const claims = bridge<{ claimed(name: string): void }>();

/** Runs in the page's world. Without it, a page that registers after us would be refused its own name. */
export function announceClaims(context: ModelContext, isOurs: () => boolean): void {
  wrap(context, 'registerTool', (proceed, [tool]) => {
    if (!isOurs()) claims.send('claimed', String((tool as ToolInfo | undefined)?.name));
    return proceed();
  });
}

/** From Chrome 160, its `window` is `source`, what it lacks is null, and it cannot be spread or cloned. */
type Listed = ToolInfo & { window?: Window; source?: Window };

/** A page may change its tools without end. */
const RELISTS = 3;

const frameNumbers = new WeakMap<Window, number>();
let frameCount = 0;

function frameOf(entry: Listed): number | undefined {
  const owner = entry.source ?? entry.window;
  if (!owner || owner === window) return undefined;
  if (!frameNumbers.has(owner)) frameNumbers.set(owner, ++frameCount);
  return frameNumbers.get(owner);
}

/** Chrome 150 lists a schema as JSON. */
const schemaFrom = (schema?: object | string | null): object | undefined =>
  typeof schema === 'string' ? (JSON.parse(schema) as object) : (schema ?? undefined);

/** The `modelContext` of this world. */
export class DirectSurface implements Surface {
  #context?: ModelContext;
  /** Takes the place of one that refuses the document, for our own callers only. The page cannot see it. */
  #standIn?: ModelContext;
  #kind?: SurfaceKind;
  #isRegistering = false;
  #isReplaced = false;
  #listed?: Promise<ToolInfo[]>;
  #changes = 0;

  constructor(
    private readonly listener: SurfaceListener,
    private readonly signal?: AbortSignal,
    /** Called with each `modelContext` when it is first seen. */
    private readonly adopt?: typeof announceClaims,
  ) {
    const onClaim = (name: string): void => {
      this.#noteChange();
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

  #noteChange(): void {
    this.#listed = undefined;
    this.#changes++;
  }

  /** The current `modelContext`, which a page's polyfill may have replaced. */
  refresh(): ModelContext | undefined {
    const previous = this.#context;
    const context = this.#standIn ?? modelContext();
    if (!context || context === previous) return context;
    this.#context = context;
    this.#kind = kindOf(context);
    const onChange = (): void => {
      this.#noteChange();
      this.listener.changed();
    };
    context.addEventListener?.('toolchange', onChange, { signal: this.signal });
    this.adopt?.(context, () => this.#isRegistering);
    if (previous) this.listener.replaced();
    return context;
  }

  kind(): SurfaceKind | undefined {
    this.refresh();
    return this.#kind;
  }

  register(tool: ToolInfo, signal: AbortSignal): Promise<void> {
    return this.#offer(tool, signal).catch((error: unknown) => {
      // A page served with `Origin-Agent-Cluster: ?0` has a `modelContext` that takes no tools.
      if ((error as Error | undefined)?.name !== 'SecurityError' || forbidsTools()) throw error;
      this.#standIn ??= new PolyfilledContext();
      this.refresh();
    });
  }

  async #offer(tool: ToolInfo, signal: AbortSignal): Promise<void> {
    const context = this.#context ?? this.refresh()!;
    this.#noteChange();
    signal.addEventListener('abort', () => this.#noteChange());
    this.#isRegistering = true;
    try {
      return context.registerTool(
        { ...tool, execute: (args, options) => this.listener.execute(tool.name, args, options?.signal) },
        { signal },
      );
    } finally {
      this.#isRegistering = false;
    }
  }

  /**
   * Chromium 156 crashes, whole, if a document that has just been replaced calls `getTools`. So the native
   * list is asked for only after a change, and never once the next document is committing.
   */
  async #entries(retries = RELISTS): Promise<ToolInfo[]> {
    const context = this.refresh();
    if (this.#kind !== 'native') this.#listed = undefined;
    // It rejects where the site's policy forbids tools.
    if (!this.#isReplaced) this.#listed ??= context?.getTools().catch(() => []);
    const [changes, wasReplaced] = [this.#changes, this.#isReplaced];
    const tools: Listed[] = (await this.#listed) ?? [];
    // A late answer holds tools that have gone since, or even the next document's.
    if (this.#isReplaced && !wasReplaced) {
      this.#noteChange();
      return [];
    }
    if (changes !== this.#changes && retries) return this.#entries(retries - 1);
    // A frame's tool may share a name with the page's, which goes first. Chrome 150 does not sort by name.
    const rank = (entry: Listed): string => `${frameOf(entry) ? 1 : 0}${entry.name}`;
    return tools.toSorted((a, b) => Number(rank(a) > rank(b)) - Number(rank(a) < rank(b)));
  }

  async list(): Promise<ToolInfo[]> {
    return (await this.#entries()).map((entry) => {
      const { name, description, inputSchema, outputSchema, annotations } = entry;
      return {
        name,
        description,
        inputSchema: schemaFrom(inputSchema),
        outputSchema: schemaFrom(outputSchema),
        annotations: annotations ?? undefined,
        frame: frameOf(entry),
      };
    });
  }

  async call(name: string, args: unknown, signal?: AbortSignal, frame?: number): Promise<unknown> {
    const entry = (await this.#entries()).find(
      (tool) => tool.name === name && (!frame || frameOf(tool) === frame),
    );
    if (!entry) throw new Error(`unknown tool "${name}"`);
    // Chrome before 155 and MCP-B's polyfill read the arguments as JSON, and the others as an object.
    const input = Object.defineProperty({ ...(args as object) }, Symbol.toPrimitive, {
      value: () => JSON.stringify(args),
    });
    return this.#context!.executeTool(entry, input, { signal });
  }
}
