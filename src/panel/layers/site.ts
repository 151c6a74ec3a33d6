import { worker } from '../../extension/client';
import { refreshLibrary } from '../state/library';
import { attempt } from '../state/notices';
import { refreshTab } from '../state/tab';

export function setEnabled(layerId: string, origin: string, enabled: boolean): void {
  attempt(worker.setEnabled(layerId, origin, enabled));
}

export function reconnect(): void {
  // After the extension is reloaded, this page is cut off from it for good.
  if (!chrome.runtime?.id) location.reload();
  else attempt(refreshTab().then(refreshLibrary));
}
