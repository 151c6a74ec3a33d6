/** `document.modelContext`, as Chromium shapes it. */
import { outputSchemaOf } from '../ir/output-schema';
import { effectOf, returnsSomething } from '../ir/steps';
import type { Tool } from '../ir/types';

export type SurfaceKind = 'native' | 'polyfill' | 'page-polyfill';

export interface ToolInfo {
  name: string;
  title?: string;
  description: string;
  inputSchema?: object;
  outputSchema?: object;
  annotations?: { readOnlyHint?: boolean; untrustedContentHint?: boolean; consequentialHint?: boolean };
  /** In a list, tells apart the frames that have tools. Absent for the top page's. */
  frame?: number;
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
  /** From Chrome 160. */
  waitForToolsUntil?(registered: Promise<unknown>): void;
  getTools(): Promise<ToolInfo[]>;
  executeTool(tool: Pick<ToolInfo, 'name'>, args?: unknown, options?: CallOptions): Promise<string>;
}

export const modelContext = (): ModelContext | undefined =>
  (document as { modelContext?: ModelContext }).modelContext;

export function kindOf(context: ModelContext): SurfaceKind {
  if (context.__sightkickPolyfill) return 'polyfill';
  return String(context.getTools).includes('getTools() { [native code] }') ? 'native' : 'page-polyfill';
}

const described = new WeakMap<Tool, ToolInfo>();

export function describeTool(tool: Tool): ToolInfo {
  if (!described.has(tool)) {
    const { name, description, inputSchema, failOn } = tool;
    const annotations = {
      readOnlyHint: effectOf(tool) === 'read',
      untrustedContentHint: returnsSomething(tool) || Boolean(failOn),
      ...(tool.effect === 'destructive' && { consequentialHint: true }),
    };
    // WebMCP refuses an empty description.
    described.set(tool, {
      name,
      description: description || name,
      inputSchema,
      outputSchema: outputSchemaOf(tool),
      annotations,
    });
  }
  return described.get(tool)!;
}
