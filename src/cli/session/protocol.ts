/** What the commands and the background process of an app folder say to each other. */
import type { PastRun } from '../../authoring/check/judge';
import type { SourceFiles } from '../../compiler/types';
import type { EnabledLayer } from '../../extension/attach/protocol';
import type { LookRequest } from '../../extension/author/protocol';
import type { TabStatus } from '../../extension/messages';
import type { Via } from '../../ir/run';
import type { Envelope, IR, View } from '../../ir/types';
import type { LaunchOptions } from '../browser/flags';
import type { ProjectPath } from '../project/target';

export interface SessionConfig {
  key: string;
  target: ProjectPath;
  /** The browser's executable. */
  program: string;
  launch: LaunchOptions;
  startUrl: string;
}

/** What the user should know beside the answer, such as that a file was saved with errors. */
export interface Warned {
  warnings: string[];
}

export interface PageState extends TabStatus, Warned {
  /** Whether the layer is enabled on the page's origin. */
  enabled: boolean;
  /** The name of the view that the URL matches. */
  view?: string;
  /** Differs whenever the offered tools or the layers do. */
  toolsDigest: string;
  /** Differs whenever the layers do. Only a browser that honours it in a call gives one. */
  layersDigest?: string;
}

export type ServedLayer = Omit<EnabledLayer, 'name'>;

export interface CallRequest {
  tool: string;
  /** Whose tool it is, if not the folder's layer's. Null for the page's own. */
  layerId?: string | null;
  /** The caller has not looked at the page. Rejects with `LOOK_FIRST` if the layers differ, or the page is on another site. */
  layersDigest?: string;
  /** Goes to this view by the rule for `navigate`, and runs no tool. */
  view?: View;
  /** Runs the one tool of this IR, which is stored nowhere. `refs` must still hold when it begins. */
  trial?: { ir: IR; refs: string[] };
  args: Record<string, unknown>;
  /** The arguments are words from a command line, and have yet to take their declared types. */
  untyped?: boolean;
  /** The arguments that are secret whatever the tool says, and that the caller must not be shown. */
  secrets?: string[];
  /** For a plan, which compares results with its secrets and masks what it prints. */
  seesEarlierSecrets?: boolean;
  via: Via;
  timeoutMs?: number;
  /** Where to put the file that the tool returns. */
  downloadDir?: string;
}

export const LOOK_FIRST = 'the call was not sent, since the layers or the page have changed';

/** Over the socket, one connection each. A client that hangs up cancels its request. */
export interface SessionCommands {
  describe(): SessionConfig;
  /** Reads the layer again. With a URL, it also enables the layer on that origin and goes there. */
  open(request: { url?: string; devtools?: boolean }): PageState;
  /** With `opensTab`, as for a call, a browser that has no tab gets one. */
  page(options?: { opensTab?: boolean }): PageState;
  layers(): ServedLayer[];
  /** Loads a URL. Rejects if no layer is enabled on its origin, or if the answer is an error page. */
  visit(url: string): PageState;
  toolsDigest(): string;
  /** Resolves to the new digest once it is not `digest`. */
  toolsChange(digest: string): string;
  call(request: CallRequest): { envelope: Envelope } & Warned;
  /** One of `Looks`, on the current page. */
  look(request: LookRequest): unknown;
  /** The runs in the current tab since the layer was last saved. */
  pastRuns(): PastRun[];
  /** The files of an enabled layer. Null if it was loaded as IR. */
  sourceOf(layerId: string): SourceFiles | null;
  capture(): { url: string; tree: unknown };
  /** For a plan: the start URL in a new tab, with clean storage unless the browser was given a profile. */
  restart(request: { devtools?: boolean }): PageState;
  /** Resolves once the browser is gone. */
  stop(): Warned;
}

/** From the command that started the process. Unless it says `stay`, the process ends when it does. */
export type ToHost = { type: 'start'; config: SessionConfig } | { type: 'stay' };

export type FromHost =
  | { type: 'ready' }
  /** Another process has just claimed the same key. */
  | { type: 'taken' }
  | { type: 'failed'; message: string }
  | { type: 'news'; text: string };
