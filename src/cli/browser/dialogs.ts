import type { Cdp } from './cdp';

/**
 * In a headless browser nobody can answer a dialog, and its page would hang for good. The engine deals with
 * those that a step opens; this closes the rest, and lets a page be left.
 */
export function closeStrayDialogs(cdp: Cdp, onDismissed: (text: string) => void): void {
  cdp.on(
    'Page.javascriptDialogOpening',
    ({ type, message }: { type: string; message: string }, sessionId: string) => {
      const accept = type === 'beforeunload';
      if (!accept) onDismissed(message);
      // The page may have closed.
      cdp.send('Page.handleJavaScriptDialog', { accept }, sessionId).catch(() => {});
    },
  );
}
