import type { Cdp, TargetInfo } from './cdp';

/**
 * In a headless browser nobody can answer a dialog, and its page would hang for good. The engine deals with
 * those that a step opens; this closes the rest, and lets a page be left.
 */
export async function closeStrayDialogs(cdp: Cdp, onDismissed: (text: string) => void): Promise<void> {
  const send = (method: string, params: object, sessionId: string): void =>
    // The page may have closed.
    void cdp.send(method, params, sessionId).catch(() => {});

  const watched = new Set<string>();
  cdp.on(
    'Target.attachedToTarget',
    ({ sessionId, targetInfo }: { sessionId: string; targetInfo: TargetInfo }) => {
      if (targetInfo.type !== 'page' || watched.has(targetInfo.targetId)) return;
      watched.add(targetInfo.targetId);
      send('Page.enable', {}, sessionId);
      send('Runtime.runIfWaitingForDebugger', {}, sessionId);
    },
  );

  cdp.on(
    'Page.javascriptDialogOpening',
    ({ type, message }: { type: string; message: string }, sessionId: string) => {
      const accept = type === 'beforeunload';
      if (!accept) onDismissed(message);
      send('Page.handleJavaScriptDialog', { accept }, sessionId);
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
