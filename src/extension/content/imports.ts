import { now, sleep } from '../../engine/activity/clock';
import type { UnseenWork } from '../../engine/activity/activity';
import { TIMINGS } from '../../engine/activity/timings';
import { LOAD_TURN } from '../../engine/activity/work';
import { worker } from './worker-link';

/**
 * The scripts that only the worker sees being fetched. Asking takes a round trip, so it is done once for a
 * document, and after that only where a run has no evidence and the page has stirred since.
 */
export function pendingImports(): UnseenWork {
  let clearAt: number | undefined;
  let label: string | undefined;
  let asking: Promise<void> | undefined;

  async function ask(): Promise<void> {
    // A script that has just come may ask for the next.
    if (label) await sleep(TIMINGS.scriptRun);
    const askedAt = now();
    const inMarkup = Array.from(
      document.querySelectorAll<HTMLScriptElement>('script[src]'),
      ({ src }) => src,
    );
    const url = await worker.pendingScript(inMarkup).catch(() => undefined);
    label = url ? `GET ${new URL(url).pathname}` : undefined;
    [clearAt, asking] = [url ? undefined : askedAt, undefined];
  }

  return (stirredAt, wake) => {
    if (clearAt !== undefined && clearAt >= stirredAt) return undefined;
    void (asking ??= ask()).then(wake);
    return { kind: 'task', label: label ?? 'a check for loading scripts', turn: LOAD_TURN, beganAt: now() };
  };
}
