/** A recorded tool is tried as a layer of its own, which lasts only while its panel holds the lock of that name. */
import type { WorkerHandle } from '../messages';

export const TRIAL_PREFIX = 'trial-';

/** For the worker: removes each such layer once its lock is free, even if the browser quit in between. */
export function removeAbandonedTrials({ commands, subscribe }: WorkerHandle): void {
  async function sweep(): Promise<void> {
    for (const { id } of (await commands.readLibrary()).layers) {
      if (id.startsWith(TRIAL_PREFIX)) void navigator.locks.request(id, () => commands.removeLayer(id));
    }
  }
  subscribe((event) => event.type === 'libraryChanged' && event.layerId?.startsWith(TRIAL_PREFIX) && sweep());
  void sweep();
}
