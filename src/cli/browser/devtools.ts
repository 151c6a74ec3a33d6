import { poll } from '../wait';
import type { Cdp } from './cdp';

const PANEL_LIMIT_MS = 45_000;

/** Opens DevTools on a page and selects our panel. No protocol command can, so it asks DevTools itself. */
export async function openPanel(cdp: Cdp, pageTargetId: string, extensionId: string): Promise<void> {
  const { targetId } = await cdp.send<{ targetId: string }>('Target.openDevTools', {
    targetId: pageTargetId,
  });
  const sessionId = await cdp.attach(targetId);
  const panelId = JSON.stringify(`chrome-extension://${extensionId}Sightkick`);

  // Asking does nothing until the extension has made its panel, whose page loads when it is first shown.
  const shown = await poll(PANEL_LIMIT_MS, async () => {
    await cdp.evaluate(sessionId, `InspectorFrontendAPI.showPanel(${panelId})`).catch(() => {});
    const isPanel = (url: string): boolean => url.includes(extensionId) && url.endsWith('/panel.html');
    return (await cdp.targets()).some(({ url }) => isPanel(url));
  });
  await cdp.send('Target.detachFromTarget', { sessionId });
  if (!shown) throw new Error('DevTools opened, but its Sightkick panel did not');
}
