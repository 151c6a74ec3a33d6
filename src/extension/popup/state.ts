import { create } from 'zustand';
import { onWorkerEvent, worker } from '../client';
import type { Library } from '../layer';
import type { TabStatus } from '../messages';
import { messageOf } from '../rpc';

export const usePopup = create<{ library?: Library; status?: TabStatus; problem?: string }>(() => ({}));

export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => usePopup.setState({ problem: messageOf(error) }));
}

let refreshes = 0;

async function refresh(): Promise<void> {
  const turn = ++refreshes;
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  const [library, status] = await Promise.all([worker.readLibrary(), worker.tabStatus(tab!.id!)]);
  if (turn === refreshes) usePopup.setState({ library, status, problem: undefined });
}

export function followActiveTab(): void {
  onWorkerEvent(({ type }) => type !== 'runChanged' && attempt(refresh()));
  attempt(refresh());
}
