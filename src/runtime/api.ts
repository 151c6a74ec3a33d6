/** What the standalone runtime offers to its page. */
import type { Envelope, IR } from '../ir/types';
import type { CallOptions, ToolInfo } from '../webmcp/model-context';

export interface Runtime {
  ir: IR | null;
  polyfilled?: boolean;
  /** Throws if the IR cannot be run, and keeps the one before. Resolves once the tools are registered. */
  load(ir: IR): Promise<unknown>;
  refresh(): void;
  tools(): ToolInfo[];
  call(name: string, args?: unknown, options?: CallOptions): Promise<Envelope>;
}

declare global {
  var __sightkick: Runtime | undefined;
  var __sightkick_ir: IR | undefined;
}
