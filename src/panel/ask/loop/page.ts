/** The inspected tab, as a conversation sees it. */
import type { Envelope, Tool } from '../../../ir/types';
import type { Arguments } from '../../form/fields';
import type { Secrecy } from '../../form/secrets';
import type { ToolRef } from '../../state/tool-ref';

export interface PageTool extends ToolRef {
  description: string;
  schema?: object;
  effect: NonNullable<Tool['effect']>;
  secrecy: Secrecy;
}

export interface Sight {
  url: string;
  /** Absent on a page that can have no tools. */
  origin?: string;
  /** Whether the person has enabled a layer on this origin. */
  isChosen: boolean;
  tools: PageTool[];
}

export interface PageCall {
  runId: string;
  tool: PageTool;
  args: Arguments;
  /** The names, at any depth, of what the person filled in. */
  secrets: string[];
  /** Cancels the run. */
  signal: AbortSignal;
}

export interface Page {
  look(): Promise<Sight>;
  /** Resolves to the final envelope, across page loads. It never rejects. */
  call(call: PageCall): Promise<Envelope>;
}
