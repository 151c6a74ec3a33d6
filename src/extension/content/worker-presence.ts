import { PRESENCE_PORT } from '../page-messages';

/**
 * The browser drops a message whose page goes while the worker is starting, and a checkpoint is sent as
 * the page goes. So a run needs the worker up. An idle port tells when it stops, and does not keep it awake.
 */
export class WorkerPresence {
  #starting?: Promise<void>;
  #isUp = false;

  constructor(
    private readonly isAlive: () => boolean,
    private readonly isNeeded: () => boolean,
  ) {}

  /** Resolves once the worker is running. Nothing, if it is already. */
  wake(): Promise<void> | undefined {
    if (this.#isUp || !this.isAlive()) return undefined;
    return (this.#starting ??= new Promise((resolve) => {
      const port = chrome.runtime.connect({ name: PRESENCE_PORT });
      port.onMessage.addListener(() => {
        this.#isUp = true;
        resolve();
      });
      port.onDisconnect.addListener(() => {
        // Reading the error keeps it out of the page's console.
        void chrome.runtime?.lastError;
        const wasUp = this.#isUp;
        this.forget();
        resolve();
        if (this.isAlive() && wasUp && this.isNeeded()) void this.wake();
      });
    }));
  }

  /** A page from the back/forward cache has a dead port, and is not told. */
  forget(): void {
    this.#isUp = false;
    this.#starting = undefined;
  }
}
