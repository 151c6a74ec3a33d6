import { worker } from '../../extension/client';
import { isEnabledOn, refreshLibrary, useLibrary } from '../state/library';
import { attempt } from '../state/notices';
import { refreshTab, useTab } from '../state/tab';

export function setEnabled(layerId: string, origin: string, enabled: boolean): void {
  attempt(worker.setEnabled(layerId, origin, enabled));
}

/** Enabling a layer again makes the worker hand it to the open tabs again. */
async function resend(): Promise<void> {
  const origin = useTab.getState().status?.origin;
  const layer = Object.values(useLibrary.getState().layers).find((one) => isEnabledOn(one, origin));
  if (layer) await worker.setEnabled(layer.id, origin!, true);
}

export function reconnect(): void {
  // After the extension is reloaded, this page is cut off from it for good.
  if (!chrome.runtime?.id) location.reload();
  else attempt(refreshTab().then(refreshLibrary).then(resend));
}
