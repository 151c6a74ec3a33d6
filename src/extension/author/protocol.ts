/** What the command line may ask about a page, in order to write a layer for it. */
import type { Count, Lookup, Probe, Reading, Refusal } from '../../authoring/check/probes';
import type { OutlineNode, OutlineOptions } from '../../authoring/outline/types';
import type { Lost } from '../../authoring/page/likeliest';
import type { Area } from '../../authoring/page/private-areas';
import type {
  Aftermath,
  Feedback,
  KnownCorpus,
  Picked,
  RecordedTarget,
  SelectorChoice,
} from '../../authoring/types';
import type { IR, Query } from '../../ir/types';
import type { Evaluation } from '../inspector/commands';

export const CHANNEL = 'author';

/** The name of the tool that tries steps. No layer's tool can have it. */
export const TRIAL_TOOL = 'sightkick try';

export interface Outline {
  url: string;
  title: string;
  nodes: OutlineNode[];
  /** What the page was still doing when the time to settle ran out. */
  busy?: string;
  /** The letters that this document's refs begin with. */
  prefix: string;
}

/** An element as a step would aim at it. */
export interface Aim {
  target: RecordedTarget;
  isSecret: boolean;
  /** Why its query might not find it, and it alone. */
  doubt?: string;
}

export interface Mapped {
  picked: Picked;
  /** Set for a control. */
  aim?: Aim;
  /** It is a control that holds nothing worth reading. */
  isCommand: boolean;
}

/** None of these acts. Each throws for a ref that is stale. */
export interface PageLooks {
  /** Resolves to the address once the page has settled. */
  settle(): string;
  outline(options: OutlineOptions): Outline;
  evaluate(reading: Reading): Evaluation;
  probe(readings: Reading[]): (Probe | Refusal)[];
  count(lookups: Lookup[]): (Count | Refusal)[];
  likeliest(lost: Lost[]): (SelectorChoice | null)[];
  pick(refs: string[]): Mapped[];
  aim(refs: string[]): Aim[];
  /** Notes the page as it is before a trial, whose last action is on `acted`. Returns what its problems say. */
  watch(typed: string[], acted?: Lookup): string[];
  /** `said` are the texts of the outline before the trial. */
  aftermath(typed: string[], said: string[]): Aftermath & { guess?: Feedback };
  /** A run knows only its own secrets, and its message may quote the page's. */
  masked(text: string): string;
  privateAreas(): { areas: Area[]; width: number; document: number };
}

export interface Looks extends Omit<PageLooks, 'privateAreas'> {
  /** `png` is in base64. */
  screenshot(): { png: string; covered: number };
}

export interface LookRequest {
  command: keyof Looks;
  args: unknown[];
  /** The caller's own. Its privacy rules add to those of the site's layers, and never lift them. */
  corpus: KnownCorpus;
  /** Texts to mask wherever the page shows them. */
  secrets?: string[];
  /** For a document that has given no refs yet. */
  prefix?: string;
  /** The only sites that may be looked at, wherever the tab goes meanwhile. */
  origins?: string[];
}

/** What the worker adds, which no caller can take away. */
export interface PageLookRequest extends Omit<LookRequest, 'command'> {
  command: keyof PageLooks;
  origin: string;
  layers: Pick<IR, 'views' | 'privacy'>[];
  /** What the site's layers fill with secrets. */
  secretQueries: Query[];
  ignoredRequests: string[];
}

export interface AuthorCommands {
  look(request: PageLookRequest): unknown;
}
