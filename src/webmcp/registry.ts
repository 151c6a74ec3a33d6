import type { ToolInfo } from './model-context';

/** Keeps a set of tools registered, touching only those that change. */
export interface Registry {
  want(tools: ToolInfo[]): void;
  /** Resolves once every registration so far has been accepted or refused. */
  settled(): Promise<unknown>;
  /** Keeps a tool registered until its call has settled, for Chrome before 153 and MCP-B's polyfill, which fail the call otherwise. */
  keepDuring<Result>(name: string, call: () => Promise<Result>): Promise<Result>;
  /** Whether a tool is registered only because a call of it is running. */
  lingers(name: string): boolean;
  /** Unregisters a tool at once. It is registered afresh the next time that it is wanted. */
  drop(name: string): void;
  /** Starts again on a `modelContext` that has none of our tools. */
  reset(): void;
}

/** `register` must not reject. Aborting its signal unregisters the tool. */
export function createRegistry(
  register: (tool: ToolInfo, signal: AbortSignal) => Promise<unknown>,
): Registry {
  const held = new Map<string, [ToolInfo, AbortController, Promise<unknown>]>();
  const running: string[] = [];
  let wanted = new Map<string, ToolInfo>();

  function drop(name: string): void {
    held.get(name)?.[1].abort();
    held.delete(name);
  }

  function sync(): void {
    for (const [name, [tool]] of held) {
      const next = wanted.get(name);
      const isSame = next === tool || (next && JSON.stringify(next) === JSON.stringify(tool));
      if (!isSame && !running.includes(name)) drop(name);
    }
    for (const [name, tool] of wanted) {
      if (held.has(name)) continue;
      const registration = new AbortController();
      held.set(name, [tool, registration, register(tool, registration.signal)]);
    }
  }

  return {
    drop,
    lingers: (name) => held.has(name) && !wanted.has(name),
    want(tools) {
      wanted = new Map(tools.map((tool) => [tool.name, tool]));
      sync();
    },
    settled: () => Promise.all([...held.values()].map(([, , registered]) => registered)),
    async keepDuring(name, call) {
      running.push(name);
      try {
        return await call();
      } finally {
        setTimeout(() => {
          running.splice(running.indexOf(name), 1);
          sync();
        });
      }
    },
    reset() {
      for (const [name] of held) drop(name);
      sync();
    },
  };
}
