import { sendOnDemand } from './rpc';

/** Opens a port to a tab for no other reason than that the page notices when this panel closes. */
export function holdPort(tabId: number, name: string, onPageGone?: () => void): chrome.runtime.Port {
  const port = chrome.tabs.connect(tabId, { name, frameId: 0 });
  port.onDisconnect.addListener(() => {
    // Reading the reason keeps Chrome from logging it.
    void chrome.runtime.lastError;
    onPageGone?.();
  });
  return port;
}

/**
 * Puts a script in and holds a port to it. This comes before any command that the panel's closing must undo,
 * since the panel may close before that command has answered.
 */
export async function attend(
  tabId: number,
  channel: string,
  file: string,
  onPageGone?: () => void,
): Promise<chrome.runtime.Port> {
  // Even a refusal shows that the script is there.
  await sendOnDemand(tabId, file, { channel, command: '', args: [] });
  return holdPort(tabId, channel, onPageGone);
}
