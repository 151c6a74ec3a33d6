import { useEffect, useState, type ReactNode } from 'react';
import { DOWNLOADS_PERMISSION } from '../outside/permission';
import { attempt } from './state';
import { Switch } from './Switch';

/** Shows only where the permission is optional, as it is in the store's package. */
export function DownloadsPermission(): ReactNode {
  const [isGranted, setGranted] = useState(false);
  const read = (): Promise<void> => chrome.permissions.contains(DOWNLOADS_PERMISSION).then(setGranted);
  useEffect(() => attempt(read()), []);
  if (!chrome.runtime.getManifest().optional_permissions?.includes('downloads')) return null;
  return (
    <section>
      <Switch
        label="See downloads"
        detail="For tools that return a downloaded file"
        on={isGranted}
        set={(on) => chrome.permissions[on ? 'request' : 'remove'](DOWNLOADS_PERMISSION).then(read)}
      />
    </section>
  );
}
