/** The connection, as the popup sees it. */
import type { Client } from './protocol';

/** The worker keeps it in `storage.session`. */
export interface ConnectionState {
  isOn: boolean;
  /** Set while the relay is running. */
  name?: string;
  clients?: Client[];
  /** The missing link, and the command that mends it. */
  problem?: { text: string; command: string };
}

export const STATE_KEY = 'connection-state';
export const PERMISSION: chrome.permissions.Permissions = { permissions: ['nativeMessaging'] };

/** What the popup may ask of the worker. */
export interface ConnectionCommands {
  /** The connection is on only once the permission has been granted too. */
  setSwitch(isOn: boolean): void;
  retry(): void;
}

export async function readState(): Promise<ConnectionState> {
  const stored = await chrome.storage.session.get<Record<string, ConnectionState>>(STATE_KEY);
  return stored[STATE_KEY] ?? { isOn: false };
}
