/** What the commands say to the relay of a person's own browser. */
import type { Client } from '../../extension/attach/protocol';
import type { CallRequest, SessionCommands } from '../session/protocol';

export interface RelayedCall extends CallRequest {
  /** Chosen by the client, which outlives the relay. */
  runId: string;
  /** Only waits for the end of a run that an earlier relay was asked for. */
  isRejoin: boolean;
}

export interface RelayCommands extends Pick<
  SessionCommands,
  'layers' | 'page' | 'visit' | 'call' | 'toolsDigest' | 'toolsChange' | 'look' | 'sourceOf'
> {
  /** Never answers. The popup shows a client for as long as it has a request open. */
  stay(): void;
  stop(): void;
}

/** Goes beside each request's command. */
export interface Sender {
  client: Client;
}
