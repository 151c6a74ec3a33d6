/** How a person is asked before a destructive tool runs. A port that closes withdraws or refuses the question. */
import { TRIAL_TOOL } from '../author/protocol';

/** From a content script, which sends a `ToolCall` and gets a `Verdict`. */
export const ASKING_PORT = 'approval:asking';
/** From the window, which gets a `Question` and sends a `Choice`. */
export const WINDOW_PORT = 'approval:window';

export interface ToolCall {
  layerId: string;
  tool: string;
  args: unknown;
  /** Arguments to mask besides those that the tool says are secret. */
  secrets?: string[];
}

export interface Question {
  origin: string;
  tool: string;
  description?: string;
  /** Each name with its value as text. Secrets are masked. */
  args: [string, string][];
  /** The connected program that calls. Absent for a call through the page. */
  client?: string;
}

/** `undecided` only keeps the worker awake. */
export type Choice = 'once' | 'always' | 'refuse' | 'undecided';

export interface Verdict {
  /** Absent if the call may run. */
  refusal?: string;
}

export const PAGE_MOVED = 'the page changed before the user answered';

export const notApproved = (tool: string, why: string): string =>
  `${tool} ${tool === TRIAL_TOOL ? 'can do anything on the site' : 'is destructive'} and needs the user's approval: ${why}. Nothing was done.`;

/** Set in `storage.session` of a browser that the command line started, where no page's call is asked about. */
export const UNATTENDED_KEY = 'unattended';

/** A tool that the person has allowed on a site for good. */
export interface Allowance {
  origin: string;
  layerId: string;
  tool: string;
}
