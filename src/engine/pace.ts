import type { NavigationWatch } from './navigation-watch';
import { Blocked, Failure } from './outcomes';
import type { Reader } from './reader';
import { nextTask, now } from './timing';
import type { Trace } from './trace';
import { Watcher } from './watcher';

/** For changes that no observer sees, such as a transition's end or a typed value. */
const BACKSTOP_MS = 100;
/** A long wait rests this many times the cost of each look, and so keeps to a few percent of the thread. */
const REST_RATIO = 40;
const FREE_LOOKS = 2;
const FREE_LOOKING_MS = 3;
/** A timer this late means that the tab was frozen. The caller has given up, so nothing may be done now. */
const FROZEN_MS = 2000;
const REACTION_MS = 100;

export type Attempt<Result> = (isLastLook: boolean) => Result | Blocked | Promise<Result | Blocked>;

/** Decides when a run may go on: it waits for the page, and stands still while the page is leaving. */
export class Pace {
  readonly watcher = new Watcher();
  /** Runs before every attempt, and throws to end the wait. */
  interrupt?: () => void;
  #stop?: Error;
  #hold?: Promise<void>;
  #release?: () => void;
  /** Time in which the run could not proceed, which counts against no timeout. */
  #excusedMs = 0;

  constructor(
    private readonly navigation: NavigationWatch,
    private readonly reader: Reader,
    private readonly trace: Trace,
  ) {}

  excuse(ms: number): void {
    this.#excusedMs += ms;
  }

  /** Makes every wait, now and later, throw. */
  stop(reason: Error): void {
    this.#stop ??= reason;
    this.release();
  }

  hold(): void {
    this.#hold ??= new Promise((resolve) => (this.#release = resolve));
  }

  release(): void {
    this.#release?.();
    this.#hold = undefined;
    this.watcher.wake();
  }

  throwIfStopped(): void {
    if (this.#stop) throw this.#stop;
  }

  /** Resolves once this document is the one to carry on in. */
  async proceed(): Promise<void> {
    for (let hold; !this.#stop && (hold = this.navigation.ahead ?? this.#hold);) {
      const since = now();
      await hold;
      this.excuse(now() - since);
    }
    this.throwIfStopped();
  }

  /** Repeats an attempt, each time the page changes, until it is not blocked. */
  async until<Result>(attempt: Attempt<Result>, timeoutMs: number): Promise<Result> {
    const clock = (): number => now() - this.#excusedMs;
    const deadline = clock() + timeoutMs;
    let lookingMs = 0;
    let outcome: Result | Blocked | undefined;
    for (let looks = 1; ; looks++) {
      await this.proceed();
      if (outcome && clock() > deadline + FROZEN_MS) break;
      const lookedAt = now();
      this.interrupt?.();
      const isLastLook = clock() >= deadline;
      const attempted = attempt(isLastLook);
      const cost = now() - lookedAt;
      outcome = await attempted;
      if (!(outcome instanceof Blocked)) return outcome;
      if (isLastLook) break;
      const leftMs = Math.max(deadline - clock(), 0);
      lookingMs += cost;
      const isCostly = looks > FREE_LOOKS && lookingMs > FREE_LOOKING_MS;
      await this.#idle(isCostly ? Math.min(leftMs, cost * REST_RATIO) : 0, Math.min(leftMs, BACKSTOP_MS));
    }
    throw new Timeout((outcome as Blocked).reason(), timeoutMs);
  }

  async #idle(restMs: number, atMostMs: number): Promise<void> {
    this.throwIfStopped();
    this.navigation.listenForUnload();
    const since = now();
    if (restMs) await this.watcher.rest(restMs);
    if (restMs < atMostMs && !this.#stop) {
      this.watcher.observe(this.reader.roots);
      await this.watcher.nextChange(atMostMs - restMs);
      // An observer is called in the midst of a render; a task later the render is whole.
      await nextTask();
    }
    if (this.trace.line) this.trace.line.waitMs += now() - since;
  }

  /** Like `until`, but says whether the condition came to hold and does not fail. */
  async within(ms: number, condition: () => unknown): Promise<boolean> {
    try {
      return await this.until(() => (condition() ? true : new Blocked(() => '')), ms);
    } catch (error) {
      if (error instanceof Timeout) return false;
      throw error;
    }
  }

  /** Gives the page its chance to answer the last action. */
  async letPageReact(): Promise<void> {
    if (this.watcher.hasChanged) await nextTask();
    else await this.#idle(0, REACTION_MS);
    await this.proceed();
  }
}

export class Timeout extends Failure {
  constructor(reason: string, ms: number) {
    super(`${reason} for ${ms}ms`);
  }
}
