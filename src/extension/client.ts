/** The worker, as the panel and the popup see it. */
import browser from 'webextension-polyfill';
import type { WorkerCommands, WorkerEvent } from './messages';
import { connect } from './rpc';

export const worker = connect<WorkerCommands>('worker', (request) => browser.runtime.sendMessage(request));

/** Returns the function that unsubscribes. */
export function onWorkerEvent(listener: (event: WorkerEvent) => void): () => void {
  const receive = (message: unknown, sender: browser.Runtime.MessageSender): undefined => {
    const { channel, event } = message as { channel: string; event: WorkerEvent };
    if (channel === 'events' && !sender.tab) listener(event);
  };
  browser.runtime.onMessage.addListener(receive);
  return () => browser.runtime.onMessage.removeListener(receive);
}
