import browser from 'webextension-polyfill';
import type { WorkerEvent } from '../messages';

const listeners = new Set<(event: WorkerEvent) => void>();

export function subscribe(listener: (event: WorkerEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function emit(event: WorkerEvent): void {
  for (const listener of listeners) listener(event);
  // It rejects when no panel or popup is open.
  browser.runtime.sendMessage({ channel: 'events', event }).catch(() => {});
}
