/** What the extension and the relay, a native messaging host, say to each other. */
import type { LayerInfo, SourceFiles } from '../../compiler/types';
import type { Envelope, IR } from '../../ir/types';
import type { LookRequest } from '../author/protocol';
import type { RunRequest, TabStatus } from '../messages';
import type { Reply } from '../rpc';

export const HOST_NAME = 'sightkick.relay';

/** Goes up when one side can no longer understand an older other. */
export const PROTOCOL_VERSION = 1;

/** A program that uses the browser through the relay. */
export interface Client {
  id: string;
  /** For the person: `claude-code`. */
  name: string;
  /** It keeps to the layers of this name, and their sites. */
  layer?: string;
}

/** A layer that is enabled somewhere. Clients hear of no other. */
export interface EnabledLayer {
  id: string;
  name: string;
  origins: string[];
  ir: IR;
  info?: LayerInfo;
}

export const layersFor = ({ layer }: Pick<Client, 'layer'>, layers: EnabledLayer[]): EnabledLayer[] =>
  layers.filter(({ name }) => layer === undefined || name === layer);

export interface AttachedCall extends Pick<
  RunRequest,
  'runId' | 'tool' | 'args' | 'via' | 'timeoutMs' | 'secrets'
> {
  /** Null for a tool of the page's own. Left out, the tool is looked for in every layer. */
  layerId?: string | null;
  /** Goes to the layer's view of this name, and runs no tool. */
  view?: string;
  /** Steps that are no layer's, as the one tool of an IR. `refs` must still hold when they begin. */
  trial?: { ir: IR; refs: string[] };
}

/** All that the relay can ask. None of it tells of a tab on a site with no layer. */
export interface AttachCommands {
  layers(): EnabledLayer[];
  /** Nothing, if there is no tab, or if the browser has put it to sleep and it is not to be woken. */
  page(client: Client, options: { wakes: boolean }): TabStatus | undefined;
  /** In a tab of the client's own, so that the person loses none of theirs. */
  visit(client: Client, url: string): void;
  call(client: Client, call: AttachedCall): Envelope;
  /** For a caller whose `call` was cut off when the worker stopped. It never starts the run. */
  rejoin(call: AttachedCall): Envelope;
  look(client: Client, request: LookRequest): unknown;
  /** Null for a layer that was loaded as IR. */
  sourceOf(client: Client, layerId: string): SourceFiles | null;
  cancel(runId: string): void;
  wasDownloaded(filename: string, startedAfter: string): boolean;
}

export type ToRelay =
  | { type: 'hello'; version: number; profileId: string; brand: string }
  | { type: 'reply'; id: number; reply: Reply }
  | { type: 'layersChanged' }
  | { type: 'tabsChanged' }
  | { type: 'switchedOff' };

export type FromRelay =
  /** `name` is what clients call this profile. */
  | { type: 'ready'; name: string }
  | { type: 'failed'; problem: string }
  /** Another profile has this id, so one was copied from the other. */
  | { type: 'taken' }
  | { type: 'clients'; clients: Client[] }
  | { type: 'request'; id: number; command: string; args: unknown[] };

/** Chrome takes at most 1 MB at a time from a host, so a `FromRelay` comes as JSON text in pieces. */
export interface Piece {
  text: string;
  isLast: boolean;
}
