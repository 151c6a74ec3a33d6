import { TOOL_NAME } from '../ir/vocabulary';
import {
  modelContext,
  type CallOptions,
  type ModelContext,
  type ToolDefinition,
  type ToolInfo,
} from './model-context';

// Kept from the start, since a page may patch these later.
const { parse, stringify } = JSON;

function resultText(result: unknown): string {
  if (typeof result === 'string') return result || 'Operation succeeded';
  return stringify(result) ?? 'undefined';
}

/** Behaves as Chromium's own, and also takes a bare `{name}` and arguments as a JSON string. */
export class PolyfilledContext extends EventTarget implements ModelContext {
  readonly __sightkickPolyfill = true;
  ontoolchange: ((event: Event) => void) | null = null;
  readonly #tools = new Map<string, ToolDefinition>();

  constructor() {
    super();
    this.addEventListener('toolchange', (event) => this.ontoolchange?.(event));
  }

  #announce(type: string, toolName?: string): void {
    queueMicrotask(() => this.dispatchEvent(Object.assign(new Event(type), { toolName })));
  }

  async registerTool(tool: ToolDefinition, { signal }: CallOptions = {}): Promise<void> {
    const { name, description, execute } = tool;
    if (typeof execute !== 'function' || name === undefined)
      throw new TypeError('A tool needs a name and an execute function');
    const problem =
      (this.#tools.has(name) && 'Duplicate tool name') ||
      (!TOOL_NAME.test(name) && 'Invalid tool name') ||
      (!description && 'Description is required');
    if (problem) throw new DOMException(problem, 'InvalidStateError');
    signal?.throwIfAborted();
    this.#tools.set(name, { ...tool, execute });
    this.#announce('toolchange');
    const unregister = (): void => {
      this.#tools.delete(name);
      this.#announce('toolchange');
    };
    signal?.addEventListener('abort', unregister, { once: true });
  }

  async getTools(): Promise<ToolInfo[]> {
    return [...this.#tools.keys()].sort().map((name) => {
      const { title = '', description, inputSchema, outputSchema, annotations } = this.#tools.get(name)!;
      const owner = { origin: location.origin, window, source: window };
      return { name, title, description, inputSchema, outputSchema, annotations, ...owner };
    });
  }

  /** Only a browser's own agent waits. */
  waitForToolsUntil(): void {}

  async executeTool(
    { name }: Pick<ToolInfo, 'name'>,
    args: unknown = {},
    options: CallOptions = {},
  ): Promise<string> {
    const { signal = new AbortController().signal } = options;
    const tool = this.#tools.get(name);
    if (!tool) throw new DOMException(`unknown tool "${name}"`, 'UnknownError');
    signal.throwIfAborted();
    const input: unknown = parse(typeof args === 'string' ? args : stringify(args));
    return new Promise<unknown>((resolve, reject) => {
      const cancel = (): void => {
        reject(signal.reason);
        this.#announce('toolcancel', name);
      };
      signal.addEventListener('abort', cancel);
      this.#announce('toolactivated', name);
      Promise.resolve()
        .then(() => tool.execute(input, { signal }))
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', cancel));
    }).then(resultText);
  }
}

/** Does nothing where there is a `modelContext`. A page that brings its own later may assign over ours. */
export function installPolyfill(onReplaced: () => void): void {
  if (modelContext()) return;
  let context: ModelContext = new PolyfilledContext();
  Object.defineProperty(Document.prototype, 'modelContext', {
    configurable: true,
    get: () => context,
    set(replacement: ModelContext) {
      context = replacement;
      queueMicrotask(onReplaced);
    },
  });
}
