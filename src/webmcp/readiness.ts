import { modelContext } from './model-context';

/** Storage answers in some tens of milliseconds. A page must not pay much more if it does not. */
const HOLD_LIMIT_MS = 2000;

/** An image that is about to fail holds up `load`. This one makes no request, and is in no tree. */
function holdLoad(isDone: () => boolean): void {
  const deadline = performance.now() + HOLD_LIMIT_MS;
  const image = new Image();
  const again = (): void => {
    if (!isDone() && performance.now() < deadline) image.src = '';
  };
  image.onerror = again;
  again();
}

/** For an agent that looks only once: a small page has loaded before its tools have been read from storage. */
export function delayAgentsUntil(registered: Promise<unknown>): void {
  let isDone = false;
  const done = registered.catch(() => {}).then(() => (isDone = true));
  document.addEventListener('DOMContentLoaded', () => holdLoad(() => isDone), { once: true });
  try {
    modelContext()?.waitForToolsUntil?.(done);
  } catch {
    // The site's policy forbids tools.
  }
}
