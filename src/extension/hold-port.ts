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
