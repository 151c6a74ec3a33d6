import type { Cdp, TargetInfo } from './cdp';

/**
 * Sets up each page before its first script runs. A headless window, or one behind the terminal, has no
 * focus, and a page without it neither saves on blur nor lets an editor keep its selection.
 */
export async function preparePages(cdp: Cdp, reportsDialogs: boolean): Promise<void> {
  const prepared = new Set<string>();
  cdp.on(
    'Target.attachedToTarget',
    ({ sessionId, targetInfo }: { sessionId: string; targetInfo: TargetInfo }) => {
      if (targetInfo.type !== 'page' || prepared.has(targetInfo.targetId)) return;
      prepared.add(targetInfo.targetId);
      // The page may have closed.
      const send = (method: string, params = {}): void =>
        void cdp.send(method, params, sessionId).catch(() => {});
      send('Emulation.setFocusEmulationEnabled', { enabled: true });
      if (reportsDialogs) send('Page.enable');
      send('Runtime.runIfWaitingForDebugger');
    },
  );
  const filter = [{ type: 'page' }];
  await cdp.send('Target.setAutoAttach', {
    autoAttach: true,
    waitForDebuggerOnStart: true,
    flatten: true,
    filter,
  });
}
