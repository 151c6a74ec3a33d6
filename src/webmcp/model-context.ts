/** `document.modelContext`, as Chromium shapes it. */

export interface ToolInfo {
  name: string;
  title?: string;
  description: string;
  inputSchema?: object;
  annotations?: { readOnlyHint?: boolean; untrustedContentHint?: boolean };
}

export interface CallOptions {
  signal?: AbortSignal;
}

export interface ToolDefinition extends ToolInfo {
  /** Some polyfills pass no options. */
  execute(args: unknown, options?: CallOptions): unknown;
}

export interface ModelContext extends EventTarget {
  __sightkickPolyfill?: true;
  registerTool(tool: ToolDefinition, options?: CallOptions): Promise<void>;
  getTools(): Promise<ToolInfo[]>;
  executeTool(tool: Pick<ToolInfo, 'name'>, args?: unknown, options?: CallOptions): Promise<string>;
}

export const modelContext = (): ModelContext | undefined =>
  (document as { modelContext?: ModelContext }).modelContext;
