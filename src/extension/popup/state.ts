import browser from 'webextension-polyfill';
import { create } from 'zustand';
import { allowancesOn } from '../approval/allowances';
import type { Allowance } from '../approval/protocol';
import {
  PERMISSION,
  readState,
  STATE_KEY,
  type ConnectionCommands,
  type ConnectionState,
} from '../attach/state';
import { onWorkerEvent, worker } from '../client';
import type { Library } from '../layer';
import type { TabStatus } from '../messages';
import { connect, messageOf } from '../rpc';

interface PopupState {
  library?: Library;
  status?: TabStatus;
  allowances: Allowance[];
  connectionState: ConnectionState;
  /** Whether the extension may talk to a program at all. */
  isPermitted?: boolean;
  problem?: string;
}

export const usePopup = create<PopupState>(() => ({ allowances: [], connectionState: { isOn: false } }));

export const connection = connect<ConnectionCommands>('connection', (request) =>
  browser.runtime.sendMessage(request),
);

export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => usePopup.setState({ problem: messageOf(error) }));
}

let refreshes = 0;

export async function refresh(): Promise<void> {
  const turn = ++refreshes;
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  const [library, status] = await Promise.all([worker.readLibrary(), worker.tabStatus(tab!.id!)]);
  const allowances = (await allowancesOn(status.origin ?? '')).filter(({ layerId }) =>
    library.layers.some(({ id }) => id === layerId),
  );
  if (turn === refreshes) usePopup.setState({ library, status, allowances, problem: undefined });
}

export function followActiveTab(): void {
  onWorkerEvent(({ type }) => type !== 'runChanged' && attempt(refresh()));
  attempt(refresh());
}

async function readConnection(): Promise<void> {
  const isPermitted = await chrome.permissions.contains(PERMISSION);
  usePopup.setState({ isPermitted, connectionState: await readState() });
}

/** Opening the popup also tries a broken connection again. */
export function followConnection(): void {
  chrome.storage.session.onChanged.addListener(
    (changes) => STATE_KEY in changes && attempt(readConnection()),
  );
  attempt(readConnection().then(() => connection.retry()));
}
