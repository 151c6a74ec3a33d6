/** All that the MCP server needs: layers that may change, and a browser to run their tools in. */
import type { Session } from '../session/client';
import type { ServedLayer } from '../session/protocol';

export type McpSession = Pick<Session, 'layers' | 'page' | 'visit' | 'call' | 'toolsDigest' | 'toolsChange'>;

/** Each signal cancels whatever its session is being asked. */
export interface Backend {
  /** Told at each request, with the client's name if it gave one. */
  introduce?(name?: string): void;
  /** The browser, if it is there. Its layers are then the ones that count. */
  running(signal: AbortSignal): Promise<McpSession | undefined>;
  /** The browser, started if need be. Rejects with what the user can do about it. */
  reach(signal: AbortSignal): Promise<McpSession>;
  /** The layers while there is no browser. `onChange` is called when they may have changed. */
  layersAtRest(onChange: () => void): Promise<ServedLayer[]>;
  close(): Promise<void>;
}
