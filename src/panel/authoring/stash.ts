/**
 * Lets a recording outlive its panel. It holds what was typed, so like a draft it lives in session storage,
 * which is memory. Its panel holds the lock of the same name, and another may take it once that is free.
 */
import { attempt } from '../state/notices';
import { useTab } from '../state/tab';
import type { Recording } from './session';

const FORMAT = 1;

const prefixOf = (origin: string): string => `recording:${origin} `;
const keyOf = ({ origin, id }: Recording): string => prefixOf(origin) + id;

/** Resolves to whether the lock was free. It is then held until this panel closes. */
function hold(key: string): Promise<boolean> {
  return new Promise((resolve) => {
    void navigator.locks.request(key, { ifAvailable: true }, (lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    });
  });
}

export async function stash(recording: Recording): Promise<void> {
  const key = keyOf(recording);
  await Promise.all([hold(key), chrome.storage.session.set({ [key]: { format: FORMAT, recording } })]);
}

export const unstash = (recording: Recording): Promise<void> =>
  chrome.storage.session.remove(keyOf(recording));

/** Takes up a recording that a closed panel left on this origin, if there is one. */
async function recover(origin: string): Promise<void> {
  const { session } = chrome.storage;
  for (const key of (await session.getKeys()).filter((one) => one.startsWith(prefixOf(origin)))) {
    const { isRecording, resumeReview } = await import('./recording');
    if (isRecording() || !(await hold(key))) continue;
    const stored = (await session.get<Record<string, { format: number; recording: Recording }>>(key))[key];
    if (stored?.format === FORMAT) await resumeReview(stored.recording);
  }
}

export function followStash(): void {
  useTab.subscribe(({ status }, before) => {
    if (status?.origin && status.origin !== before.status?.origin) attempt(recover(status.origin));
  });
}
